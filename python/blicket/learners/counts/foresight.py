"""What the words of an utterance foretell of its meaning, before any syntax: which constants, and what fills what.

There is one logistic regression for each of those, over words, pairs of neighbours and beginnings of words.
It needs the utterances in a random order, and more than once, so only a run of several passes has it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

import numpy as np

from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.links import FILLS, Link
from blicket.lexicon.entries import Words

#: The most signs and outcomes that are kept, the commonest first; and the letters in the beginning of a word.
SIGNS, OUTCOMES, BEGINNING = 10_000, 1000, 5
#: The size of the first steps, which then shrink as in AdaGrad.
RATE = 0.5

#: For each sign, what it adds to the log odds of each outcome.
Foresight = dict[str, dict[str, float]]


def signs_of(signs: Words) -> list[str]:
    """Some words and pairs, with the beginnings of the words, and a sign that is always there."""
    beginnings = (f"{each[:BEGINNING]}…" for each in signs if each[BEGINNING:] and " " not in each)
    return list(dict.fromkeys(["", *signs, *beginnings]))


def outcomes_of(sorts: Iterable[str], links: Iterable[Link]) -> list[str]:
    return list(dict.fromkeys([*sorts, *(" ".join(link) for link in links if link[0] == FILLS)]))


def foresee(foresight: Foresight, words: Words, outcomes: Sequence[Sequence[str]]) -> list[float]:
    """For each of some meanings, how much the words raise the log odds of its outcomes."""
    rows = [foresight[each] for each in signs_of(words) if each in foresight]
    odds = {each: sum([row.get(each, 0.0) for row in rows]) for each in {each for own in outcomes for each in own}}
    return [sum(map(odds.__getitem__, own)) for own in outcomes]


def fitted(heard: Sequence[tuple[Words, Sequence[str]]]) -> Foresight:
    """From the words and pairs of some utterances, each with the outcomes of its meaning."""
    heard_signs = [signs_of(words) for words, _ in heard]
    signs, outcomes = _numbered(heard_signs, SIGNS), _numbered((own for _, own in heard), OUTCOMES)
    rows = [
        ([signs[each] for each in before if each in signs], [outcomes[each] for each in own if each in outcomes])
        for before, (_, own) in zip(heard_signs, heard, strict=True)
    ]
    usual = np.bincount([each for _, own in rows for each in own], minlength=len(outcomes)) / (len(rows) + 1)
    weights = np.zeros((len(signs), len(outcomes)), dtype=np.float32)
    squares, odds = weights + RATE, np.log(usual / (1 - usual))
    for turn in range(round(TELLING)):
        for before, own in Random(turn).sample(rows, len(rows)):
            slopes = -1 / (1 + np.exp(-odds - weights[before].sum(axis=0)))
            slopes[own] += 1
            squares[before] += slopes**2
            weights[before] += RATE * slopes / np.sqrt(squares[before])
    names = list(outcomes)
    return {
        sign: {names[at]: round(float(row[at]), 2) for at in np.flatnonzero(abs(row) > NOISE)}
        for sign, row in zip(signs, weights, strict=True)
    }


def _numbered(lists: Iterable[Iterable[str]], most: int) -> Mapping[str, int]:
    """Those that came more than once."""
    counts = Counter(each for own in lists for each in own).most_common(most)
    return {each: number for number, (each, count) in enumerate(counts) if count > 1}
