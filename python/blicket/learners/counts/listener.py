"""How a listener weighs readings: P(reading) ∝ exp Σ weight · cue, with weights learned from its tests of itself.

Each test is one Newton step of online logistic regression, so cues that overlap move together.
"""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from blicket.grammar.graph import Weights
from blicket.inference.parsing import Parse
from blicket.learners.counts.cues import CUES, OF_MEANING, of_meanings, of_readings
from blicket.learners.counts.paradigms import Paradigms

#: The starting weights count as much as so many tests.
FIRMNESS = 50.0


class SavedListener(TypedDict):
    weights: dict[str, float]
    firmness: list[list[float]]


class Listener:
    def __init__(self, saved: SavedListener | None = None) -> None:
        self.weights = np.array([(saved["weights"] if saved else CUES)[name] for name in CUES])
        self.firmness = np.array(saved["firmness"] if saved else np.eye(len(CUES)) * FIRMNESS).reshape(
            len(CUES), len(CUES)
        )

    def dump(self) -> SavedListener:
        return {"weights": dict(zip(CUES, self.weights.tolist(), strict=True)), "firmness": self.firmness.tolist()}

    def weighed(self, parse: Parse, paradigms: Paradigms) -> Parse:
        """What a trusted grammar derives is weighed only as a meaning, so habit cannot outvote syntax."""
        if parse.lexicon is None or not parse.lexicon.featured:
            return parse.scored((of_readings(parse.words, parse.readings, paradigms) @ self.weights).tolist())
        cues = of_meanings(parse.words, [each.canonical for each in parse.readings], paradigms)
        scores = cues[:, : len(OF_MEANING)] @ list(OF_MEANING.values())
        return parse.scored((scores + [each.weight for each in parse.readings]).tolist())

    def correct(self, cues: Weights, right: Sequence[bool]) -> None:
        """Move towards the readings that were right. Where none was, the fault is not the listener's."""
        if any(right) and not all(right):
            scores = cues @ self.weights
            chances, wanted = shares_of(scores), shares_of(np.where(right, scores, -np.inf))
            between = (chances + wanted) / 2
            spread = cues - between @ cues
            self.firmness += (spread.T * between) @ spread
            self.weights += np.linalg.solve(self.firmness, (wanted - chances) @ spread)


def shares_of(scores: Weights) -> Weights:
    odds: Weights = np.exp(scores - scores.max())
    return odds / float(odds.sum())
