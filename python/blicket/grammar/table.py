"""What the rules make of unlabelled categories, asked once and remembered.

The closure of a lexicon under the rules may be infinite, so it is never asked for. A chart shows the table
the categories that it has so far, and the table asks clingo about the pairs that it has not seen.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from itertools import product

from blicket.grammar.encoding import decode_category, encode_category
from blicket.logic.categories import Category, Variable, spine
from blicket.logic.unification import instances, is_plain, tidy
from blicket.solver.client import Solver
from blicket.solver.data import read

Pair = tuple[Category, Category]
#: A rule, and the number of its result.
Made = tuple[str, int]


class Table:
    """Categories are numbered, so that a chart hashes integers."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._numbers: dict[Category, int] = {}
        self._lexical: dict[Category, int] = {}
        self._known: set[int] = set()
        self._names: list[str] = []
        #: Whether categories must be made to fit before the rules see them.
        self.unifying = False
        self.categories: list[Category] = []
        #: For a category, its number and those of what is left of it after each argument.
        self.frames: list[list[int]] = []
        #: For a left category and a right one, each rule that joins them, with its result.
        self.steps: list[dict[int, list[Made]]] = []
        #: For a category and a frame, each rule that lifts the one over the other, with its result.
        self.lifts: list[dict[int, list[Made]]] = []

    def number(self, category: Category) -> int:
        if category not in self._numbers:
            frames = [self.number(part) for part in spine(category)[1:]]
            self._numbers[category] = len(self.categories)
            free = isinstance(spine(category)[-1], Variable)  # Nothing is raised over a free result.
            self.frames.append([] if free else [len(self.categories), *frames])
            self.categories.append(category)
            self._names.append(str(category))
            self.steps.append({})
            self.lifts.append({})
        return self._numbers[category]

    def lexical(self, category: Category) -> int:
        """Number the category of an entry. Features, variables and modes come from entries alone."""
        number = self._lexical.get(category)
        if number is None:
            if not self.unifying and not is_plain(category):
                self.unifying = True
                self._known.clear()
            number = self._lexical[category] = self.number(tidy(category))
        return number

    def study(self, numbers: Iterable[int]) -> None:
        """Make sure that `steps` and `lifts` are complete for these categories."""
        if fresh := set(numbers) - self._known:
            self._ask(fresh)
            self._known |= fresh

    def raised(self, number: int, frames: Set[int]) -> list[Made]:
        """Each way to lift a category over one of some frames."""
        lifts = self.lifts[number]
        if not lifts:
            return []
        return sorted({lift for frame in lifts.keys() & frames for lift in lifts[frame]}, key=self._order)

    def _order(self, made: Made) -> tuple[str, str]:
        """Numbers depend on what was parsed before, so nothing is ordered by them."""
        return made[0], self._names[made[1]]

    def _ask(self, fresh: set[int]) -> None:
        known = {self.categories[number]: number for number in self._known | fresh}
        new = {self.categories[number] for number in fresh}
        origins = _origins(known, new) if self.unifying else {}
        given = {category for pair in origins for category in pair} or known
        facts = [("given", encode_category(category)) for category in given]
        facts += [("fresh", encode_category(category)) for category in (given if origins else new)]
        answer = self._solver.ask(facts, {"step": 4, "lift": 4})
        for name, table in (("step", self.steps), ("lift", self.lifts)):
            for rule, first, second, result in answer[name]:
                left, right = _decoded(first), _decoded(second)
                if origins:
                    for one, other in origins.get((left, right), ()):
                        self._record(table[one].setdefault(other, []), rule, tidy(_decoded(result)))
                elif left in known and right in known:
                    self._record(table[known[left]].setdefault(known[right], []), rule, _decoded(result))

    def _record(self, found: list[Made], rule: str, result: Category) -> None:
        if (made := (rule, self.number(result))) not in found:
            insort(found, made, key=self._order)


def _origins(known: Mapping[Category, int], new: Set[Category]) -> dict[Pair, list[tuple[int, int]]]:
    """Each instance of a pair that has a new category, with the numbers of the pairs that it is an instance of."""
    origins = defaultdict(list)
    for left, right in {*product(new, known), *product(known, new)}:
        for instance in instances(left, right):
            origins[instance].append((known[left], known[right]))
    return origins


@lru_cache(maxsize=1 << 14)
def _decoded(text: str) -> Category:
    return decode_category(read(text))
