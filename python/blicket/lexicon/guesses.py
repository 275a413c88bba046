"""Words that a lexicon does not know: those that are known words run together, and those that it guesses at."""

from collections.abc import Iterable, Mapping, Sequence, Set
from math import inf

from blicket.lexicon.entries import Words
from blicket.lexicon.protocol import Guess, Lexicon, Listed, Position, Scored
from blicket.logic.categories import Category

#: The most words that run together, and the most letters that they have.
MOST_PARTS = 3
MOST_LETTERS = 60


def split(word: str, lexicon: Lexicon) -> Words:
    """The fewest known words that spell a word, and of those the most even. Failing any, the word itself.

    A form of a known stem is left to be guessed at.

    Only the longest part may be a rare word: clitics are common. If need be, two parts may share a letter.
    """
    if len(word) > MOST_LETTERS or lexicon.knows(word) or (lexicon.doubts(word) and lexicon.inflects(word)):
        return (word,)
    ways: list[Words] = [(word,)]
    for _ in range(MOST_PARTS - 1):
        ways = [
            (*known, rest[:at], rest[at - shared :])
            for *known, rest in ways
            for at in range(1, len(rest))
            if lexicon.knows(rest[:at])
            for shared in range(1 + (at > 1))
        ]
        whole = [way for way in ways if lexicon.knows(way[-1])]
        if whole := [way for way in whole if not any(map(lexicon.doubts, sorted(way, key=len)[:-1]))]:
            return max(whole, key=lambda way: (-len("".join(way)), min(map(len, way))))
    return (word,)


class Guessed(Lexicon):
    """A lexicon, with guesses at some words."""

    noisy = True

    def __init__(self, lexicon: Lexicon, guesses: Mapping[str, Guess]) -> None:
        self._lexicon, self._guesses = lexicon, guesses

    def normalised(self) -> Lexicon:
        return self._lexicon.normalised()

    def knows(self, word: str) -> bool:
        return word in self._guesses or self._lexicon.knows(word)

    def lookup(self, words: Words, position: Position) -> Sequence[Scored]:
        found = self._lexicon.lookup(words, position)
        if len(words) > 1 or words[0] not in self._guesses:
            return found
        return sorted([*found, *self._guesses[words[0]].entries], key=lambda each: -each[1])

    def silence(self, word: str) -> float:
        return max(self._lexicon.silence(word), self._guesses[word].silence if word in self._guesses else -inf)

    def roots(self) -> Mapping[Category, float]:
        return self._lexicon.roots()

    def voices(self, names: Set[str]) -> Iterable[Scored]:
        return self._lexicon.voices(names)

    def listing(self, words: Words | None = None) -> Iterable[Listed]:
        return self._lexicon.listing(words)
