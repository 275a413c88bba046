"""What the rules make of unlabelled categories, asked once and remembered.

The closure of a lexicon under the rules may be infinite, so it is never asked for. A chart shows the table
the categories that it has so far, and the table asks clingo about the pairs that it has not seen.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from blicket.grammar.encoding import decode_category, encode_category
from blicket.logic.categories import Category, spine
from blicket.logic.unification import instances, is_plain, tidy
from blicket.solver.client import Solver
from blicket.solver.data import read

Pair = tuple[Category, Category]


class Table:
    """Categories are numbered, so that a chart hashes integers."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._numbers: dict[Category, int] = {}
        self._lexical: dict[Category, int] = {}
        self._known: set[int] = set()
        #: Whether categories must be made to fit before the rules see them.
        self.unifying = False
        self.categories: list[Category] = []
        #: For a category, its number and those of what is left of it after each argument.
        self.frames: list[list[int]] = []
        #: For a left category and a right one, each rule that joins them, with its result.
        self.steps: list[dict[int, list[tuple[str, int]]]] = []
        #: For a category and a frame, each rule that lifts the one over the other, with its result.
        self.lifts: list[dict[int, list[tuple[str, int]]]] = []

    def number(self, category: Category) -> int:
        if category not in self._numbers:
            frames = [self.number(part) for part in spine(category)[1:]]
            self._numbers[category] = len(self.categories)
            self.frames.append([len(self.categories), *frames])
            self.categories.append(category)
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

    def _ask(self, fresh: set[int]) -> None:
        known = {self.categories[number]: number for number in self._known | fresh}
        new = {self.categories[number] for number in fresh}
        origins: dict[Pair, list[tuple[int, int]]] = defaultdict(list)
        if self.unifying:
            for left, right in {*product(new, known), *product(known, new)}:
                for instance in instances(left, right):
                    origins[instance].append((known[left], known[right]))
        given = {category for pair in origins for category in pair} or known
        facts = [("given", encode_category(category)) for category in given]
        facts += [("fresh", encode_category(category)) for category in (given if origins else new)]
        answer = self._solver.ask(facts, {"step": 4, "lift": 4})
        texts = {text for rows in answer.values() for row in rows for text in row[1:]}
        decoded = {text: decode_category(read(text)) for text in texts}
        for name, table in (("step", self.steps), ("lift", self.lifts)):
            for rule, first, second, result in sorted(answer[name]):
                pair = (decoded[first], decoded[second])
                plain = (
                    [(known[pair[0]], known[pair[1]])] if not origins and pair[0] in known and pair[1] in known else []
                )
                for one, other in origins.get(pair, plain):
                    made = (rule, self.number(tidy(decoded[result]) if origins else decoded[result]))
                    if made not in table[one].setdefault(other, []):
                        table[one][other].append(made)
