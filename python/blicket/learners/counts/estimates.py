"""The probabilities of the `counts` learner: equations (3) to (8) of Steedman and Hockenmaier.

The generative model P(D, I, S) is a product over the entries of a derivation:

    P(φ, σ, μ) = P(μ) · P(φ|μ) · P(σ|μ,φ)

Each factor is a relative frequency, smoothed by (3) towards something more general. The functions take
numbers when parsing, and arrays when learning.
"""

from math import prod
from typing import Any

import numpy as np

from blicket.grammar.graph import Graph, Weights
from blicket.learners.counts.marking import MET, Marking, places_of
from blicket.learners.counts.tallies import Tallies
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.lexicon.protocol import Position

#: The α of each context, before `Settings.smoothing` scales it.
ALPHA_MEANING = 100.0
ALPHA_WORDS = 1.0
ALPHA_CATEGORY = 1.0
ALPHA_TYPE = 5.0
ALPHA_POSITION = 4.0
#: There is no end to meanings, or to the ways to say one, so their α grows by this with each use.
OPENNESS = 0.3
#: A word or constant that was never heard is taken to be one of so many.
VOCABULARY = 1000

POSITIONS = [Position(first, last) for first in (False, True) for last in (False, True)]


def smoothed(count: Any, total: Any, prior: Any, alpha: float) -> Any:
    """Equation (3): λ·count/total + (1 − λ)·prior, with λ = total / (total + α)."""
    return (count + alpha * prior) / (total + alpha)


class Estimates:
    def __init__(self, tallies: Tallies, marking: Marking, settings: Settings) -> None:
        self.tallies, self.marking = tallies, marking
        self.settings = settings

    def word(self, word: str) -> float:
        """P(w), whatever it means."""
        return (self.tallies.words.get(word, 0.0) + 1) / (self.tallies.all_words + VOCABULARY)

    def constant(self, name: str) -> float:
        return (self.tallies.constants.get(name, 0.0) + 1) / (self.tallies.all_constants + VOCABULARY)

    def constants(self, lexeme: Lexeme) -> float:
        """The chance of drawing the constants of μ one by one."""
        return prod([self.constant(name) for name in lexeme.constants])

    def meaning(self, lexeme: Lexeme) -> float:
        count, total = self.tallies.lexemes.get(lexeme, 0.0), self.tallies.results.get(lexeme.result, 0.0)
        return float(self.meaning_given_result(count, total, self.constants(lexeme)))

    def meaning_given_result(self, count: Any, total: Any, chance: Any) -> Any:
        """P(μ), among the meanings that yield the same type, smoothed towards the chance of its constants."""
        return smoothed(count, total, chance, (ALPHA_MEANING + OPENNESS * total) * self.settings.smoothing)

    def words_given_meaning(self, count: Any, total: Any, prior: Any) -> Any:
        """P(φ|μ), equation (8) before it drops P(φ). The counts are f(φ,μ) and f(μ)."""
        return smoothed(count, total, prior, (ALPHA_WORDS + OPENNESS * total) * self.settings.smoothing)

    def category_given_type(self, count: Any, total: Any, prior: Any) -> Any:
        """P(σ|τ), equation (7), smoothed towards the universal grammar. The counts are f(σ,τ) and f(τ)."""
        return smoothed(count, total, prior, ALPHA_TYPE * self.settings.smoothing)

    def category_given_entry(self, count: Any, total: Any, given_type: Any) -> Any:
        """P(σ|μ,φ), which backs off to P(σ|τ) as in equation (5). The counts are f(φ,σ,μ) and f(φ,μ)."""
        return smoothed(count, total, given_type, ALPHA_CATEGORY * self.settings.smoothing)

    def emptiness(self, word: str) -> float:
        """The share of a word's uses in which it means nothing."""
        return float(
            smoothed(self.tallies.empty.get(word, 0.0), self.tallies.words.get(word, 0.0), self.settings.empty, 1)
        )

    def markers(self, words: Words, graph: Graph, chances: Weights) -> Weights:
        """For each word and each of a graph's markers, the odds of that marker against none, over P(word).

        A place has one marker or none, and a word keeps to its side of the phrase.
        """
        marking, own = (
            self.marking,
            list(zip(places_of(graph), [graph.templates[at] for at in graph.markers], strict=True)),
        )
        met = np.array([marking.counts.get((place, MET), 0.0) for place, _ in own])
        unmarked = np.maximum(met - [marking.marked.get(place, 0.0) for place, _ in own], 0)
        alpha = ALPHA_WORDS + OPENNESS * met
        odds = np.tile(alpha * self.settings.empty / 2, (len(words), 1))
        for row, word, chance in zip(odds, words, chances, strict=True):
            if total := marking.words.get(word):
                counts = np.array([marking.counts.get((place, (word, each)), 0.0) for place, each in own])
                sides = np.array([marking.sides.get((word, each), 0.0) for _, each in own])
                row[:] = (counts / chance + alpha * self.settings.empty) * smoothed(sides, total, 1 / 2, 1)
        found: Weights = odds / (unmarked + alpha)
        return found

    def position(self, template: Template, position: Position) -> float:
        """P(position | σ), relative to an even chance."""
        counts = self.tallies.positions
        total = sum(counts.get((template, each), 0.0) for each in POSITIONS)
        return float(
            smoothed(counts.get((template, position), 0.0), total, 1 / len(POSITIONS), ALPHA_POSITION) * len(POSITIONS)
        )
