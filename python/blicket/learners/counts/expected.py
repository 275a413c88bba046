"""Equations (1) and (2): the model of `estimates.py`, summed over all the derivations of one observation.

Every weight here is divided by the chance of its words and of its constants, drawn one by one. All
derivations of a hypothesis share those factors, so the expectations are unchanged and nothing underflows.
"""

from math import log
from typing import NamedTuple

import numpy as np

from blicket.grammar.graph import Weights
from blicket.inference.inside_outside import Expectation, expectation, spans, wordless_total
from blicket.learners.counts.assumptions import NOISE
from blicket.learners.counts.claims import Claims, log_rights
from blicket.learners.counts.estimates import Estimates, smoothed
from blicket.learners.counts.padding import coverage, padding
from blicket.learners.hypotheses import Hypothesis
from blicket.lexicon.entries import Words
from blicket.lexicon.protocol import Position


class Explanation(NamedTuple):
    hypothesis: Hypothesis
    #: P(I)·P(S|I), relative to the chance of the words alone.
    weight: float
    #: Given the hypothesis, the expected uses of each option over each span, and the probability of each goal.
    uses: Weights
    goals: Weights
    #: The hypothesis's constants, and each word's association with each.
    names: list[str]
    lifts: Weights
    #: The expected count of each step.
    steps: Weights
    #: For each constant, the best claim that a word has on it.
    claimed: Weights


class _Weighed(NamedTuple):
    #: P(φ,σ,μ) for each span and option.
    entries: Weights
    #: Its factors P(μ) for each piece, and P(σ|τ) for each option; and the odds of each marker, whatever its word.
    meanings: Weights
    given_type: Weights
    markers: Weights


