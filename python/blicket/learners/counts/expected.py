"""Equations (1) and (2): how often one observation is expected to have used each entry.

Every weight here is divided by the chance of its words and of its constants, drawn one by one. All
derivations of a hypothesis share those factors, so the expectations are unchanged and nothing underflows.
"""

from typing import NamedTuple

import numpy as np

from blicket.grammar.declarations import Declarations
from blicket.grammar.graph import Weights
from blicket.inference.inside_outside import expectation, spans, wordless_total
from blicket.learners.counts.associations import Associations
from blicket.learners.counts.claims import Claims, log_rights
from blicket.learners.counts.estimates import Estimates
from blicket.learners.counts.padding import coverage, padding
from blicket.learners.hypotheses import Hypothesis
from blicket.lexicon.entries import Words

#: Added to a word's association with a piece, so that nothing is ruled out.
UNASSOCIATED = 0.01
#: A known entry is discounted by this for each word after its first. Any frequent phrase would otherwise
#: become one entry, and keep its words from being learned.
COHESION = 0.2
#: And by this for each further word that could have a constant of its own. An idiom has just one.
DIVISIBLE = 0.1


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
    #: Each word's claim on each.
    claims: Weights
    #: The expected count of each step.
    steps: Weights


class Hearing:
    """One utterance, as the counts so far make it out."""

    def __init__(
        self, words: Words, estimates: Estimates, associations: Associations, claims: Claims, grammar: Declarations
    ):
        self.words, self.estimates, self.associations, self.claims = words, estimates, associations, claims
        self.phrases = [words[start:end] for start, end in spans(len(words))]
        self._grammar, settings = grammar, estimates.settings
        self._paper = settings.preset == "paper"
        self.coverage = coverage(len(words))
        self._chances = np.array([estimates.word(word) for word in words])
        self._widths = widths = self.coverage.sum(axis=1, keepdims=True)
        self._scale = np.exp(self.coverage @ -np.log(self._chances))[:, None] * COHESION ** (widths - 1)
        self._length_prior = settings.multiword ** (widths - 1)
        self._too_long = (widths[:, 0] > grammar.words_per_entry) if len(words) > grammar.words_per_entry else None
        entries = estimates.tallies.entries
        self._known = [(span, senses) for span, phrase in enumerate(self.phrases) if (senses := entries.get(phrase))]
        self._padding = None
        if grammar.empty_words and settings.empty and not self._paper and len(words) > 1:
            self._padding = padding(np.log([estimates.emptiness(word) for word in words]), grammar.empty_words_follow)

    def explain(self, hypothesis: Hypothesis) -> Explanation:
        """A hypothesis without rivals is taken as given, so its weight is only some positive number."""
        graph, tallies, estimates = hypothesis.graph, self.estimates.tallies, self.estimates
        pieces, lexemes, joins = hypothesis.pieces, hypothesis.lexemes, self._grammar.conjunctions
        totals, types, results = np.array(
            [
                [tallies.lexemes.get(each, 0.0) for each in lexemes],
                [tallies.types.get(each.type, 0.0) for each in lexemes],
                [tallies.results.get(each.result, 0.0) for each in lexemes],
            ]
        )
        chances = np.log([estimates.constant(name) for name in pieces.names])
        chance = np.exp(pieces.counts @ chances)
        meanings = estimates.meaning_given_result(totals, results, chance) / chance
        if not joins.isdisjoint(pieces.names):  # A join may be in a category instead, so none is divided out.
            meanings *= np.exp(pieces.counts @ (chances * [name in joins for name in pieces.names]))
        counts = np.array([tallies.templates.get(template, 0.0) for template in graph.templates])
        given_type = estimates.category_given_type(counts, types[graph.option_piece], graph.prior)

        names, lifts, prior = self._new_entries(hypothesis)
        claims = self.claims.chances(names, self.words)
        pairs, triples = self._counts(hypothesis)
        divisible = DIVISIBLE ** (np.minimum(self._widths, np.maximum(pieces.counts.sum(axis=1), 1)) - 1)
        lexical = estimates.words_given_meaning(pairs * self._scale * divisible, totals, prior) * meanings
        if not self._paper:
            lexical *= np.exp(log_rights(claims, self.coverage) @ pieces.counts.T)
        if graph.holophrases:
            lexical[:-1, graph.holophrases] = 0
        if self._too_long is not None:
            lexical[self._too_long] = 0
        category = estimates.category_given_entry(triples, pairs.take(graph.option_piece, axis=1), given_type)
        weights = lexical.take(graph.option_piece, axis=1) * category
        weights[:, graph.markers] = 0
        if graph.markers and not self._paper:
            weights[: len(self.words), graph.markers] = estimates.markers(self.words, graph, self._chances)

        goals = np.array([tallies.roots.get(category, 0.0) + 1 for category in graph.goal_categories])
        padded = self._padding
        found = expectation(graph, weights if padded is None else padded @ weights, goals, len(self.words))
        uses = weights * (found.outside if padded is None else padded.T @ found.outside)
        weight = hypothesis.prior * found.total
        if weight and hypothesis.prior < 1:
            wordless = meanings[graph.option_piece] * given_type
            wordless[graph.markers] = 0
            weight /= wordless_total(graph, wordless, goals)
        return Explanation(hypothesis, weight, uses, found.goals, names, lifts, claims, found.steps)

    def _new_entries(self, hypothesis: Hypothesis) -> tuple[list[str], Weights, Weights]:
        """The prior of P(φ|μ) for each span and piece: each word of φ goes with some constant of μ."""
        names = hypothesis.pieces.names
        lifts = self.associations.lifts(names, self.words, self._chances)
        prior = np.exp(self.coverage @ np.log(hypothesis.pieces.shares @ lifts + UNASSOCIATED).T) * self._length_prior
        return names, lifts, prior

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
