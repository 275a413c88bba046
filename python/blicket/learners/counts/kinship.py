"""How likely two words are to be forms of one stem, by which letters such forms have been seen to keep."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from math import log

import numpy as np

from blicket.grammar.graph import Weights
from blicket.learners.counts.assumptions import TELLING

#: Letters after so many are not compared, and only so many pairs of one family are.
LONGEST = 24
PAIRS = 50


def _letters(word: str) -> str:
    """An accent is a letter of its own, so that a stem may keep the one and lose the other."""
    return unicodedata.normalize("NFD", word)[:LONGEST]


class Kinship:
    def __init__(self, words: Sequence[str], families: Iterable[Sequence[str]]) -> None:
        """Each family holds words of one meaning. Those that share half their letters are taken to share a stem."""
        spelled = [_letters(word) for word in words]
        self._letters = Counter("".join(spelled))
        self._total = self._letters.total()
        self._kept, self._seen = Counter[str](), Counter[str]()
        for family in families:
            for one, other in islice(combinations([Counter(_letters(word)) for word in family], 2), PAIRS):
                if 4 * (common := one & other).total() >= one.total() + other.total():
                    self._kept.update(common + common)
                    self._seen.update(one + other)
        longest = max(map(len, spelled), default=1)
        #: A row for each position, and a column for each word.
        self._codes = np.array(spelled, dtype=f"U{longest}").view(np.uint32).reshape(len(words), longest).T.copy()
        lost = {letter: log(1 - self._keeping(letter)) for letter in self._letters}
        self._losses = np.array([sum(map(lost.__getitem__, word)) for word in spelled])

    def odds(self, word: str) -> Weights:
        """For each known word, P(word | it is a form of that one) / P(word), summed over their alignments."""
        gains, losses = np.ones((len(self._codes) + 1, len(self._losses))), 0.0
        for letter in _letters(word):
            keeping = self._keeping(letter)
            gain = keeping * (self._total + 1) / (self._letters[letter] + 1) / (1 - keeping) ** 2
            gains[1:] += np.cumsum(gains[:-1] * gain * (self._codes == ord(letter)), axis=0)
            losses += log(1 - keeping)
        odds: Weights = gains[-1] * np.exp(self._losses + losses)
        return odds

    def _keeping(self, letter: str) -> float:
        """Until it is seen to be lost, a letter is taken to have been kept."""
        return (self._kept[letter] + TELLING) / (self._seen[letter] + TELLING + 1)
