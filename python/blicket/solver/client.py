"""Asking questions of the rules, in a process that can be killed."""

import re
import signal
import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from blicket.errors import RuleError, SolverLimitError
from blicket.solver import diagnosis
from blicket.solver.data import Fact
from blicket.solver.process import Worker, limits
from blicket.solver.rules import Rules
from blicket.solver.slicing import sliced
from blicket.solver.statements import outline

#: Clingo never frees a symbol, so the process is replaced once it has printed this many characters.
LIFETIME = 100_000_000

#: For each predicate that was asked for, the arguments of its true atoms, as clingo prints them.
Answer = dict[str, list[list[str]]]

# Shown terms are cut at these. A string of the user's cannot look like them, because its quotes are escaped.
_ROW, _CELL = '("\\n","",', ',"",'


class _KilledError(RuleError):
    """The solver's process was ended by a signal."""


class Solver:
    def __init__(self, rules: Rules, seconds: float | None = None, slicing: bool = True) -> None:
        """Without `slicing`, every question gets every rule. That is slower, and gives the same answers."""
        self.rules = rules
        self.seconds, self.megabytes = seconds or limits()[0], limits()[1]
        #: The CPU seconds that clingo has spent on the answers so far.
        self.spent = 0.0
        self._slicing = slicing
        self._worker: Worker | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, facts: Sequence[Fact], predicates: Mapping[str, int]) -> Answer:
        """The atoms of some predicates, given by name and arity, in the one answer set of rules and facts."""
        programs = list(self._programs)
        if facts and self._slicing:  # A question without facts gets every rule, so clingo finds the faults in all.
            programs = sliced(self.rules.programs, frozenset(fact[0] for fact in facts), frozenset(predicates))
        found = self._solve([*programs, _shows(predicates)], facts, 2)
        if len(found) > 1:
            raise diagnosis.ambiguous(self.rules)
        answer: Answer = {name: [] for name in predicates}
        for row in found[0].split(_ROW)[1:]:
            cells = row.split(_CELL)
            answer[cells[0]].append(cells[1:-1])
        return answer

    def answer_sets(self, most: int) -> list[set[str]]:
        """All the atoms in each of up to `most` answer sets of the rules alone."""
        return [set(text.split("\n")) for text in self._solve(self._programs, [], most, "\n")]

    def close(self) -> None:
        """End the process. The next question starts another."""
        if self._worker:
            self._worker.stop()
            self._worker = None

    @cached_property
    def _programs(self) -> tuple[str, ...]:
        outline(self.rules.programs, self._call)
        return self.rules.programs

    def _solve(self, programs: Sequence[str], facts: Sequence[Fact], most: int, separator: str = "") -> list[str]:
        if found := self._exchange(programs, facts, most, separator):
            return found
        raise diagnosis.unsatisfiable(self.rules, lambda fewer: bool(self._exchange([*fewer, "#show."], facts, 1)))

    def _exchange(self, programs: Sequence[str], facts: Sequence[Fact], most: int, separator: str = "") -> list[str]:
        return self._call("answers", list(programs), list(facts), most, separator)

    def _call(self, *question: Any) -> list[Any]:
        """A process that was killed from outside is replaced once. It held nothing that the next one needs."""
        try:
            return self._put(question)
        except _KilledError:
            return self._put(question)

    def _put(self, question: Any) -> list[Any]:
        if self._worker is None:
            self._worker = Worker(self.seconds, self.megabytes)
        worker = self._worker
        try:
            found, seconds = worker.call(*question)
        except EOFError, OSError:
            raise self._failure(*worker.last_words()) from None
        finally:
            if worker.busy or worker.printed > LIFETIME:
                self.close()
        self.spent += seconds
        return found

    def _failure(self, status: int, messages: str) -> RuleError:
        if error := diagnosis.reported(self.rules, messages):
            return error
        # A term that is nested too deeply overflows clingo's stack.
        if re.search("Timeout|MemoryError|bad_alloc|allocate memory", messages) or status == -signal.SIGSEGV:
            memory = f" and {self.megabytes} MB" * (sys.platform == "linux")  # No other system enforces it.
            return SolverLimitError(
                f"grounding did not end within {self.seconds:g} seconds{memory}; "
                "this rule is the likely cause: bound the terms that it builds",
                diagnosis.endless(self.rules),
            )
        kind = _KilledError if status < 0 or "KeyboardInterrupt" in messages else RuleError
        return kind(f"the solver stopped: {messages.strip().rpartition(chr(10))[2] or 'it was killed'}")


def _shows(predicates: Mapping[str, int]) -> str:
    lines = ["#show."]
    for name, arity in predicates.items():
        variables = [f"V{index}" for index in range(arity)]
        lines.append(f"#show {_ROW}{_CELL.join([name, *variables, '0'])}) : {name}({','.join(variables)}).")
    return "\n".join(lines)
