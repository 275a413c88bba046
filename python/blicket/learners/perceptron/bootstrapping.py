"""What a lexicon leads one to expect of a new word: equations (2), (3) and (9) of Gauthier, Levy and Tenenbaum.

The paper sums weights θ here, but the perceptron makes them negative. The mass of an entry is therefore its
probability among the entries of its word, so each word has a mass of 1.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import fsum, prod
from typing import NamedTuple

from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry, Words
from blicket.logic.categories import Category, arity, bare
from blicket.logic.terms import Apply, Lambda, Term, apply, constants

#: The chance that a meaning has a given predicate, when nothing is known of its category.
BASE_RATE = 0.15


class Frame(NamedTuple):
    """A category, and the order in which its arguments turn up in the meaning. SOV and OSV differ only in that."""

    category: Category
    roles: tuple[str, ...]


@lru_cache(maxsize=1 << 15)
def describe(category: Category, meaning: Term) -> tuple[Frame, frozenset[str]]:
    """The frame of an entry, and its predicates. A constant that is only an argument is no predicate."""
    marks = [f" {position}" for position in range(arity(category))]
    body = apply(meaning, *marks)
    roles = tuple(dict.fromkeys(name for name in constants(body) if name in marks))
    return Frame(bare(category), roles), frozenset(_heads(body) or constants(body)).difference(marks)


def _heads(term: Term) -> list[str]:
    if isinstance(term, Lambda):
        return _heads(term.body)
    if not isinstance(term, Apply):
        return []
    return [*constants(term.head), *(name for argument in term.arguments for name in _heads(argument))]


class Expectations:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._words: dict[Words, Mapping[Entry, float]] = {}
        self._frames: dict[Frame, dict[Entry, float]] = defaultdict(dict)
        self._sums: dict[Frame, tuple[float, dict[str, float]]] = {}

    def update(self, words: Words, masses: Mapping[Entry, float]) -> None:
        """Replace what is known of some words. A phrase says nothing of what a new word may be."""
        before = self._words.pop(words, {})
        for entry in {**before, **masses} if len(words) == 1 else ():
            frame = describe(entry.category, entry.meaning)[0]
            self._sums.pop(frame, None)
            if entry in masses:
                self._frames[frame][entry] = masses[entry]
            else:
                del self._frames[frame][entry]
        if masses:
            self._words[words] = masses

    def masses(self, words: Words) -> Mapping[Entry, float]:
        return self._words.get(words, {})

    def category(self, frame: Frame, universal: float) -> float:
        """P(s), equation (9). C is spread over the categories by the priors of the universal grammar."""
        constant = self.settings.constant
        return (self._sum(frame)[0] + constant * universal) / (len(self._words) + constant)

    def meaning(self, frame: Frame, predicates: frozenset[str], vocabulary: int) -> float:
        """P(m|s), equations (2) and (3). `vocabulary` is the number of predicates that there are."""
        constant = self.settings.constant
        total, masses = self._sum(frame) if self.settings.bootstrapping else (0.0, {})
        if self.settings.preset == "paper":
            whole = fsum(masses.values()) + constant * vocabulary
            return prod((constant + masses.get(name, 0.0)) / whole for name in sorted(predicates))
        # Equation (3) has no normaliser, and favours short meanings. Here absent predicates count too.
        unseen = constant * BASE_RATE / (total + constant)
        chances = {name: unseen + masses.get(name, 0.0) / (total + constant) for name in sorted({*masses, *predicates})}
        others = (1 - unseen) ** max(vocabulary - len(chances), 0)
        return others * prod(chance if name in predicates else 1 - chance for name, chance in chances.items())

    def _sum(self, frame: Frame) -> tuple[float, dict[str, float]]:
        """The mass of a frame, and of each predicate in it. Exact sums do not depend on the order of updates."""
        if frame not in self._sums:
            masses = defaultdict(list)
            for entry, mass in self._frames[frame].items():
                for name in describe(entry.category, entry.meaning)[1]:
                    masses[name].append(mass)
            self._sums[frame] = fsum(self._frames[frame].values()), {name: fsum(each) for name, each in masses.items()}
        return self._sums[frame]
