"""How plausible a whole meaning is for an utterance: what no single entry can see."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from blicket.grammar.declarations import Declarations
from blicket.grammar.signature import Signature
from blicket.learners.counts.associations import UNATTACHED, Associations
from blicket.learners.counts.estimates import Estimates
from blicket.learners.counts.links import Link, Links, links_of, mood
from blicket.lexicon.entries import Words
from blicket.logic.terms import Term, constants

#: The exponents of P(words | constants), of P(constants | words), and of how well the links are attested.
WORDS = 0.8
CONSTANTS = 0.6
LINKS = 0.8
#: The logarithm of the factor for each constant that is there already.
REPEAT = -2.3
#: Added to the association of a constant with the words, since some constants have no word.
UNVOICED = 0.1


class Plausibility:
    def __init__(self, estimates: Estimates, associations: Associations, signature: Signature, grammar: Declarations):
        self._estimates, self._associations = estimates, associations
        self._signature, self._conjunctions, self._mood = signature, grammar.conjunctions, grammar.mood_words
        self.links = Links()
        self._within = lru_cache(maxsize=4096)(lambda meaning, _: links_of(meaning, grammar.conjunctions, self._sort))

    def links_of(self, meaning: Term, words: Words) -> list[Link]:
        return [*self._within(meaning, self._signature.revision), *(mood(meaning, words, at) for at in self._mood)]

    def scores(self, words: Words, meanings: Sequence[Term]) -> list[float]:
        """The logarithm of the factor for each canonical meaning."""
        if not self._estimates.settings.plausibility:
            return [0.0] * len(meanings)
        used = [[name for name in constants(each) if name not in self._conjunctions] for each in meanings]
        rows = {name: row for row, name in enumerate(dict.fromkeys(name for names in used for name in names))}
        uses = np.zeros((len(meanings), len(rows)))
        for number, names in enumerate(used):
            for name in names:
                uses[number, rows[name]] += 1
        lifts = self._associations.lifts(list(rows), words, np.array([self._estimates.word(word) for word in words]))
        chances = np.array([self._estimates.constant(name) for name in rows])
        sizes = uses.sum(axis=1)
        scores: list[float] = (
            WORDS * np.log((uses @ lifts + UNATTACHED) / (sizes[:, None] + 1)).sum(axis=1)
            + CONSTANTS * uses @ np.log((lifts.mean(axis=1) + UNVOICED) * chances)
            + LINKS * np.array([sum(map(self.links.affinity, self.links_of(each, words))) for each in meanings])
            + REPEAT * (sizes - np.count_nonzero(uses, axis=1))
        ).tolist()
        return scores

    def _sort(self, name: str) -> str:
        """The individuals of one kind are alike, where the corpus has kinds."""
        kind = self._signature.declared.get(name)
        return f":{kind}" if isinstance(kind, str) and kind in self._signature.supertypes else name
