"""The traps in embedding clingo, which `docs/grammar.md` lists."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blicket
from blicket.errors import RuleError, SolverLimitError
from blicket.grammar import grammar as grammar_module
from blicket.grammar.grammar import Grammar
from blicket.solver import client
from blicket.solver.client import Solver
from blicket.solver.data import read, write
from blicket.solver.rules import RuleFile, Rules
from conftest import ROOT

CORPUS = ROOT / "corpora" / "doggies.jsonl"
HARMLESS = "blocked(forward_raising, X, fwd(X,any,X)) :- sign(X).\n"
#: Each takes time and no memory, or memory and little time.
SLOW = "blocked(forward_raising, A, B) :- root(R), A = R..90000, B = R..90000, A * B = -1."
GROWING = "sign(fwd(X,any,Y)) :- sign(X), sign(Y)."


def solver_of(text):
    return Solver(Rules((RuleFile("test.lp", text),)))


@pytest.mark.parametrize(("rule", "limit", "value"), [(SLOW, "SECONDS", "1"), (GROWING, "MEGABYTES", "150")])
def test_endless_grounding_is_ended_once_and_its_rule_is_named(variant, monkeypatch, rule, limit, value):
    monkeypatch.setenv(f"BLICKET_SOLVER_{limit}", value)
    asked, build = [], grammar_module.build_graph
    monkeypatch.setattr(grammar_module, "build_graph", lambda *arguments: asked.append(1) or build(*arguments))
    with pytest.raises(SolverLimitError, match=r"variant.lp:3: grounding did not end"):
        blicket.learn(CORPUS, rules=variant(HARMLESS + rule))
    assert len(asked) == 1


def test_the_solver_answers_again_after_a_limit(variant):
    solver = Solver(Rules.read(variant(SLOW)), seconds=0.5)
    with pytest.raises(SolverLimitError):
        solver.ask([("root", 0)], {"blocked": 3})
    assert ["normal_form", "yes"] in solver.ask([], {"value": 2})["value"]


def group(leader):
    """The command lines of the live processes in a process group."""
    listing = subprocess.run(["ps", "-Aww", "-o", "pgid=,stat=,args="], capture_output=True, text=True, check=True)
    rows = [line.split(None, 2) for line in listing.stdout.splitlines()]
    return [row[2] for row in rows if int(row[0]) == leader and not row[1].startswith("Z")]


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["terminal", "parent only"])
@pytest.mark.parametrize("command", ["learn", "sweep"])
def test_interrupting_leaves_no_process_behind(variant, tmp_path, command, send):
    line = [sys.executable, "-m", "blicket", command, CORPUS, "--out", tmp_path / "out", "--rules", variant(SLOW)]
    with subprocess.Popen(
        line,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"BLICKET_SOLVER_SECONDS": "120"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wanted = ["worker.py", "LokyProcess"] if command == "sweep" else ["worker.py"]
        while process.poll() is None and not all(name in " ".join(group(process.pid)) for name in wanted):
            time.sleep(0.05)
        time.sleep(0.5)
        send(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 130
    for _ in range(40):  # A process that has ended is listed until the system has reaped it.
        time.sleep(0.05 * bool(group(process.pid)))
    assert group(process.pid) == []


def test_the_worker_is_replaced_before_its_symbols_pile_up(monkeypatch):
    monkeypatch.setattr(client, "LIFETIME", 40)
    started, worker = [], client.Worker
    monkeypatch.setattr(client, "Worker", lambda *limits: started.append(1) or worker(*limits))
    solver = solver_of("out(X) :- in(X).")
    for number in range(6):
        assert solver.ask([("in", number)], {"out": 1}) == {"out": [[str(number)]]}
    assert 1 < len(started) < 6


def test_an_unquoted_foreign_word_is_reported(variant):
    with pytest.raises(RuleError, match=r"variant.lp:2: 'ç' cannot stand here.*double quotes"):
        Grammar(Rules.read(variant("w(çocuk).")))


def test_a_stray_file_in_the_working_directory_replaces_nothing(tmp_path, monkeypatch, grammar):
    for stray in ("asp/theory/combinators.lp", "grammar_rules.lp", "mine/rules.lp"):
        (tmp_path / stray).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / stray).write_text('#include "grammar_rules.lp".' if "mine" in stray else "stray(")
    monkeypatch.chdir(tmp_path)
    assert Grammar().declared == Grammar(Rules.read("mine/rules.lp")).declared == grammar.declared


def test_a_number_that_would_wrap_is_refused(variant):
    with pytest.raises(RuleError, match=r"variant.lp:2: .*wrap"):
        Rules.read(variant("set(prior(svo), 4294967297)."))


def test_a_meaning_with_more_variables_than_bits_is_refused():
    names = [f"x{number}" for number in range(32)]
    with pytest.raises(blicket.ObservationError, match="more than 30 variables"):
        blicket.new().observe("word", [f"\\{' '.join(names)}.f({','.join(names)})"])


ECHO = solver_of("out(X) :- in(X).")


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from('"\\\n,().%')))
def test_users_text_stays_text(text):
    for each in (text, f'{text}"). evil. ("\\n","",out,"",'):
        ((echoed,),) = ECHO.ask([("in", each)], {"out": 1})["out"]
        assert read(echoed) == each
        assert echoed == write(each)


def test_answers_come_from_the_solved_model():
    solver = solver_of("{ p(1..3) }.  :- p(1).  :- not p(2).  :- p(3), p(2).  q(X) :- X = 1..3, not p(X).")
    assert {name: sorted(rows) for name, rows in solver.ask([], {"p": 1, "q": 1}).items()} == {
        "p": [["2"]],
        "q": [["1"], ["3"]],
    }


SCRIPT = "#script (python)\nopen('ran', 'w')\n#end."


@pytest.mark.parametrize("text", [SCRIPT, f"%* %* *% *% {SCRIPT}", f'a("\\q {SCRIPT}").', "#include <incmode>."])
def test_no_rule_file_runs_code(variant, tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(RuleError, match=r"variant.lp:2: "):
        Grammar(Rules.read(variant(text)))
    assert not Path("ran").exists()


def test_no_model_runs_code_or_opens_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blicket.save(blicket.new(), "model")
    document = json.loads(Path("model").read_text())
    Path("script").write_text(json.dumps({**document, "rules": [*document["rules"], ["a.lp", SCRIPT]]}))
    Path("include").write_text(json.dumps({**document, "rules": [*document["rules"], ["a.lp", '#include "b.lp".']]}))
    Path("b.lp").write_text("disabled(forward_application).")
    with pytest.raises(RuleError, match="would run code"):
        blicket.load("script")
    assert not Path("ran").exists()
    assert not blicket.load("include").grammar.declared.disabled
