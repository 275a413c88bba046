"""Which words go with which constants, across situations and without any syntax.

This is IBM Model 1, learned online. A new entry gets its prior from it. It never looks at a derivation, so
an early mistake in the lexicon cannot feed on itself here.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from blicket.grammar.graph import Weights
from blicket.grammar.signature import Signature
from blicket.learners.counts.assumptions import OPENNESS
from blicket.learners.counts.tallies import QUANTUM, add_counts
from blicket.lexicon.entries import Words
from blicket.logic.names import LemmaMarks, lemma_in


class Associations:
    def __init__(self, signature: Signature) -> None:
        #: For each constant, the expected number of times that each word expressed it.
        self.counts: dict[str, dict[str, float]] = defaultdict(dict)
        self._totals: dict[str, float] = defaultdict(float)
        self._signature, self._marks = signature, LemmaMarks()
        #: The same for each lemma, where constants have parts.
        self._lemmas: Associations | None = None

    def lifts(self, names: Sequence[str], words: Words, chances: Weights) -> Weights:
        """P(word | constant) / P(word), with a row for each constant. `chances` is P(word).

        It backs off to chance, and where there are other constants with the same lemma, half to theirs.
        """
        (counts, totals), prior = self._heard(names, words), np.ones(1)
        if lemmas := self._by_lemma():
            pooled, sums = lemmas._heard([lemma_in(name, self._marks)[0] for name in names], words)
            prior = (((pooled - counts) / chances + 1) / (sums - totals + 1) + 1) / 2
        lifts: Weights = (counts / chances + prior) / (totals + 1)
        return lifts

    def absorb(self, counts: Mapping[str, Mapping[str, float]], sign: float) -> None:
        lemmas = self._by_lemma()
        for name, words in counts.items():
            self._add(name, words, sign)
            if lemmas:
                lemmas._add(lemma_in(name, self._marks)[0], words, sign)

    def _add(self, name: str, words: Mapping[str, float], sign: float) -> None:
        add_counts(self.counts[name], words, sign)
        self._totals[name] += sign * sum(words.values())

    def _heard(self, names: Sequence[str], words: Words) -> tuple[Weights, Weights]:
        rows = [self.counts.get(name, {}) for name in names]
        counts = np.array([row.get(word, 0.0) for row in rows for word in words]).reshape(len(names), len(words))
        return counts, np.array([self._totals.get(name, 0.0) for name in names])[:, None]

    def _by_lemma(self) -> Associations | None:
        """A corpus may say where its lemmas are after others were heard."""
        if self._marks != self._signature.lemmas:
            self._marks, self._lemmas = self._signature.lemmas, Associations(Signature())
            for name, words in self.counts.items():
                self._lemmas._add(lemma_in(name, self._marks)[0], words, 1)
        return self._lemmas


def expressed(lifts: Weights, share: float) -> list[list[float]]:
    """The expected number of times that each word of an utterance expressed each constant. Some express none."""
    counts: list[list[float]] = (np.rint(lifts * (share / QUANTUM / (lifts.sum(axis=0) + OPENNESS))) * QUANTUM).tolist()
    return counts
