"""A meaning that is to be said, and whether a λ-term is a piece of it."""

from collections import Counter
from collections.abc import Iterator, Set
from functools import cache

from blicket.logic.terms import ROLE, Apply, Lambda, Term, canonical, constants, role_of

#: The meaning of a word that is said only for its category.
UNSAID = ROLE
#: An utterance may have one entry without a constant for each constant, and so many more.
SPARE_WORDS = 2

_BITS = 12


class Target:
    """How much of each constant a piece has used is packed in one integer, under guard bits that an excess clears."""

    def __init__(self, meaning: Term, conjunctions: Set[str]) -> None:
        self.conjunctions, self.meaning = conjunctions, canonical(meaning, conjunctions)
        supply = Counter(self._names(self.meaning))
        self.names = set(supply)
        self._units = {name: 1 << _BITS * place for place, name in enumerate(supply, 1)}
        #: What an entry without a constant uses.
        self.word = 1
        self._guards = (sum(self._units.values()) + self.word) << _BITS - 1
        self._supply = (
            self._guards + sum(map(self._units.__getitem__, supply.elements())) + supply.total() + SPARE_WORDS
        )
        self.cost, self._within = cache(self._cost), cache(self._is_within)

    def affords(self, used: int) -> bool:
        return (self._supply - used) & self._guards == self._guards

    def words_in(self, used: int) -> int:
        return used % (1 << _BITS)

    def lacks_only_words(self, used: int) -> bool:
        return self.affords(used - self.words_in(used))

    def size(self, used: int) -> int:
        """The sum of all that is used."""
        return used % ((1 << _BITS) - 1)

    def _cost(self, piece: Term) -> int | None:
        """What a piece uses, unless it is no piece of the meaning."""
        names = self._names(piece)
        if not self.names.issuperset(names) or not self.affords(used := sum(map(self._units.__getitem__, names))):
            return None
        return used if piece == UNSAID or self._within(piece, self.meaning) else None

    def _names(self, term: Term) -> list[str]:
        """A conjunction counts once for each conjunct after its first."""
        joins = (part for part in _subterms(term) if isinstance(part, Apply) and part.head in self.conjunctions)
        return constants(term) + [str(join.head) for join in joins for _ in join.arguments[2:]]

    def _is_within(self, piece: Term, part: Term) -> bool:
        while isinstance(piece, Lambda):
            piece = piece.body
        return any(self._matches(piece, each) for each in _subterms(part))

    def _matches(self, piece: Term, part: Term) -> bool:
        """A variable matches anything that holds its arguments. This never refuses what could come to fit."""
        while isinstance(piece, Lambda):
            piece = piece.body
        while isinstance(part, Lambda):
            part = part.body
        head, arguments = piece if isinstance(piece, Apply) else (piece, ())
        if isinstance(head, int):
            return all(not constants(each) or self._within(each, part) for each in arguments)
        other, others = part if isinstance(part, Apply) else (part, ())
        if head != other:
            return False
        if head in self.conjunctions:
            return all(any(self._matches(one, each) for each in (*others, part)) for one in arguments)
        named = [each for each in arguments if role_of(each)]
        plain = (each for each in others if not role_of(each))
        return all(map(self._matches, arguments[: len(arguments) - len(named)], plain, strict=False)) and all(
            any(self._matches(one, each) for each in others) for one in named
        )


def _subterms(term: Term) -> Iterator[Term]:
    yield term
    for part in term.arguments if isinstance(term, Apply) else term if isinstance(term, Lambda) else ():
        yield from _subterms(part)
