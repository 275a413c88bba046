"""A lexicon that is a list of weighted entries, as a person writes one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from math import inf, log

from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Lexicon, Listed, Position, Scored
from blicket.logic.categories import Category
from blicket.logic.terms import Term, constants
from blicket.logic.types import Type

#: A lexicon that gives some words more entries than this, as an exported one does, is parsed with a beam.
CROWDED = 24


class Written(Lexicon):
    """A derivation weighs the product of the weights of its entries."""

    def __init__(self, entries: Iterable[tuple[Entry, float]] = (), starts: Sequence[Category] = ()) -> None:
        self.noisy = False
        self.entries: dict[Words, dict[Entry, float]] = {}
        #: The categories that a whole utterance may have.
        self.starts = tuple(starts)
        #: What its file says of its constants, as in `Signature`.
        self.types: dict[str, Type] = {}
        self.supertypes: dict[str, str] = {}
        self.language = ""
        for entry, weight in entries:
            self.add(entry, weight)

    def add(self, entry: Entry, weight: float = 1.0) -> None:
        self.entries.setdefault(entry.words, {})[entry] = weight
        self.noisy = self.noisy or len(self.entries[entry.words]) > CROWDED
        self.__dict__.pop("vocabulary", None)

    def remove(self, entry: Entry) -> None:
        del self.entries[entry.words][entry]
        if not self.entries[entry.words]:
            del self.entries[entry.words]
        self.__dict__.pop("vocabulary", None)

    def weighted(self) -> list[tuple[Entry, float]]:
        return [item for entries in self.entries.values() for item in entries.items()]

    def normalised(self) -> Lexicon:
        return uniform_over_words(self)

    def knows(self, word: str) -> bool:
        return word in self.vocabulary

    def lookup(self, words: Words, position: Position) -> Sequence[Scored]:
        if words not in self.entries:
            return ()
        return sorted(
            [(entry, log(weight)) for entry, weight in self.entries[words].items()], key=lambda each: -each[1]
        )

    def silence(self, word: str) -> float:
        return -inf

    def roots(self) -> Mapping[Category, float]:
        return dict.fromkeys(self.starts, 0.0)

    def voices(self, names: Set[str]) -> Iterable[Scored]:
        return [(entry, log(weight)) for entry, weight in self.weighted() if set(constants(entry.meaning)) <= names]

    def listing(self, words: Words | None = None) -> Iterable[Listed]:
        by_words: dict[Words, float] = defaultdict(float)
        by_meaning: dict[Term, float] = defaultdict(float)
        by_both: dict[tuple[Words, Term], float] = defaultdict(float)
        for entry, weight in self.weighted():
            by_words[entry.words] += weight
            by_meaning[entry.meaning] += weight
            by_both[entry.words, entry.meaning] += weight
        return [
            Listed(
                entry,
                weight,
                weight / by_words[entry.words],
                by_both[entry.words, entry.meaning] / by_meaning[entry.meaning],
            )
            for entry, weight in self.weighted()
            if words in (None, entry.words)
        ]

    @cached_property
    def vocabulary(self) -> set[str]:
        return {word for words in self.entries for word in words}


def uniform_over_words(lexicon: Lexicon) -> Written:
    """Where there are no counts, all words are as likely, and each has its entries in proportion to their weights."""
    rows = [row for row in lexicon.listing() if row.probability]
    shares = len({row.entry.words for row in rows})
    return Written([(row.entry, row.probability / shares) for row in rows], list(lexicon.roots()))
