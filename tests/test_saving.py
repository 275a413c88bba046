"""No command loses a file that is there, and a model does not give its corpus away."""

import json
import os
import stat

import pytest

import blicket
from blicket.runs.breakdown import break_down
from blicket.runs.checkpoints import Checkpointed, beside
from samples import LEXICONS, SAMPLES

DOGGIES = "corpora/doggies.jsonl"
OTHERS = {
    "corpus": SAMPLES["native"],
    "table": SAMPLES["table"],
    "lexicon": LEXICONS["nltk"],
    "page": "<!doctype html>",
}
#: Each command that writes a file, with the kind of those above that it writes.
WRITERS = {
    "model": (["learn", DOGGIES, "--out", "out.svg"], None),
    "record": (["learn", DOGGIES, "--out", "m", "--record", "out.svg"], None),
    "convert": (["convert", DOGGIES, "--out", "out.svg"], "corpus"),
    "generate": (["generate", "-n", 1, "--out", "out.svg"], "corpus"),
    "export": (["export", "corpora/lexicons/dutch.ccg", "--out", "out.svg"], "lexicon"),
    "report": (["report", "corpora/lexicons/dutch.ccg", "--out", "out.svg"], None),
    "figure": (["compare", "corpora/orders/sov.jsonl", "--seeds", 1, "--points", 1, "--figure", "out.svg"], None),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_command_replaces_only_its_own_kind(cli, tmp_path, name):
    (command, own), out = WRITERS[name], tmp_path / "out.svg"
    for kind, text in OTHERS.items():
        out.write_text(text)
        if kind == own:
            assert "kept as out.svg.~1~" in cli(*command).stderr
            assert (tmp_path / "out.svg.~1~").read_text() == text
        else:
            assert "out.svg: this is not" in cli(*command, status=2).stderr
            assert out.read_text() == text
    out.chmod(0o640)
    cli(*command, "--force")
    assert "kept as" not in cli(*command).stderr
    assert (out.read_text() != text, stat.S_IMODE(out.stat().st_mode)) == (True, 0o640)


def test_nothing_else_replaces_a_model(cli, tmp_path):
    cli("learn", DOGGIES, "--out", "model")
    for command, _ in (WRITERS[name] for name in WRITERS if name not in ("model", "figure")):
        assert "model: this is not" in cli(*command[:-1], "model", status=2).stderr


def test_experiments_and_the_api_keep_other_files(cli, tmp_path):
    (corpus := tmp_path / "tables.csv").write_text(SAMPLES["table"])
    assert "tables.csv: this is not" in cli("reproduce", "tables", "--out", ".", status=2).stderr
    with pytest.raises(blicket.InputError, match="not a model"):
        blicket.save(blicket.new(), corpus)
    assert corpus.read_text() == SAMPLES["table"]


def test_a_checkpoint_is_as_private_as_its_model(tmp_path, grammar, monkeypatch):
    blicket.save(model := blicket.Model(grammar=grammar), out := tmp_path / "m")
    out.chmod(0o600)
    drafts = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: drafts.append(stat.S_IMODE(os.fstat(descriptor).st_mode)))
    Checkpointed(model, out, 0).learn(blicket.read_corpus(DOGGIES), print)
    assert {*drafts, stat.S_IMODE(beside(out).stat().st_mode)} == {0o600}


def test_a_model_looks_utterances_up_without_their_text(tmp_path):
    """The rules allow no entry of several words, which would show them."""
    lines = [{"utterance": "mummy hid cake", "meanings": ["and(hide(mummy,cake),sly)"]}]
    (tmp_path / "corpus").write_text(json.dumps(lines[0]))
    (tmp_path / "test").write_text(json.dumps(lines[0] | {"meanings": ["and(sly,hide(mummy,cake))"]}))
    blicket.save(blicket.learn(tmp_path / "corpus", rules="single_words", passes=2), tmp_path / "m")
    text, model = (tmp_path / "m").read_text(), blicket.load(tmp_path / "m")
    assert [each for each in ("mummy hid", '"mummy","hid"', "hide(mummy") if each in text] == []
    scores = break_down(model.evaluate(tmp_path / "test"), model)
    assert (scores.look_up, list(scores.by_novelty)) == ((1, 1), ["heard before"])


def test_a_file_of_ones_own_comes_before_a_bundled_one(cli, tmp_path):
    assert cli("learn", DOGGIES, "--out", "m", "--json").json["observations"] == 4
    (tmp_path / "corpora").mkdir()
    (tmp_path / DOGGIES).write_text('{"utterance": "a", "meanings": ["a"]}')
    assert cli("learn", DOGGIES, "--out", "m", "--json").json["observations"] == 1
    assert "corpora/none.jsonl: No such file" in cli("learn", "corpora/none.jsonl", "--out", "m", status=2).stderr
