"""What the rules let categories do, gathered from clingo's answers. Learning, parsing and producing all use this."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from blicket.grammar.encoding import NONE
from blicket.grammar.questions import HISTORY, STEPS
from blicket.solver.client import Answer

Marks = frozenset[str]
NO_MARKS: Marks = frozenset()


class Move(NamedTuple):
    """One use of a rule. Its `marks` stay on what it makes, with those that it `keeps` of its daughters'."""

    rule: str
    result: Any
    marks: Marks = NO_MARKS
    keeps: Marks = NO_MARKS
    #: The marks that the left daughter may not have, and the right one.
    refuses: tuple[Marks, Marks] = (NO_MARKS, NO_MARKS)

    def after(self, left: Marks, right: Marks = NO_MARKS) -> Marks | None:
        """The marks of its result, unless it refuses these daughters."""
        if not (left or right):
            return self.marks
        return None if left & self.refuses[0] or right & self.refuses[1] else self.marks | (left | right) & self.keeps


class Moves:
    def __init__(self) -> None:
        #: For a category and its right neighbour, each way to join them; and the same from the neighbour's side.
        self.rightwards: dict[Any, dict[Any, list[Move]]] = defaultdict(dict)
        self.leftwards: dict[Any, dict[Any, list[Move]]] = defaultdict(dict)
        #: For a category and a frame, each unary move. One that needs no frame is under None.
        self.lifts: dict[Any, dict[Any, list[Move]]] = defaultdict(dict)

    def record(
        self,
        answer: Answer,
        key: Callable[[str], Hashable],
        origins: Callable[[Any, Any], Iterable[tuple[Any, Any]]],
        results: Callable[[str, Sequence[Any], Any, bool], Iterable[Any]],
    ) -> None:
        """`origins` gives the pairs that a pair is an instance of, and `results` what a rule really makes of one."""
        marks, keeps, refuses = (_by_step(answer.get(name, ())) for name in HISTORY)
        for name in STEPS:
            binary = name == "step"
            for rule, first, second, result in answer[name]:
                pair = (key(first), None if second == NONE else key(second))
                step = (rule, first, second if binary else NONE)
                refused = (refuses.get((*step, "left"), NO_MARKS), refuses.get((*step, "right"), NO_MARKS))
                history = (marks.get(step, NO_MARKS), keeps.get((rule, result), NO_MARKS), refused)
                for left, right in origins(*pair):
                    found = (self.rightwards if binary else self.lifts)[left].setdefault(right, [])
                    if binary:
                        self.leftwards[right][left] = found
                    for made in results(rule, pair[: 1 + binary], key(result), right is None):
                        if (move := Move(rule, made, *history)) not in found:
                            found.append(move)


def _by_step(rows: Iterable[list[str]]) -> Mapping[tuple[str, ...], Marks]:
    found: dict[tuple[str, ...], Marks] = {}
    for *step, mark in rows:
        found[tuple(step)] = found.get(tuple(step), NO_MARKS) | {mark}
    return found
