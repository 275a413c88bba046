"""Words that mean nothing. An entry may stretch over those beside it."""

from functools import lru_cache

import numpy as np

from blicket.grammar.graph import Indices, Weights
from blicket.inference.inside_outside import spans
from blicket.lexicon.words import stretches


@lru_cache(maxsize=128)
def coverage(length: int) -> Weights:
    """A row for each span, with a 1 for each word in it."""
    return np.array([[start <= at < end for at in range(length)] for start, end in spans(length)], dtype=float)


def padding(silences: Weights, following: bool = True) -> Weights:
    """The weight of covering one span (the row) with an entry over another (the column).

    `silences` is the logarithm of each word's weight as meaning nothing.
    """
    outer, inner = _paddings(len(silences), following)
    sums = coverage(len(silences)) @ silences
    matrix = np.zeros((len(sums), len(sums)))
    matrix[outer, inner] = np.exp(sums[outer] - sums[inner])
    return matrix


@lru_cache(maxsize=128)
def _paddings(length: int, following: bool) -> tuple[Indices, Indices]:
    index = {span: number for number, span in enumerate(spans(length))}
    pairs = [(index[outer], index[inner]) for inner in index for outer in stretches(*inner, length, following)]
    outer, inner = np.array(pairs).T
    return outer, inner
