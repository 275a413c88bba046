"""Which word gives each constant away. A constant is in the meaning if any of the words puts it there (a noisy-or).

So "dogs" claims `plural` and "the" does not, though both are heard with it: "the" is also heard without it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from blicket.grammar.graph import Weights
from blicket.learners.counts.assumptions import NOISE, STRICTNESS
from blicket.learners.counts.tallies import QUANTUM, add_counts
from blicket.lexicon.entries import Words
from blicket.logic.terms import Apply, Term, constants

#: In the place of a constant: how often the word was heard.
HEARD = ""
#: A meaning with more constants than this is cut into parts, whatever its words claim.
MOST_UNCUT = 12


def log_rights(chances: Weights, coverage: Weights) -> Weights:
    """For each span and constant, the log of the factor for an entry that has both.

    It is 1 where a word of the span has the best claim, or where no word has a good one.
    """
    best = chances.max(axis=1, keepdims=True)
    rights = np.minimum(chances / best + 1 - best, 1)
    found: Weights = STRICTNESS * np.log((coverage[:, None, :] * rights).max(axis=2) + NOISE)
    return found


class Claims:
    def __init__(self) -> None:
        #: For each word, the weighted number of times that it put each constant in the meaning.
        self.counts: dict[str, dict[str, float]] = defaultdict(dict)

    def chances(self, names: Sequence[str], words: Words) -> Weights:
        """P(the word puts the constant there), with a row for each constant."""
        rows = [self.counts.get(word, {}) for word in words]
        counts = np.array([row.get(name, 0.0) for name in (HEARD, *names) for row in rows]).reshape(-1, len(words))
        chances: Weights = (counts[1:] + NOISE) / (counts[0] + 1)
        return chances

    def evidence(
        self, names: Sequence[str], words: Words, chances: Weights, share: float
    ) -> dict[str, dict[str, float]]:
        """The expected counts of one meaning, which has some `share` of its observation."""
        distinct = list(dict.fromkeys(words))
        chances = chances[:, list(map(words.index, distinct))]
        claimed = chances / (1 - (1 - NOISE) * (1 - chances).prod(axis=1, keepdims=True))
        heard = np.array([self.counts.get(word, {}).get(HEARD, 0.0) + 1 for word in distinct])
        weights = share / QUANTUM * np.sqrt(heard)  # Later hearings weigh more, so first impressions fade.
        columns = (np.rint(np.vstack([weights, claimed * weights])).T * QUANTUM).tolist()
        return {
            word: {name: count for name, count in zip((HEARD, *names), column, strict=True) if count}
            for word, column in zip(distinct, columns, strict=True)
        }

    def ties(self, words: Words, meaning: Term) -> frozenset[str]:
        """The constants that are claimed by the word that claims the outermost one, as "which" claims a question."""
        if not isinstance(meaning, Apply) or not isinstance(meaning.head, str):
            return frozenset()
        sure = [row for row in map(self.counts.get, words) if row and row.get(meaning.head, 0.0) > (row[HEARD] + 1) / 2]
        if not sure or len(names := constants(meaning)) > MOST_UNCUT:
            return frozenset()
        chances = self.chances(names, words)
        word = chances[0].argmax()
        return frozenset(compress(names, (chances[:, word] > 1 / 2) & (chances.argmax(axis=1) == word))) - {
            meaning.head
        }

    def absorb(self, counts: Mapping[str, Mapping[str, float]], sign: int) -> None:
        for word, names in counts.items():
            add_counts(self.counts[word], names, sign)
