"""The commands, as outside programs call them."""

import json
import os
import pty
import signal
import subprocess
import sys
import tomllib

import pytest

import blicket
import languages
from blicket.storage.migrations import VERSION
from conftest import ROOT

DOGGIES = ROOT / "corpora" / "doggies.jsonl"
GOOD = '{"utterance": "a dog", "meanings": ["a(dog)"]}\n'


@pytest.fixture
def model(tmp_path):
    blicket.save(blicket.learn(DOGGIES, preset="paper"), tmp_path / "model")
    return tmp_path / "model"


def test_the_main_commands(cli):
    assert cli("learn", DOGGIES, "--out", "m", "--preset", "paper", "--json").json == {
        "observations": 4,
        "learned_from": 4,
        "skipped": {},
    }
    assert cli("evaluate", "m", DOGGIES, "--json").json.items() >= {"total": 4, "correct": 4, "accuracy": 1.0}.items()
    parsed = cli("parse", "m", "More doggies!", "--json").json
    assert (parsed["status"], parsed["readings"][0]["meaning"]) == ("parsed", "more(dogs)")
    assert sum(reading["probability"] for reading in parsed["readings"]) == pytest.approx(1)
    assert cli("lexicon", "m", "more doggies", "--json").json["entries"] == [
        {
            "words": "more doggies",
            "established": True,
            "category": "NP",
            "meaning": "more(dogs)",
            "weight": 1,
            "probability": 1,
            "production": 1,
        }
    ]
    assert cli("say", "m", "bad(cookies)", "--json").json["utterances"][0]["utterance"] == "bad cookies"
    assert cli("orders", "m", "--json").json["orders"].keys() == set(languages.ORDERS)


def test_one_json_line_for_each_line_of_input(cli, model):
    lines = cli("parse", model, "--json", stdin="more cookies\n\nmore wugs\n").stdout.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["parsed", "no-parse", "no-parse"]


@pytest.mark.parametrize("kind", ["meanings", "scenes"])
def test_the_hash_seed_changes_nothing(cli, tmp_path, kind):
    cli("generate", "-n", 25, "--out", "corpus", *["--meanings"] * (kind == "meanings"))
    outputs = []
    for seed in "12":
        cli("learn", "corpus", "--out", "m", PYTHONHASHSEED=seed)
        outputs.append(
            (tmp_path / "m").read_text() + cli("parse", "m", "the torp dax", "--json", PYTHONHASHSEED=seed).stdout
        )
    assert outputs[0] == outputs[1]


