"""Means over seeds, with Student's confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

lazy from scipy.special import stdtrit

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    mean: float
    #: Half the width of the interval. One value gives none.
    margin: float | None

    def show(self, digits: int) -> str:
        return f"{self.mean:.{digits}f}" + ("" if self.margin is None else f" ± {self.margin:.{digits}f}")


def estimate(values: Sequence[float]) -> Estimate:
    count = len(values)
    return Estimate(fmean(values), critical_t(count - 1) * stdev(values) / sqrt(count) if count > 1 else None)


def critical_t(freedom: int) -> float:

    return float(stdtrit(freedom, (1 + CONFIDENCE) / 2))
