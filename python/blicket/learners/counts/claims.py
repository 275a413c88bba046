"""Which word gives each constant away: its causal power (Cheng, 1997), (P(c|w) − P(c)) / (1 − P(c)).

So "dogs" claims `plural` and "the" does not, though both are heard with it: "the" is as often heard without it.
A claim rests on plain co-occurrence, so no early mistake can feed on itself here.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from blicket.grammar.graph import Weights
from blicket.learners.counts.assumptions import NOISE, STRICTNESS
from blicket.learners.counts.tallies import add_counts, quantised
from blicket.lexicon.entries import Words
from blicket.logic.names import LEMMA, LemmaMarks, lemma_in
from blicket.logic.terms import Apply, Lambda, Term, constants

#: A word that is in every utterance, and a constant that is in every meaning.
ANY = ""
#: A meaning with more constants than this is cut into parts, whatever its words claim.
MOST_UNCUT = 12
#: The kinds of feature: what a constant has before its lemma, and after it; and a λ in front of the meaning.
BEFORE, AFTER, ABSTRACTION = ("before a lemma", "after a lemma", "abstraction")


def log_rights(claims: Weights, coverage: Weights) -> Weights:
    """For each span and constant, the log of the factor for an entry that has both.

    It is 1 where a word of the span has the best claim, or where no word has a good one.
    """
    best = claims.max(axis=1, keepdims=True)
    rights = np.minimum(claims / np.maximum(best, NOISE) + 1 - best, 1)
    found: Weights = STRICTNESS * np.log((coverage[:, None, :] * rights).max(axis=2) + NOISE)
    return found


def claimed_in(names: Sequence[str], words: Words, share: float) -> dict[str, dict[str, float]]:
    """The counts of one meaning, which has some `share` of its observation."""
    return dict.fromkeys((ANY, *words), dict.fromkeys((ANY, *names), quantised(share)))


def features_of(meaning: Term, marks: LemmaMarks) -> dict[str, str]:
    """What a meaning has besides its lemmas, each with its kind."""
    found = {LEMMA: ABSTRACTION} if isinstance(meaning, Lambda) else {}
    for before, _, after in (lemma_in(name, marks)[1].partition(LEMMA) for name in constants(meaning)):
        found |= ({before + LEMMA: BEFORE} if before else {}) | ({LEMMA + after: AFTER} if after else {})
    return found


class Claims:
    def __init__(self) -> None:
        #: For each word, how often each constant was in the meaning.
        self.counts: dict[str, dict[str, float]] = defaultdict(dict)

    def chances(self, names: Sequence[str], words: Words) -> Weights:
        """The claim of each word, with a row for each constant."""
        rows = [self.counts.get(word, {}) for word in (ANY, *words)]
        counts = np.array([row.get(name, 0.0) for name in (ANY, *names) for row in rows]).reshape(-1, len(rows))
        heard, usual = counts[0, 1:], counts[1:, :1] / (counts[0, 0] + 1)
        claims: Weights = np.maximum(counts[1:, 1:] - heard * usual, 0) / (heard + 1) / (1 - usual)
        return claims

    def ties(self, words: Words, window: int, meaning: Term) -> frozenset[str]:
        """The constants that are claimed by the word that claims the outermost one, as "which" claims a question."""
        if not isinstance(meaning, Apply) or not isinstance(meaning.head, str):
            return frozenset()
        if not 0 < window < len(names := constants(meaning)) <= MOST_UNCUT:
            return frozenset()
        claims = self.chances(names, words)
        word = claims[0].argmax()
        own = (claims[:, word] > 1 / 2) & (claims.argmax(axis=1) == word)
        return frozenset(compress(names, own & own[0])) - {meaning.head}

    def absorb(self, counts: Mapping[str, Mapping[str, float]], sign: float) -> None:
        for word, names in counts.items():
            add_counts(self.counts[word], names, sign)
