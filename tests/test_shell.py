"""The shell, by script and through a pseudo-terminal."""

import json
import os
import pty
import select
import subprocess
import sys

import pytest

import blicket
from blicket.errors import BlicketError
from blicket.shell.commands import COMMANDS, execute
from blicket.shell.session import Session
from blicket.storage import dump
from conftest import ROOT

ENGLISH = ROOT / "corpora" / "lexicons" / "english.ccg"
RELATIVE = "the dog that john likes left"


@pytest.fixture
def session():
    return Session(blicket.load(ENGLISH))


def test_mistakes_cost_nothing(cli):
    mistakes = [":nope", ":add x", ":say f(", ":undo", ":off nope", ":ask p(", ":why 9", ":teach a = f(", ":save"]
    script = ["john left", *mistakes, ":add tom => NP[sg] {tom}", *mistakes[:3], "tom left"]
    done = cli("shell", ENGLISH, "--json", stdin="\r\n".join(script))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert ["error" in reply for reply in replies] == [line in mistakes for line in script]
    assert replies[-1]["readings"][0]["meaning"] == "leave(tom)"
    assert "Error:" not in done.stderr


@pytest.mark.parametrize("text", ["", "(", "john", "a = b | c; d"])
def test_no_argument_meets_a_bug(session, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in COMMANDS.keys() - {":quit"}:
        try:
            reply = execute(Session(session.model), f"{name} {text}")
        except BlicketError as error:
            assert error.cause
        else:
            assert str(reply) and json.dumps(reply.json())


@pytest.mark.parametrize(
    "change", [":teach john daxes = dax(john)", ":remove filed", ":add a => N {a}", ":off backward_application"]
)
def test_undo_restores_the_model(session, change):
    before = json.dumps(dump(session.model))
    execute(session, change)
    assert json.dumps(dump(session.model)) != before
    execute(session, ":undo")
    assert json.dumps(dump(session.model)) == before


def test_teaching_from_a_scene():
    session = Session(blicket.new())
    execute(session, ":scene toy(a); move(a)")
    assert execute(session, ":teach it rolls").rows
    assert session.model.settings.learner == "perceptron"
    assert execute(session, "it rolls").json()["readings"][0]["true"] is True
    assert execute(session, ":why").factors[0].name == "exp θ"


def test_looking_up(session):
    def words(line):
        return {" ".join(row.entry.words) for row in execute(session, line).rows}

    assert words(":word New York") == {"new york"}
    assert words(":category S\\NP") == {"sleeps", "sleep", "left"}
    assert words(":predicate sleep") == {"sleeps", "sleep"}


def test_rules_reload_and_a_broken_edit_is_not_taken_up(variant):
    path = variant("")
    session = Session(blicket.load(ENGLISH, path), path)
    assert not session.reload()
    variant("disabled(forward_composition; backward_composition).")
    assert session.reload()
    assert execute(session, RELATIVE).status == "no-parse"
    variant("disabled(")
    with pytest.raises(BlicketError, match=r"variant\.lp"):
        session.reload()
    assert not session.reload()
    assert execute(session, "john left").status == "parsed"
    execute(session, ":on forward_composition")
    assert execute(session, RELATIVE).status == "parsed"
    assert session.model.grammar.declared.disabled == {"backward_composition"}


def test_a_real_terminal(tmp_path):
    ours, theirs = pty.openpty()
    environment = os.environ | {"HOME": str(tmp_path), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = [sys.executable, "-m", "blicket", "shell", ENGLISH]

    def answer(keys, expected):
        """Type, then wait for the answer and for the prompt after it."""
        os.write(ours, keys.encode())
        seen = b""
        while b"blicket>" not in seen.partition(expected.encode())[2]:
            assert select.select([ours], [], [], 30)[0], seen
            seen += os.read(ours, 4096)

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            answer("", "Tab completes")
            answer(":oops\r", "there is no command")
            os.write(ours, b"john lef\t")
            seen = b""
            while b"t" not in seen.partition(b"lef")[2]:
                assert select.select([ours], [], [], 30)[0], seen
                seen += os.read(ours, 4096)
            answer("\r", "leave(john)")
            os.write(ours, b"\x04")
            assert process.wait(30) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert "+john left" in (tmp_path / ".blicket_history").read_text()
