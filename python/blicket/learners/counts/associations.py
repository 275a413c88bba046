"""Which words go with which constants, across situations and without any syntax.

This is IBM Model 1, learned online. A new entry gets its prior from it. It never looks at a derivation, so
an early mistake in the lexicon cannot feed on itself here.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from blicket.grammar.graph import Weights
from blicket.learners.counts.assumptions import OPENNESS
from blicket.learners.counts.tallies import QUANTUM, add_counts
from blicket.lexicon.entries import Words


class Associations:
    def __init__(self) -> None:
        #: For each constant, the expected number of times that each word expressed it.
        self.counts: dict[str, dict[str, float]] = defaultdict(dict)
        self.totals: dict[str, float] = defaultdict(float)

    def lifts(self, names: Sequence[str], words: Words, chances: Weights) -> Weights:
        """P(word | constant) / P(word), with a row for each constant. `chances` is P(word)."""
        rows = [self.counts.get(name, {}) for name in names]
        counts = np.array([row.get(word, 0.0) for row in rows for word in words]).reshape(len(names), len(words))
        totals = np.array([self.totals.get(name, 0.0) + 1 for name in names])
        lifts: Weights = (counts / chances + 1) / totals[:, None]
        return lifts

    def absorb(self, counts: Mapping[str, Mapping[str, float]], sign: float) -> None:
        for name, words in counts.items():
            add_counts(self.counts[name], words, sign)
            self.totals[name] += sign * sum(words.values())


def expressed(lifts: Weights, share: float) -> list[list[float]]:
    """The expected number of times that each word of an utterance expressed each constant. Some express none."""
    counts: list[list[float]] = (np.rint(lifts * (share / QUANTUM / (lifts.sum(axis=0) + OPENNESS))) * QUANTUM).tolist()
    return counts
