"""What the rules make of unlabelled categories, asked once and remembered.

The closure of a lexicon under the rules may be infinite, so it is never asked for. A chart shows the table
the signs that it has so far, and the table asks clingo about the categories that it has not seen.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import decode_category, encode_category, features_in
from blicket.grammar.instances import Instances, Pair
from blicket.grammar.matching import tidy, variables
from blicket.grammar.moves import NO_MARKS, Marks, Move, Moves
from blicket.logic.categories import Category, Variable, bare, featureless, spine
from blicket.solver.client import Solver
from blicket.solver.data import read

#: A rule, and the number of its result.
Made = tuple[str, int]


class Sign(NamedTuple):
    """A category, with as much of its history as the rules can see."""

    category: Category
    marks: Marks = NO_MARKS
    #: How many unary rules have applied, one after another, to make it.
    lifted: int = 0


class Table:
    """Signs are numbered, so that a chart hashes integers."""

    def __init__(self, solver: Solver, grammar: Declarations) -> None:
        self._solver, self._grammar, self._moves = solver, grammar, Moves()
        self._numbers: dict[Sign, int] = {}
        self._lexical: dict[Category, int] = {}
        self._names: list[tuple[str, list[str], int]] = []
        #: The categories that clingo has been asked about, with those of their signs that have been studied.
        self._asked: dict[Category, list[int]] = {}
        self._studied: set[int] = set()
        #: Only there once a category has been met that fits more than its equal.
        self._instances: Instances | None = None
        self.signs: list[Sign] = []
        #: For a sign, its number and those of what is left of it after each argument.
        self.frames: list[list[int]] = []
        #: For a left sign and a right one, each rule that joins them, with its result.
        self.steps: list[dict[int, list[Made]]] = []

    @property
    def unifying(self) -> bool:
        return self._instances is not None

    def lexical(self, category: Category) -> int:
        """Number the category of an entry."""
        if (number := self._lexical.get(category)) is None:
            number = self._lexical[category] = self._number(Sign(tidy(category)))
        return number

    def study(self, numbers: Iterable[int]) -> None:
        """Make sure that `steps` and `lifted` are complete for these signs."""
        wanted = set(numbers)
        if wanted <= self._studied:
            return
        if self._instances is None and not all(self._is_plain(each) for each in wanted - self._studied):
            # From now on, pairs are made to fit. Those that were asked about are asked about again.
            wanted, self._studied, self._asked = wanted | self._studied, set(), {}
            self._instances, self._moves = Instances(self._grammar), Moves()
        fresh = sorted(wanted - self._studied, key=self._names.__getitem__)
        categories = dict.fromkeys(self.signs[each].category for each in fresh)
        if new := [each for each in categories if each not in self._asked]:
            self._ask(new)
        for number in fresh:
            self._link(number)

    def lifted(self, number: int, frames: Set[int]) -> list[Made]:
        """What each unary rule makes of a sign, where the words supply these frames."""
        category, marks, lifted = self.signs[number]
        lifts = self._moves.lifts.get(category)
        if not lifts or lifted >= self._grammar.unary_depth:
            return []
        moves = [
            move for frame in (None, *(self.signs[each].category for each in frames)) for move in lifts.get(frame, ())
        ]
        return sorted(set(self._made(moves, marks, NO_MARKS, lifted + 1)), key=self._order)

    def _number(self, sign: Sign) -> int:
        if sign not in self._numbers:
            parts = spine(sign.category)
            frames = [self._number(Sign(part)) for part in parts[1:]]
            self._numbers[sign] = len(self.signs)
            free = isinstance(parts[-1], Variable)  # A result that could be anything is no frame.
            self.frames.append([] if free else [len(self.signs), *frames])
            self.signs.append(sign)
            self._names.append((str(sign.category), sorted(sign.marks), sign.lifted))
            self.steps.append({})
        return self._numbers[sign]

    def _order(self, made: Made) -> tuple[str, object]:
        """Numbers depend on what was parsed before, so nothing is ordered by them."""
        return made[0], self._names[made[1]]

    def _made(self, moves: Iterable[Move], left: Marks, right: Marks, lifted: int = 0) -> Iterator[Made]:
        for move in moves:
            if (marks := move.after(left, right)) is not None:
                yield move.rule, self._number(Sign(move.result, marks, lifted))

    def _link(self, number: int) -> None:
        category = self.signs[number].category
        self._studied.add(number)
        self._asked[category].append(number)
        rights, lefts = self._moves.rightwards[category].items(), self._moves.leftwards[category].items()
        pairs = [(number, other, moves) for each, moves in rights for other in self._asked[each]]
        pairs += [(other, number, moves) for each, moves in lefts for other in self._asked[each]]
        for left, right, moves in pairs:
            for made in self._made(moves, self.signs[left].marks, self.signs[right].marks):
                if made not in (found := self.steps[left].setdefault(right, [])):
                    insort(found, made, key=self._order)

    def _is_plain(self, number: int) -> bool:
        """Whether it fits only its equal. A rule that gives a slash a mode says itself what takes that slash."""
        category = self.signs[number].category
        return not variables(category) and category == (bare if category in self._lexical else featureless)(category)

    def _ask(self, new: list[Category]) -> None:
        self._asked.update((category, []) for category in new)
        fitted: dict[Pair, list[Pair]] = defaultdict(list)
        for pair, instance in self._instances.add(new) if self._instances else ():
            fitted[instance].append(pair)

        def origins(left: Category, right: Category | None) -> list[tuple[Category, Category | None]]:
            real = left in self._asked and (right is None or right in self._asked)
            distinct = right is None or not (variables(left) and variables(right))
            return [*(fitted.get((left, right), ()) if right else ()), *[(left, right)] * (real and distinct)]

        fresh = list(map(encode_category, dict.fromkeys([*new, *(each for pair in fitted for each in pair)])))
        given = [*map(encode_category, self._asked), *fresh]
        facts = [*(("given", each) for each in given), *(("fresh", each) for each in fresh)]
        facts += {fact: None for each in given for fact in features_in(each)} if self._instances else ()
        answer = self._solver.ask(facts, self._grammar.asked)
        self._moves.record(answer, _decoded, origins, lambda rule, parts, result, frameless: [tidy(result)])


@lru_cache(maxsize=1 << 14)
def _decoded(text: str) -> Category:
    return decode_category(read(text))
