"""Statistics that tell an effect from what a learner without it would show."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf, sqrt
from statistics import NormalDist, fmean

from blicket.experiments.findings import FEWEST


def wait_and_rise(curve: Mapping[float, float]) -> tuple[float, float]:
    """How long a curve stays below 0.2, and how long it then takes to pass 0.8.

    At a steady rate, however fast, the rise is three times the wait. Sparse points can only lengthen the rise.
    """
    low, high = (min((x for x, value in curve.items() if value >= level), default=inf) for level in (0.2, 0.8))
    wait = max((x for x in curve if x < low), default=0.0)
    return wait, high - wait


def steady_chance(runs: Sequence[Sequence[int]], vocabulary: int, length: int) -> float | None:
    """The chance that a steady learner learns its words so late, by Laplace's test for a trend. None if they are few.

    A run lists the observations, of `length`, at which words were learned. Words learned together count once.
    It is cut off when half the vocabulary is known, since every learner slows as it runs out of words.
    """
    ends = [sorted(times)[vocabulary // 2] if len(times) > vocabulary // 2 else length + 1 for times in runs]
    shares = [time / end for times, end in zip(runs, ends, strict=True) for time in set(times) if time < end]
    enough = len(shares) >= FEWEST * len(runs)
    return NormalDist().cdf((0.5 - fmean(shares)) * sqrt(12 * len(shares))) if enough else None


def matched(ones: Iterable[tuple[float, float]], others: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """From two groups of (time, score), the scores of pairs, one from each group, that are neighbours in time."""
    rest, pairs = sorted([(*each, 0) for each in ones] + [(*each, 1) for each in others], key=lambda each: each[0]), []
    while len(rest) > 1:
        _, score, group = rest.pop()
        if group != rest[-1][2]:
            pairs.append((rest.pop()[1], score) if group else (score, rest.pop()[1]))
    return pairs
