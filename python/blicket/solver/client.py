"""Asking questions of the rules, in a process that can be killed."""

import marshal
import re
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from blicket.errors import RuleError, SolverLimitError
from blicket.solver.data import Fact
from blicket.solver.rules import Rules
from blicket.solver.slicing import sliced

SECONDS = 15.0
MEMORY = 2 << 30
#: Clingo never frees a symbol, so the process is replaced once it has printed this many characters.
LIFETIME = 100_000_000

#: For each predicate that was asked for, the arguments of its true atoms, as clingo prints them.
Answer = dict[str, list[list[str]]]

# Shown terms are cut at these. A string of the user's cannot look like them, because its quotes are escaped.
_ROW, _CELL = '("\\n","",', ',"",'
_MESSAGE = re.compile(r"<block>:(\d+):(\d+)[-:\d]*: (?:error|note): (.*)")


class Solver:
    def __init__(self, rules: Rules, seconds: float = SECONDS) -> None:
        self.rules = rules
        self.seconds = seconds
        self._worker: _Worker | None = None

    def ask(self, facts: Sequence[Fact], predicates: Mapping[str, int]) -> Answer:
        """The atoms of some predicates, given by name and arity, in the one answer set of rules and facts."""
        programs = list(self.rules.programs)
        if facts:  # A question without facts gets every rule, so clingo finds the faults in all of them.
            programs = sliced(self.rules.programs, frozenset(fact[0] for fact in facts), frozenset(predicates))
        found = self._exchange(([*programs, _shows(predicates)], list(facts), 2))
        if len(found) != 1:
            cause = (
                "the rules have several answer sets, where one grammar is needed; settle each choice rule"
                if found
                else "the rules have no answer set; look for an integrity constraint (:- ...) that always fails"
            )
            raise RuleError(cause, self.rules.suspect(r"\{|\bnot\b" if found else r"^:-"))
        answer: Answer = {name: [] for name in predicates}
        for row in found[0].split(_ROW)[1:]:
            cells = row.split(_CELL)
            answer[cells[0]].append(cells[1:-1])
        return answer

    def close(self) -> None:
        """End the process. The next question starts another."""
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _exchange(self, question: object) -> list[str]:
        if self._worker is None:
            self._worker = _Worker(self.seconds)
        worker = self._worker
        try:
            found = worker.exchange(question)
        except (EOFError, OSError):
            raise self._failure(worker.last_words()) from None
        finally:
            if worker.busy or worker.printed > LIFETIME:
                self.close()
        return found

    def _failure(self, messages: str) -> RuleError:
        if found := _MESSAGE.findall(messages):
            line, column, cause = found[0]
            if "unsafe" in cause:
                names = ", ".join(re.findall(r"'(\w+)' is unsafe", messages.split("error:")[1]))
                cause = f"unsafe variable {names}: give it a value in a positive atom of the rule's body"
            elif "lexer" in cause:
                cause += "; put text that is not a plain ASCII name in double quotes"
            return RuleError(cause, self.rules.place(int(line), int(column)))
        if re.search("Timeout|MemoryError|bad_alloc", messages):
            return SolverLimitError(
                f"grounding did not end within {self.seconds:g} seconds and {MEMORY >> 30} GB; "
                "look for a rule that builds ever larger terms",
                self.rules.suspect(r"(?s)^(\w+)\(.*:-.*\b\1\(", r":-"),
            )
        return RuleError(f"the solver stopped: {messages.strip().rpartition(chr(10))[2] or 'it was killed'}")


def _shows(predicates: Mapping[str, int]) -> str:
    lines = ["#show."]
    for name, arity in predicates.items():
        variables = [f"V{index}" for index in range(arity)]
        lines.append(f"#show {_ROW}{_CELL.join([name, *variables, '0'])}) : {name}({','.join(variables)}).")
    return "\n".join(lines)


class _Worker:
    def __init__(self, seconds: float) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("worker.py")),
            str(seconds),
            str(MEMORY),
        ]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log)
        self.stop = weakref.finalize(self, _stop, self._process, self._log)
        self.busy = False
        self.printed = 0

    def exchange(self, question: Any) -> list[str]:
        assert self._process.stdin and self._process.stdout
        self.busy = True
        self._process.stdin.write(marshal.dumps(question))
        self._process.stdin.flush()
        found: list[str] = marshal.load(self._process.stdout)
        self.printed += sum(map(len, found))
        self.busy = False
        return found

    def last_words(self) -> str:
        self._process.wait()
        self._log.seek(0)
        return self._log.read().decode(errors="replace")


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
    process.kill()
    with suppress(OSError), log, process:  # Leaving the block closes the pipes and waits.
        pass
