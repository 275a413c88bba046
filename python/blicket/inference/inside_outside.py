"""Sums over all derivations of a string of words in a learning graph, without listing any."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blicket.errors import ObservationError
from blicket.grammar.graph import Graph, Indices, Weights

#: The most steps of a graph, times the square of the number of words. Each takes about 40 bytes.
MAX_CELLS = 10_000_000


class Expectation(NamedTuple):
    #: The summed weight of all derivations: P(I, S), up to the scale of the weights.
    total: float
    #: The outside weight of each option over each span, over the total. Times its weight, it is its expected count.
    outside: Weights
    #: The probability of each goal.
    goals: Weights
    #: The expected count of each step.
    steps: Weights


@lru_cache(maxsize=128)
def spans(length: int) -> tuple[tuple[int, int], ...]:
    """The start and end of every substring, shortest first. Arrays over spans are in this order."""
    return tuple((start, start + width) for width in range(1, length + 1) for start in range(length - width + 1))


def expectation(graph: Graph, weights: Weights, goals: Weights, length: int) -> Expectation:
    """Equation (2) for all derivations at once. `weights` has a row for each span, and a column for each option."""
    size, goals = graph.size, goals * graph.goal_weights
    if length**2 * max(len(graph.left), len(graph.templates)) > MAX_CELLS:
        raise ObservationError("too large", f"the meaning has too many derivations for {length} words")
    inside = _add_up(weights.take(graph.leaf_option, axis=1), graph.leaf_node, size)
    # The inside weight of each step's left part, by width and start, and of its right part, by width and end.
    lefts, rights = np.empty((2, length, length + 1, len(graph.left)))
    rows, joined = [slice(0, 0)], {}
    for width in range(1, length + 1):
        count = length - width + 1
        rows.append(slice(rows[-1].stop, rows[-1].stop + count))
        layer = inside[rows[width]]
        if width > 1:
            joined[width] = np.einsum("wse,wse->se", lefts[1:width, :count], rights[width - 1 : 0 : -1, width:])
            layer += _add_up(joined[width], graph.parent, size)
        if width < length:
            np.multiply(layer.take(graph.left, axis=1), graph.weight, out=lefts[width, :count])
            layer.take(graph.right, axis=1, out=rights[width, width:], mode="clip")
    reached = inside[-1, graph.goals] * goals
    total = float(reached.sum())
    if not total > 0:
        return Expectation(0.0, np.zeros_like(weights), reached, np.zeros(len(graph.left)))

    outside, steps = np.zeros(inside.shape), np.zeros(len(graph.left))
    outside[-1] = np.bincount(graph.goals, goals / total, size)
    to_lefts, to_rights = np.zeros((2, *lefts.shape))
    for width in range(length, 0, -1):
        count = length - width + 1
        layer = outside[rows[width]]
        if width < length:
            layer += _add_up(to_lefts[width, :count] * graph.weight, graph.left, size)
            layer += _add_up(to_rights[width, width:], graph.right, size)
        if width > 1:
            above = layer.take(graph.parent, axis=1)
            steps += np.einsum("se,se->e", above, joined[width])
            to_lefts[1:width, :count] += above * rights[width - 1 : 0 : -1, width:]
            to_rights[width - 1 : 0 : -1, width:] += above * lefts[1:width, :count]
    options = _add_up(outside.take(graph.leaf_node, axis=1), graph.leaf_option, weights.shape[1])
    return Expectation(total, options, reached / total, steps)


def wordless_total(graph: Graph, weights: Weights, goals: Weights) -> float:
    """The summed weight of all derivations, whatever their words: P(I). `weights` has one for each option."""
    inside = leaves = np.bincount(graph.leaf_node, weights[graph.leaf_option], graph.size)
    for _ in range(graph.depth):
        inside = leaves + np.bincount(graph.parent, inside[graph.left] * inside[graph.right] * graph.weight, graph.size)
    return float(inside[graph.goals] @ (goals * graph.goal_weights))


def _add_up(values: Weights, targets: Indices, size: int) -> Weights:
    """In each row, add every column to the column that `targets` names for it."""
    count = len(values)
    if count > 1:
        targets = (_offsets(count, size) + targets).ravel()
    return np.bincount(targets, values.ravel(), count * size).astype(np.float64, copy=False).reshape(count, size)


@lru_cache(maxsize=1 << 14)
def _offsets(count: int, size: int) -> Indices:
    return np.arange(count)[:, None] * size
