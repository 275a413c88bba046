"""Means over seeds, with Student's confidence intervals."""

from collections.abc import Sequence
from functools import cache
from math import pi, sqrt, tan
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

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


@cache
def critical_t(freedom: int) -> float:
    """With t = √ν·tan θ, the density of θ is proportional to cos^(ν-1) θ, which is easy to sum."""
    edges = np.linspace(0, pi / 2, 20_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return sqrt(freedom) * tan(np.interp(CONFIDENCE * mass[-1], mass, edges[1:]))
