"""Whatever stops a run, a whole model is left, and going on from it gives the model of an unbroken run."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

import blicket
from blicket.corpus.native import read_objects
from blicket.learners.counts.learner import Counts
from blicket.runs.checkpoints import Checkpointed, beside
from blicket.runs.recording import Recorder, read_record
from blicket.scenes.generating import generate
from blicket.scenes.worlds import read_world
from blicket.storage import dump
from conftest import ROOT

DOGGIES = ROOT / "corpora" / "doggies.jsonl"
LINES = (ROOT / "corpora" / "playroom.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)[:41]
LINES.insert(3, "{oops\n")
RECORDING = ["--record", "r.csv", "--every", "5"]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    (folder / "corpus").write_text("".join(LINES), encoding="utf-8")
    model = blicket.new()
    summary = model.learn(folder / "corpus")
    blicket.save(model, folder / "model")
    return folder / "corpus", summary.json(), (folder / "model").read_bytes()


def failing(records, count, error):
    yield from records[:count]
    raise error


def run(model, out, records, seconds=0):
    checkpointed = Checkpointed(model, out, seconds)
    summary = checkpointed.learn(records, lambda _: None, live=True)
    checkpointed.finish()
    return summary


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_goes_on_after_a_signal(cli, tmp_path, unbroken, sign):
    corpus, summary, whole = unbroken
    command = [sys.executable, "-m", "blicket", "learn", "-", "--out", "m", "--checkpoint", "0", *RECORDING]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, encoding="utf-8", start_new_session=True, **pipes) as process:
        process.stdin.write("".join(LINES[:-1]))
        process.stdin.flush()
        assert "standard input:4" in process.stderr.readline()
        while not (tmp_path / "r.csv").exists() or read_record(tmp_path / "r.csv")[-1].observations < 10:
            time.sleep(0.02)
        os.killpg(process.pid, sign)
        assert process.wait() == (130 if sign == signal.SIGINT else -sign)
        assert ("--resume m" in process.stderr.read()) == (sign == signal.SIGINT)
    assert 2 <= blicket.load(tmp_path / "m").progress.observations < summary["observations"]
    assert cli("learn", corpus, "--out", "m", "--resume", "m", "--json", *RECORDING).json == summary
    assert (tmp_path / "m").read_bytes() == whole
    cli("learn", "-", "--out", "other", "--record", "whole.csv", "--every", 5, stdin="".join(LINES))
    assert (tmp_path / "r.csv").read_text() == (tmp_path / "whole.csv").read_text()


def test_half_and_then_the_other_half(cli, tmp_path, unbroken):
    (tmp_path / "first").write_text("".join(LINES[:20]), encoding="utf-8")
    cli("learn", "first", "--out", "m")
    cli("learn", "-", "--out", "m", "--resume", "m", stdin="".join(LINES[20:]))
    assert (tmp_path / "m").read_bytes() == unbroken[2]


def test_a_finished_model_waits_for_a_finished_one(cli, tmp_path, grammar, unbroken):
    out, corpus = tmp_path / "m", unbroken[0]
    blicket.save(blicket.learn(DOGGIES), out)
    older = out.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        run(blicket.Model(grammar=grammar), out, failing(list(blicket.read_corpus(corpus)), 30, KeyboardInterrupt), 600)
    assert (out.read_bytes(), blicket.load(beside(out)).progress.records) == (older, 30)

    other = ["learn", DOGGIES, "--resume"]
    assert "do not begin with them" in cli(*other, "m", "--out", "m", status=2).stderr
    assert cli(*other, beside(out), "--out", "other", "--new-input", "--json").json["learned_from"] == 4
    cli("learn", corpus, "--out", "m", "--resume", "m")
    assert (out.read_bytes(), beside(out).exists()) == (unbroken[2], False)


@pytest.fixture
def abandoned(tmp_path, grammar, unbroken):
    """A finished model, and beside it the checkpoint of a run that was to replace it."""
    blicket.save(blicket.learn(DOGGIES), tmp_path / "m")
    records = failing(list(blicket.read_corpus(unbroken[0])), 30, KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        run(blicket.Model(grammar=grammar), tmp_path / "m", records, 600)
    (tmp_path / "small").write_text("utterance,meaning\nwug,wug\n")
    return beside(tmp_path / "m").read_bytes()


def test_new_input_goes_on_from_the_finished_model(cli, tmp_path, abandoned):
    cli("learn", "small", "--resume", "m", "--out", "expected")
    assert "m.checkpoint.~1~" in cli("learn", "small", "--resume", "m", "--out", "m", "--new-input").stderr
    assert (tmp_path / "m").read_bytes() == (tmp_path / "expected").read_bytes()
    assert ((tmp_path / "m.checkpoint.~1~").read_bytes(), beside(tmp_path / "m").exists()) == (abandoned, False)


def test_a_new_run_keeps_the_checkpoint_of_another(cli, tmp_path, abandoned, unbroken):
    cli("learn", "small", "--out", "m")
    cli("learn", unbroken[0], "--resume", "m.checkpoint.~1~", "--out", "other")
    assert (tmp_path / "other").read_bytes() == unbroken[2]


def test_a_checkpoint_is_not_preferred_to_a_later_model(cli, tmp_path, abandoned, unbroken):
    os.utime(beside(tmp_path / "m"), (0, 0))
    assert "newer than m.checkpoint" in cli("learn", unbroken[0], "--resume", "m", "--out", "m", status=2).stderr


def test_a_run_that_is_stopped_twice_has_one_checkpoint(tmp_path, grammar, unbroken):
    records, out = list(blicket.read_corpus(unbroken[0])), tmp_path / "m"
    for count in (10, 20):
        model = blicket.load(out) if out.exists() else blicket.Model(grammar=grammar)
        with pytest.raises(KeyboardInterrupt):
            Checkpointed(model, out, 600, source=out).learn(failing(records, count, KeyboardInterrupt), print, True)
    assert (blicket.load(out).progress.records, os.listdir(tmp_path)) == (20, ["m"])


def test_a_record_goes_on_with_a_finished_model(cli, tmp_path, unbroken):
    (tmp_path / "first").write_text("".join(LINES[:21]), encoding="utf-8")
    (tmp_path / "second").write_text("".join(LINES[21:]), encoding="utf-8")
    cli("learn", unbroken[0], "--out", "whole", "--record", "whole.csv", "--every", 5)
    cli("learn", "first", "--out", "half", *RECORDING)
    for _ in range(2):
        cli("learn", "second", "--resume", "half", "--out", "m", *RECORDING)
        assert (tmp_path / "r.csv").read_text() == (tmp_path / "whole.csv").read_text().replace(
            str(unbroken[0]), "first"
        )


def test_an_unfinished_record_does_not_replace_a_finished_one(tmp_path, grammar, unbroken):
    (record := tmp_path / "r.csv").write_text(finished := "observations,measure,item,value\n5,online accuracy,,0.5\n")
    model, records = blicket.Model(grammar=grammar), list(blicket.read_corpus(unbroken[0]))
    with pytest.raises(KeyboardInterrupt):
        stopped = failing(records, 9, KeyboardInterrupt)
        Checkpointed(model, tmp_path / "m", 0, record=record).learn(stopped, print, True, Recorder(model, 2))
    assert record.read_text() == finished
    assert blicket.load(tmp_path / "m").progress.recording[0] == 8


def test_ctrl_c_waits_for_the_observation_in_hand(tmp_path, grammar, unbroken, monkeypatch):
    records, observe = list(blicket.read_corpus(unbroken[0])), Counts.observe

    def interrupted(learner, observation, repeated):
        if observation is records[10].observation:
            signal.raise_signal(signal.SIGINT)
        observe(learner, observation, repeated)

    monkeypatch.setattr(Counts, "observe", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        run(blicket.Model(grammar=grammar), tmp_path / "m", records, 600)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert blicket.load(tmp_path / "m").progress.records == 11


def test_the_review_comes_once_after_the_last_checkpoint(tmp_path, grammar, unbroken, monkeypatch):
    records, reviews = list(blicket.read_corpus(unbroken[0]))[:6], []

    def review(learner):
        reviews.append(learner.heard)
        if len(reviews) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(Counts, "review", review)
    with pytest.raises(KeyboardInterrupt):
        run(blicket.new(passes=2), tmp_path / "m", records, 600)
    assert run(blicket.load(tmp_path / "m"), tmp_path / "m", records).learned_from == 4
    assert (reviews, blicket.load(tmp_path / "m").progress) == ([4, 4], None)


def test_a_run_on_scenes_goes_on(tmp_path, grammar):
    records, whole = list(read_objects(generate(read_world(None), 12, 0))), blicket.Model(grammar=grammar)
    whole.learn(records)
    with pytest.raises(MemoryError):
        run(blicket.Model(grammar=grammar), tmp_path / "m", failing(records, 7, MemoryError))
    run(resumed := blicket.load(tmp_path / "m"), tmp_path / "m", records)
    assert json.dumps(dump(resumed)) == json.dumps(dump(whole))


def test_a_dead_solver_is_replaced(tmp_path, unbroken):
    model, records = blicket.new(), list(blicket.read_corpus(unbroken[0]))

    def killing():
        yield from records[:2]
        os.kill(model.grammar.solver._worker._process.pid, signal.SIGKILL)
        yield from records[2:]

    run(model, tmp_path / "m", killing(), 600)
    assert (tmp_path / "m").read_bytes() == unbroken[2]


def test_a_full_disk_leaves_the_last_checkpoint(tmp_path, grammar, unbroken, monkeypatch):
    records, told = list(blicket.read_corpus(unbroken[0]))[:9], []

    def full(descriptor):
        raise OSError(28, "No space left on device")

    def filling():
        yield from records[:6]
        monkeypatch.setattr(os, "fsync", full)
        yield from records[6:]

    checkpointed = Checkpointed(blicket.Model(grammar=grammar), tmp_path / "m", 0, told.append)
    assert checkpointed.learn(filling(), lambda _: None, live=True).observations == 8
    with pytest.raises(blicket.InputError, match="No space"):
        checkpointed.finish()
    assert "no checkpoint was saved" in told[0]
    assert (blicket.load(tmp_path / "m").progress.records, os.listdir(tmp_path)) == (6, ["m"])


@pytest.mark.parametrize(
    "options",
    [["--out", "included.lp", "--rules", "variant.lp"], ["--out", "lexicon", "--resume", "lexicon"], ["--out", "link"]],
)
def test_out_never_overwrites_an_input(cli, tmp_path, variant, options):
    files = {"corpus": LINES[1], "included.lp": "% Nothing yet.", "lexicon": ":- S\na => S"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("corpus")
    variant('#include "included.lp".')
    assert "would overwrite an input" in cli("learn", "corpus", *options, status=2).stderr
    assert {name: (tmp_path / name).read_text() for name in files} == files
