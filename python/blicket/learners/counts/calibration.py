"""The chance that a sentence's readings include the right one, fitted to what the learner has itself predicted.

Now and then it parses an utterance before learning from it. It notes its *doubts* about the best reading, and whether
that was among the candidates. With a weight w for each doubt d, and a ceiling for the errors that nothing foretells,

    confidence = ceiling / (1 + (Σ w·d)³)
"""

from functools import cached_property
from math import fsum, isqrt, log
from typing import NamedTuple

import numpy as np

from blicket.grammar.graph import Weights
from blicket.inference.parsing import Parse
from blicket.learners.counts.assumptions import NOISE, OPENNESS, STRICTNESS
from blicket.learners.counts.cues import OF_HABIT
from blicket.learners.counts.estimates import Estimates
from blicket.logic.terms import constants

#: Of n new utterances, it tests itself on √(TESTS · n), and it keeps the last so many results.
TESTS, KEPT = 9, 400
#: The rounds of Fisher scoring.
ROUNDS = 30


class Doubts(NamedTuple):
    #: 1 if a word was guessed or split.
    guessed: float = 0.0
    #: How far the words go with none of the constants.
    unrelated: float = 0.0
    #: The number of links that were never heard.
    unheard: float = 0.0
    #: How far chance explains the words better than the derivation does.
    unlikely: float = 0.0


class Test(NamedTuple):
    right: bool
    #: That of the best reading, among the readings.
    share: float
    doubts: Doubts


def doubts_of(parse: Parse, estimates: Estimates) -> Doubts:
    words, best = parse.words, parse.readings[0].summed[0]
    meaning = parse.readings[0].canonical
    links = estimates.links_of(meaning, words)
    lifts = estimates.lifts(constants(meaning), words).max(axis=0, initial=OPENNESS)
    return Doubts(
        guessed=float(bool(parse.guesses or parse.splits)),
        unrelated=float(np.log1p(1 / lifts).sum()),
        unheard=fsum(link not in estimates.links.counts and link[0] not in OF_HABIT for link in links),
        unlikely=float(np.logaddexp(0, sum(log(estimates.word(word)) for word in words) - best.score)),
    )


class Calibration:
    def __init__(self) -> None:
        self.tests: list[Test] = []
        self.chances = 0

    def turn(self) -> tuple[bool, bool]:
        """Whether the next new utterance is among the √(TESTS · n), and whether it is among a sparser √n."""
        self.chances += 1
        dense, sparse = (isqrt(each * self.chances) > isqrt(each * (self.chances - 1)) for each in (TESTS, 1))
        return dense, sparse

    def add(self, test: Test) -> None:
        self.tests = [*self.tests, test][-KEPT:]
        self.__dict__.pop("weights", None)

    @property
    def lately(self) -> float:
        """The share of the later half of the tests that were right, with a slip allowed for."""
        later = self.tests[len(self.tests) // 2 :]
        return sum(each.right for each in later) / (len(later) + NOISE)

    def confidence(self, doubts: Doubts) -> float:
        return float(_confidence(self.weights, np.array(doubts))[0])

    @cached_property
    def weights(self) -> Weights:
        """The likeliest: −log ceiling, and then those of the doubts. Their logarithms have normal priors."""
        right, shares = np.array([each[:2] for each in self.tests]).reshape(-1, 2).T
        doubts = np.array([each.doubts for each in self.tests]).reshape(-1, len(Doubts._fields))
        prior = logs = np.log([NOISE**2, *[OPENNESS] * len(Doubts._fields)])
        for _ in range(ROUNDS):
            weights = np.exp(logs)
            confidence, risks = _confidence(weights, doubts)
            chances = shares * confidence
            # The derivatives of log P(right), by the logarithm of each weight.
            rates = STRICTNESS * risks ** (STRICTNESS - 1) / (1 + risks**STRICTNESS)
            slopes = -np.column_stack([np.ones(len(risks)), doubts * rates[:, None]]) * weights
            information = (slopes.T * chances / (1 - chances)) @ slopes + np.eye(len(prior))
            gradient = slopes.T @ ((right - chances) / (1 - chances)) - (logs - prior)
            logs = logs + np.tanh(np.linalg.solve(information, gradient)) / 2
        found: Weights = np.exp(logs)
        return found


def _confidence(weights: Weights, doubts: Weights) -> tuple[Weights, Weights]:
    risks = doubts @ weights[1:]
    return np.exp(-weights[0]) / (1 + risks**STRICTNESS), risks
