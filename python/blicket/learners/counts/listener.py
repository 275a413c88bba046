"""How a listener weighs readings: P(reading) ∝ exp Σ weight · cue, with weights learned from its tests of itself.

Each test is one step of online logistic regression. The few factors, which overlap, take a Newton step together.
The many marks each take their own, which gets smaller as the mark is met.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from blicket.grammar.graph import Weights
from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.cues import FACTORS, Cues

#: How sure the weights are to begin with, in tests: those of the factors, and those of the marks.
FIRMNESS, MARK_FIRMNESS = TELLING**2, TELLING


class SavedListener(TypedDict):
    weights: dict[str, float]
    firmness: list[list[float]]
    marks: dict[str, tuple[float, float]]


class Listener:
    def __init__(self, saved: SavedListener | None = None) -> None:
        self.weights = np.array([(saved["weights"] if saved else FACTORS)[name] for name in FACTORS])
        self.firmness = np.array(saved["firmness"]) if saved else np.eye(len(FACTORS)) * FIRMNESS
        #: For each mark, its weight and how sure that is.
        self.marks = dict(saved["marks"]) if saved else {}

    def dump(self) -> SavedListener:
        weights = dict(zip(FACTORS, self.weights.tolist(), strict=True))
        return {"weights": weights, "firmness": self.firmness.tolist(), "marks": self.marks}

    def scores(self, cues: Cues) -> Weights:
        marks = self.marks
        found: Weights = cues.factors @ self.weights + [
            sum([marks[each][0] for each in own if each in marks]) for own in cues.marks
        ]
        return found

    def correct(self, cues: Cues, right: Sequence[bool]) -> None:
        """Move towards the readings that were right. Where none was, the fault is not the listener's."""
        if not any(right) or all(right):
            return
        scores = self.scores(cues)
        chances, wanted = shares_of(scores), shares_of(np.where(right, scores, -np.inf))
        between = (chances + wanted) / 2
        spread = cues.factors - between @ cues.factors
        self.firmness += (spread.T * between) @ spread
        self.weights += np.linalg.solve(self.firmness, (wanted - chances) @ spread)
        slopes: dict[str, float] = defaultdict(float)
        for own, slope in zip(cues.marks, (wanted - chances).tolist(), strict=True):
            for each in own if abs(slope) > NOISE**2 else ():
                slopes[each] += slope
        for each, slope in slopes.items():
            if abs(slope) > NOISE:
                weight, firmness = self.marks.get(each, (0.0, MARK_FIRMNESS))
                self.marks[each] = weight + slope / (firmness + slope**2), firmness + slope**2


def shares_of(scores: Weights) -> Weights:
    odds: Weights = np.exp(scores - scores.max())
    return odds / float(odds.sum())
