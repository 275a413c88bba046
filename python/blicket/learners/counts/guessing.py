"""What a word that was never heard may be: it is like the words that were heard once, or like its own kin."""

from collections import defaultdict
from heapq import nlargest
from math import inf, log

import numpy as np

from blicket.learners.counts.assumptions import NOISE
from blicket.learners.counts.kinship import Kinship
from blicket.learners.counts.tallies import Tallies
from blicket.lexicon.entries import Lexeme, lexeme_of
from blicket.logic.terms import rename

#: The most meanings that are guessed for a word, and the most known words that lend it theirs.
GUESSES = 12
KIN = 5
#: Stands for a constant that was never met.
_NEW = "?"


def _is_once(count: float) -> bool:
    return count > 0 and round(count) <= 1


def is_open(tallies: Tallies) -> bool:
    """Whether new words keep coming: many were heard just once, and they are a fair share of all that was heard."""
    once = sum(_is_once(count - tallies.alone.get(word, 0.0)) for word, count in tallies.words.items())
    return once >= max(1 / NOISE, NOISE**2 * tallies.all_words)


class Guesser:
    def __init__(self, tallies: Tallies) -> None:
        self._tallies = tallies
        self._once = [word for word, count in tallies.words.items() if _is_once(count)]
        self._senses = {
            words[0]: {lexeme: sum(uses.values()) for lexeme, uses in senses.items() if lexeme.constants}
            for words, senses in tallies.entries.items()
            if len(words) == 1
        }
        self._novel: dict[Lexeme, float] = defaultdict(float)
        for word in self._once:
            for lexeme, count in self._senses.get(word, {}).items():
                new = {name: _NEW for name in lexeme.constants if _is_once(tallies.constants[name])}
                self._novel[lexeme_of(rename(lexeme.meaning, new), lexeme.type)] += count
        families = defaultdict(list)
        for word, senses in self._senses.items():
            best = max(senses, key=senses.__getitem__, default=None)
            if best and 2 * senses[best] > tallies.words[word]:
                families[best].append(word)
        self._words = sorted(self._senses)
        self._kinship = Kinship(self._words, families.values())

    def silence(self) -> float:
        """The score of the word as meaning nothing, or as a mere part of a phrase."""
        count = sum(self._tallies.words[word] for word in self._once) - sum(self._novel.values())
        return log(count / self._tallies.all_words) if count > 0 else -inf

    def meanings(self, word: str) -> list[tuple[Lexeme, float]]:
        """P(μ)·P(word|μ) for the likeliest meanings. A constant that is new is the word after a question mark."""
        counts = defaultdict(float, self._novel)
        familiar = sum(count for lexeme, count in counts.items() if _NEW not in lexeme.constants)
        odds = self._kinship.odds(word) * (familiar + 1) / len(self._words)
        for index in np.argsort(-odds, kind="stable")[:KIN].tolist():
            if (other := self._words[index]) != word:
                for lexeme, count in self._senses[other].items():
                    counts[lexeme] += odds[index] * count / self._tallies.words[other]
        return [
            (
                lexeme_of(rename(each.meaning, {_NEW: _NEW + word}), each.type),
                count / self._tallies.results[each.result],
            )
            for each, count in nlargest(GUESSES, counts.items(), key=lambda item: item[1])
            if count
        ]