def test_one_bad_observation_among_good_ones(cli, tmp_path):
    (tmp_path / "corpus").write_text(GOOD + '{"utterance": "a cat", "meanings": ["a(cat"]}\n{oops\n' + GOOD)
    done = cli("learn", "corpus", "--out", "m", "--json")
    assert done.json == {"observations": 4, "learned_from": 2, "skipped": {"malformed": 2}}
    assert "corpus:2:43: the meaning 'a(cat' ends too early" in done.stderr
    assert "corpus:3:2: this is not JSON" in done.stderr
    assert cli("evaluate", "m", "corpus", "--json").json["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "corpus:1: the corpus has no usable observation"),
        (b"\n\nhello\n", "corpus:3: this is no corpus"),
        (b"\n\n{hello\n", "corpus:3:2: the corpus has no usable observation: this is not JSON"),
        (b'{"signature": {"a": "<e,"}}\n' + GOOD.encode(), "corpus:1:25: in the signature of a"),
        (b'{"signature": {"a": "e"}\n' + GOOD.encode(), "corpus:1:25: this is not JSON"),
        (b'{"signature": {}, "subject": "middle"}\n', 'corpus:1:1: "subject" must be'),
        (b'{"signature": {"a": "e"}}\n{"signature": {"a": "t"}}\n', "corpus:2: a is declared as t"),
        (GOOD.encode() + b'{"utterance": "caf\xe9"}', "corpus:2:19: this is not UTF-8"),
        (b'{"data": [\n{"words": ["a"], "lf": "a"},\n{', "corpus:3:2: the list is cut short"),
        (None, "corpus: No such file"),
    ],
)
def test_an_unusable_corpus_leaves_the_model_whole(cli, tmp_path, model, content, message):
    before = model.read_bytes()
    if content is not None:
        (tmp_path / "corpus").write_bytes(content)
    done = cli("learn", "corpus", "--out", model, "--json", status=2)
    assert message in done.stderr
    assert (done.stderr.count("\n"), done.stdout, model.read_bytes()) == (1, "", before)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", DOGGIES], "would overwrite an input"),
        (["--out", "nowhere/m"], "a folder that exists"),
        (["--out", "m", "--learner", "oracle"], "counts or perceptron"),
        (["--out", "m", "--smoothing", "0"], "above 0"),
        (["--out", "m", "--set", "flor=1"], "there is no setting flor"),
        (["--out", "m", "--set", "notation=1"], "there is no setting notation"),
        (["--out", "m", "--resume", "model", "--preset", "default"], "cannot become default"),
    ],
)
def test_bad_options(cli, model, options, message):
    assert message in cli("learn", DOGGIES, *options, status=2).stderr


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:5000], "cut short"),
        (lambda text: text[:12], "cut short"),
        (lambda text: text.replace(f'"version":{VERSION}', '"version":99'), "format version 99"),
        (lambda text: text.replace('"lexemes"', '"lexemez"'), "damaged"),
        (lambda text: GOOD, "neither a blicket model nor a lexicon"),
    ],
)
def test_a_damaged_model(model, damage, message):
    model.write_text(damage(model.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(blicket.InputError, match=f"model:1: .*{message}"):
        blicket.load(model)


@pytest.mark.parametrize(
    ("name", "sentence", "meaning"),
    [
        ("version-2-counts", "more cookies", "more(cookies)"),
        ("version-2-perceptron", "the torp dax", "move(unique(female))"),
    ],
)
def test_a_saved_model_of_each_version_opens_and_goes_on(name, sentence, meaning):
    model = blicket.load(ROOT / "tests" / "models" / f"{name}.json")
    assert model.parse(sentence).json()["readings"][0]["meaning"] == meaning
    model.observe("wug", ["wug"])
    assert model.entries("wug").rows


def test_the_version(cli):
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert cli("--version").stdout == f"blicket {stated}\n"


def test_a_failed_write_leaves_the_model_whole(model, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before, opened = model.read_bytes(), blicket.load(model)
    opened.observe("more cats", "more(cats)")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(blicket.InputError, match="No space"):
        blicket.save(opened, model)
    assert (model.read_bytes(), list(model.parent.iterdir())) == (before, [model])


def test_a_model_keeps_its_rules(cli, variant):
    rules = variant("set(words_per_entry, 1).")
    cli("learn", DOGGIES, "--out", "m", "--rules", rules)
    rules.unlink()
    done = cli("learn", DOGGIES, "--out", "m", "--resume", "m")
    assert "differ from the project's" in done.stderr
    assert all(" " not in row["words"] for row in cli("lexicon", "m", "--json").json["entries"])


def test_other_rules_report_what_they_do_not_license(cli, model, variant):
    assert cli("lexicon", model, "--rules", variant("")).stderr == ""
    rules = variant("unlicensed(Piece, bwd(X,M,Y)) :- offered(Piece, bwd(X,M,Y), _).")
    assert "does not license 4 of" in cli("lexicon", model, "--rules", rules).stderr


def test_an_interrupted_run_exits_130_and_leaves_the_model_whole(model):
    before = model.read_bytes()
    command = [sys.executable, "-m", "blicket", "learn", "-", "--out", str(model)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdin.write(GOOD + "oops\n")
        process.stdin.flush()
        assert "standard input:2" in process.stderr.readline()  # It has learned as the lines came.
        process.send_signal(signal.SIGINT)
        assert (process.wait(), "Traceback" in process.stderr.read()) == (130, False)
    assert blicket.load(model).entries("more").rows
    assert model.read_bytes() == before


def test_a_progress_bar_on_a_terminal(tmp_path):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "blicket", "learn", str(DOGGIES), "--out", str(tmp_path / "m")]
    subprocess.run(command, stderr=terminal, stdout=subprocess.DEVNULL, check=True, env=os.environ | {"TERM": "xterm"})
    assert "4/4" in os.read(screen, 1 << 16).decode()
    os.close(screen)
    os.close(terminal)