class Hearing:
    """One utterance, as the counts so far make it out."""

    def __init__(self, words: Words, estimates: Estimates, claims: Claims) -> None:
        self.words, self.estimates, self.claims = words, estimates, claims
        self.phrases = [words[start:end] for start, end in spans(len(words))]
        grammar, settings = estimates.grammar, estimates.settings
        self._paper = settings.preset == "paper"
        self.coverage = coverage(len(words))
        self._chances = np.array([estimates.word(word) for word in words])
        self._widths = widths = self.coverage.sum(axis=1, keepdims=True)
        self._scale = np.exp(self.coverage @ -np.log(self._chances))[:, None]
        self._too_long = (widths[:, 0] > grammar.words_per_entry) if len(words) > grammar.words_per_entry else None
        entries = estimates.tallies.entries
        self._known = [(span, senses) for span, phrase in enumerate(self.phrases) if (senses := entries.get(phrase))]
        padded = grammar.empty_words and settings.empty and not self._paper
        self._silences = np.log([estimates.emptiness(word) for word in words]) if padded else None

    def explain(self, hypothesis: Hypothesis) -> Explanation:
        """What is to be counted. Two preferences guide that, and keep early mistakes from feeding on themselves.

        One is for giving each constant to a word that claims it, and against leaving such a word idle. The other is
        against known phrases: each word after the first is discounted, and again if it could have its own constant.
        A hypothesis without rivals is taken as given, so its weight is only some positive number.
        """
        pieces = hypothesis.pieces
        lifts = self.estimates.associations.lifts(pieces.names, self.words, self._chances)
        claims = self.claims.chances(pieces.names, self.words)
        divisions = np.minimum(self._widths, np.maximum(pieces.counts.sum(axis=1), 1))
        weighed = self._weigh(hypothesis, lifts, self.estimates.settings.multiword ** (self._widths + divisions - 2))
        weights = weighed.entries
        if not self._paper:
            weights *= np.exp(log_rights(claims, self.coverage) @ pieces.counts.T).take(pieces.graph.option_piece, 1)
        idle = 1 + NOISE - claims.max(axis=0, initial=0)
        weights[: len(self.words), pieces.graph.markers] *= idle[:, None]
        found = self._summed(hypothesis, weights, np.log(idle))
        uses = weights * found.outside
        weight = hypothesis.prior * found.total
        if weight and hypothesis.prior < 1:
            weight /= self._wordless(hypothesis, weighed)
        return Explanation(hypothesis, weight, uses, found.goals, pieces.names, lifts, found.steps, claims.max(axis=1))

    def log_likelihood(self, hypotheses: list[Hypothesis]) -> float:
        """log Σ P(I)·P(S|I). If no candidate is the meaning, the words come by chance, and each may be the last."""
        total, missing = 0.0, max(self.estimates.settings.missing, np.finfo(float).tiny)
        for each in hypotheses:
            weighed = self._weigh(each, self.estimates.lifts(each.pieces.names, self.words))
            if joint := self._summed(each, weighed.entries).total:
                total += each.prior * joint / self._wordless(each, weighed)
        return log((total + missing / 2 ** len(self.words)) / (1 + missing)) + float(np.log(self._chances).sum())

    def as_heard(self, hypothesis: Hypothesis) -> float:
        """P(I,S) with the position of each entry, as a parser weighs it. It is relative to the chance of the words."""
        graph, estimates, pieces = hypothesis.graph, self.estimates, hypothesis.pieces
        weights = self._weigh(hypothesis, estimates.lifts(pieces.names, self.words)).entries
        weights *= np.exp(pieces.counts @ self._log_chances(hypothesis))[graph.option_piece]
        for row, (start, end) in zip(weights, spans(len(self.words)), strict=True):
            row *= [estimates.position(each, Position(start == 0, end == len(self.words))) for each in graph.templates]
        return self._summed(hypothesis, weights).total

    def _weigh(self, hypothesis: Hypothesis, lifts: Weights, discount: Weights | float = 1.0) -> _Weighed:
        graph, tallies, estimates = hypothesis.graph, self.estimates.tallies, self.estimates
        pieces, lexemes = hypothesis.pieces, hypothesis.lexemes
        totals, types, results = np.array(
            [
                [tallies.lexemes.get(each, 0.0) for each in lexemes],
                [tallies.types.get(each.type, 0.0) for each in lexemes],
                [tallies.results.get(each.result, 0.0) for each in lexemes],
            ]
        )
        chance = np.exp(pieces.counts @ np.log([estimates.constant(name) for name in pieces.names]))
        joined = not estimates.grammar.conjunctions.isdisjoint(pieces.names)
        divisor = np.exp(pieces.counts @ self._log_chances(hypothesis)) if joined else chance
        meanings = estimates.meaning_given_result(totals, results, chance) / divisor
        counts = np.array([tallies.templates.get(template, 0.0) for template in graph.templates])
        given_type = estimates.category_given_type(counts, types[graph.option_piece], graph.prior)
        pairs, triples = self._counts(hypothesis)
        new = estimates.new_wordings(pieces.shares @ lifts, self.coverage)
        lexical = estimates.words_given_meaning(pairs * self._scale * discount, totals, new) * meanings
        if graph.holophrases:
            lexical[:-1, graph.holophrases] = 0
        if self._too_long is not None:
            lexical[self._too_long] = 0
        category = estimates.category_given_entry(triples, pairs.take(graph.option_piece, axis=1), given_type)
        weights, markers = lexical.take(graph.option_piece, axis=1) * category, np.zeros(len(graph.markers))
        weights[:, graph.markers] = 0
        if graph.markers and not self._paper:
            weights[: len(self.words), graph.markers], markers = estimates.markers(self.words, graph, self._chances)
        return _Weighed(weights, meanings, given_type, markers)

    def _log_chances(self, hypothesis: Hypothesis) -> list[float]:
        """What each constant is divided by. A conjunction may be in a category instead, so none is divided out."""
        joins = self.estimates.grammar.conjunctions
        return [log(self.estimates.constant(name)) * (name not in joins) for name in hypothesis.pieces.names]

    def _summed(self, hypothesis: Hypothesis, weights: Weights, silence: Weights | float = 0.0) -> Expectation:
        roots = self.estimates.roots(hypothesis.graph.goal_categories)
        if self._silences is None or len(self.words) == 1:
            return expectation(hypothesis.graph, weights, roots, len(self.words))
        padded = padding(self._silences + silence, self.estimates.grammar.empty_words_follow)
        found = expectation(hypothesis.graph, padded @ weights, roots, len(self.words))
        return found._replace(outside=padded.T @ found.outside)

    def _wordless(self, hypothesis: Hypothesis, weighed: _Weighed) -> float:
        """P(I): the same derivations, with any words. P(σ|μ) is counted over all the words of μ together."""
        graph, estimates, tallies = hypothesis.graph, self.estimates, self.estimates.tallies
        lexemes = [hypothesis.lexemes[piece] for piece in graph.option_piece.tolist()]
        counts = np.array([tallies.frames.get(each, 0.0) for each in zip(lexemes, graph.templates, strict=True)])
        totals = np.array([tallies.lexemes.get(each, 0.0) for each in lexemes])
        weights = (
            estimates.words_given_meaning(counts, totals, weighed.given_type) * weighed.meanings[graph.option_piece]
        )
        weights[graph.markers] = weighed.markers
        if self._silences is not None:  # Each entry may have any number of empty words beside it.
            weights /= 1 - min(smoothed(tallies.all_empty, tallies.all_words, estimates.settings.empty, 1), 1 - NOISE)
        return wordless_total(graph, weights, estimates.roots(graph.goal_categories))

    def _counts(self, hypothesis: Hypothesis) -> tuple[Weights, Weights]:
        """f(φ,μ) for each span and piece, and f(φ,σ,μ) for each span and option."""
        graph = hypothesis.graph
        pairs = np.zeros((len(self.phrases), len(graph.pieces)))
        triples = np.zeros((len(self.phrases), len(graph.templates)))
        places = hypothesis.pieces.places
        for span, senses in self._known:
            for lexeme in places.keys() & senses.keys():
                uses = senses[lexeme]
                for piece in places[lexeme]:
                    pairs[span, piece], options = sum(uses.values()), graph.piece_options[piece]
                    for template in uses.keys() & options.keys():
                        triples[span, options[template]] = uses[template]
        return pairs, triples
