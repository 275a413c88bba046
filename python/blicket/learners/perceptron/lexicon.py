"""The weighted lexicon Λ of Gauthier, Levy and Tenenbaum. By equation (1), a derivation scores the sum of its θ."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from math import exp, fsum, inf

from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Lexicon, Listed, Position, Scored
from blicket.lexicon.written import uniform_over_words
from blicket.logic.categories import Category
from blicket.logic.terms import Term, constants


class Weighted(Lexicon):
    noisy = True

    def __init__(self) -> None:
        #: θ of each entry, heaviest first.
        self.entries: dict[Words, dict[Entry, float]] = {}
        self.starts: dict[Category, float] = {}
        self._vocabulary: set[str] = set()

    def replace(self, words: Words, weights: Iterable[tuple[Entry, float]]) -> None:
        """Replace the entries of some words. Of equal weights, the earlier stays ahead."""
        self.entries[words] = dict(sorted(weights, key=lambda item: -item[1]))
        self._vocabulary.update(words)
        if not self.entries[words]:
            del self.entries[words]
            self._vocabulary = {word for phrase in self.entries for word in phrase}

    def masses(self, words: Words) -> dict[Entry, float]:
        """P(σ,μ|φ): the softmax of θ over the entries of some words."""
        weights = self.entries.get(words, {})
        best = max(weights.values(), default=0.0)
        total = fsum(exp(weight - best) for weight in weights.values())
        return {entry: exp(weight - best) / total for entry, weight in weights.items()}

    def normalised(self) -> Lexicon:
        return uniform_over_words(self)

    def knows(self, word: str) -> bool:
        return word in self._vocabulary

    def lookup(self, words: Words, position: Position) -> Sequence[Scored]:
        return list(self.entries.get(words, {}).items())

    def silence(self, word: str) -> float:
        return -inf

    def roots(self) -> Mapping[Category, float]:
        return self.starts

    def voices(self, names: Set[str]) -> Iterable[Scored]:
        return [
            (entry, weight - max(self.entries[words].values()) + min(weight, 0.0))
            for words in self.entries
            for entry, weight in self.entries[words].items()
            if set(constants(entry.meaning)) <= names
        ]

    def listing(self, words: Words | None = None) -> Iterable[Listed]:
        masses = {entry: mass for phrase in self.entries for entry, mass in self.masses(phrase).items()}
        meant: dict[Term, float] = defaultdict(float)
        both: dict[tuple[Words, Term], float] = defaultdict(float)
        for entry, mass in masses.items():
            meant[entry.meaning] += mass
            both[entry.words, entry.meaning] += mass
        return [
            Listed(
                entry,
                self.entries[entry.words][entry],
                mass,
                both[entry.words, entry.meaning] / (meant[entry.meaning] or 1),
            )
            for entry, mass in masses.items()
            if words in (None, entry.words)
        ]
