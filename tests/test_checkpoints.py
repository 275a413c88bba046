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
from blicket.learners.counts import Counts
from blicket.runs.checkpoints import Checkpointed, beside
from blicket.scenes.generating import generate
from blicket.scenes.worlds import read_world
from blicket.storage import dump
from conftest import ROOT

LINES = (ROOT / "corpora" / "playroom.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)[:41]
LINES.insert(3, "{oops\n")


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
    command = [sys.executable, "-m", "blicket", "learn", "-", "--out", "m", "--checkpoint", "0"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, encoding="utf-8", start_new_session=True, **pipes) as process:
        process.stdin.write("".join(LINES[:-1]))
        process.stdin.flush()
        assert "standard input:4" in process.stderr.readline()
        time.sleep(0.1)
        os.killpg(process.pid, sign)
        assert process.wait() == (130 if sign == signal.SIGINT else -sign)
        assert ("--resume m" in process.stderr.read()) == (sign == signal.SIGINT)
    assert 2 <= blicket.load(tmp_path / "m").progress.observations < summary["observations"]
    assert cli("learn", corpus, "--out", "m", "--resume", "m", "--json").json == summary
    assert (tmp_path / "m").read_bytes() == whole


def test_half_and_then_the_other_half(cli, tmp_path, unbroken):
    (tmp_path / "first").write_text("".join(LINES[:20]), encoding="utf-8")
    cli("learn", "first", "--out", "m")
    cli("learn", "-", "--out", "m", "--resume", "m", stdin="".join(LINES[20:]))
    assert (tmp_path / "m").read_bytes() == unbroken[2]


def test_a_finished_model_waits_for_a_finished_one(cli, tmp_path, grammar, unbroken):
    out, corpus = tmp_path / "m", unbroken[0]
    out.write_text("an older model")
    with pytest.raises(KeyboardInterrupt):
        run(blicket.Model(grammar=grammar), out, failing(list(blicket.read_corpus(corpus)), 30, KeyboardInterrupt), 600)
    assert (out.read_text(), blicket.load(beside(out)).progress.records) == ("an older model", 30)

    other = ["learn", ROOT / "corpora" / "doggies.jsonl", "--resume"]
    assert "do not begin with them" in cli(*other, "m", "--out", "m", status=2).stderr
    assert cli(*other, beside(out), "--out", "other", "--new-input", "--json").json["learned_from"] == 4
    cli("learn", corpus, "--out", "m", "--resume", "m")
    assert (out.read_bytes(), beside(out).exists()) == (unbroken[2], False)


def test_ctrl_c_waits_for_the_observation_in_hand(tmp_path, grammar, unbroken, monkeypatch):
    records, observe = list(blicket.read_corpus(unbroken[0])), Counts.observe

    def interrupted(learner, observation):
        if observation is records[10].observation:
            signal.raise_signal(signal.SIGINT)
        observe(learner, observation)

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
