"""What the parser and the commands need of a lexicon, whether it was learned or written."""

from collections.abc import Iterable, Mapping, Sequence, Set
from math import inf
from typing import NamedTuple, Protocol

from blicket.lexicon.entries import Entry, Words
from blicket.logic.categories import Category

#: An entry, and the logarithm of the factor that it gives a derivation.
Scored = tuple[Entry, float]


class Position(NamedTuple):
    """Whether some words begin their utterance, and whether they end it."""

    first: bool
    last: bool


class Listed(NamedTuple):
    entry: Entry
    #: The count f of equation (1), or the weight.
    weight: float
    #: P(σ,μ|φ)
    probability: float
    #: P(φ|μ)
    production: float


class Guess(NamedTuple):
    """What a word may be, beyond what it was heard to be."""

    entries: Sequence[Scored]
    silence: float


class Lexicon(Protocol):
    #: Whether it holds so many unlikely entries that a chart needs a beam.
    noisy: bool
    #: Whether its categories have features that were learned.
    featured: bool = False
    #: The share of words that its grammar accounts for.
    coverage: float = 1.0
    #: The lexicons that are tried in turn before it, if its grammar can be trusted.
    trusted: Sequence[Lexicon] = ()

    @property
    def grammar(self) -> Lexicon:
        """The part of it that needs no repair."""
        return self

    def normalised(self) -> Lexicon:
        """The same entries, with scores that are the logarithms of probabilities."""

    def establishes(self, entry: Entry) -> bool:
        """Whether its grammar has an entry, features aside."""
        return True

    def shown(self, words: Words | None = None) -> tuple[list[Listed], list[Listed]]:
        """The entries of its grammar, with their features, and the others."""
        return list(self.listing(words)), []

    def knows(self, word: str) -> bool: ...

    def lookup(self, words: Words, position: Position) -> Sequence[Scored]:
        """The entries to parse with, best first."""

    def silence(self, word: str) -> float:
        """The score of a word as meaning nothing: minus infinity if it cannot."""

    def parts(self, word: str) -> Words:
        """The stem and the affixes of a word, if it has any."""
        return ()

    def inflects(self, word: str) -> bool:
        """Whether a new word seems to be a form of a known stem."""
        return False

    def morphs(self, words: Words) -> Words:
        """What the syntax combines. That is the words, unless the rules make affixes syntactic."""
        return words

    def spoken(self, morphs: Words) -> Words:
        """The reverse of `morphs`."""
        return morphs

    def doubts(self, word: str) -> bool:
        """Whether it would guess at a word. It does if it keeps meeting new words, and has seldom heard this one."""
        return False

    def guess(self, word: str) -> Guess:
        return Guess((), -inf)

    def roots(self) -> Mapping[Category, float]:
        """The categories that a whole utterance may have, with their scores."""

    def voices(self, names: Set[str]) -> Iterable[Scored]:
        """The entries to produce with, among those that use only these constants."""

    def listing(self, words: Words | None = None) -> Iterable[Listed]:
        """Every stored entry, or those of some words."""
