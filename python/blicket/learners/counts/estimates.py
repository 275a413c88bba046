"""The model of the `counts` learner: equations (3) to (8) of Steedman and Hockenmaier.

A speaker picks a root category, and then an entry for each piece of the meaning:

    P(words, meaning) = Σ over derivations  P(root) · ∏ P(μ) · P(φ|μ) · P(σ|μ,φ)

Each factor is a relative frequency, smoothed by (3) towards something more general. A marker, or a word that means
nothing, has one factor of its own. Learning, `score`, `say` and the running likelihood use just this product.

A parser multiplies it by the position of each entry. `listener.py` then weighs the readings that it finds.

The equations take numbers in parsing, arrays in learning, and symbols in `why --exact`.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from math import prod
from typing import Any

import numpy as np

from blicket.grammar.declarations import Declarations
from blicket.grammar.graph import Graph, Weights
from blicket.grammar.signature import Signature
from blicket.learners.counts.associations import Associations
from blicket.learners.counts.assumptions import NOISE, OPENNESS, TELLING, VOCABULARY
from blicket.learners.counts.claims import Claims
from blicket.learners.counts.foresight import Foresight
from blicket.learners.counts.links import FILLS, Link, Links, links_of, mood, sort_of, without_lemmas
from blicket.learners.counts.marking import Marking, sites_of
from blicket.learners.counts.tallies import Tallies
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.lexicon.protocol import Position
from blicket.logic.categories import Category
from blicket.logic.names import LemmaMarks
from blicket.logic.terms import Term

POSITIONS = [Position(first, last) for first in (False, True) for last in (False, True)]


def smoothed(count: Any, total: Any, prior: Any, alpha: Any) -> Any:
    """Equation (3): λ·count/total + (1 − λ)·prior, with λ = total / (total + α)."""
    return (count + alpha * prior) / (total + alpha)


class Estimates:
    def __init__(self, settings: Settings, signature: Signature, grammar: Declarations) -> None:
        self.tallies, self.marking, self.associations, self.links = (
            Tallies(),
            Marking(),
            Associations(signature),
            Links(),
        )
        self.settings, self.grammar, self.signature = settings, grammar, signature
        self.hints = Claims()
        self.foresight: Foresight = {}
        self.alpha: Any = settings.smoothing
        self.openness: Any = OPENNESS
        self.telling: Any = TELLING
        self._within = lru_cache(maxsize=4096)(self._links_within)

    # The equations.

    def meaning_given_result(self, count: Any, total: Any, chance: Any) -> Any:
        """P(μ), among the meanings that yield the same type, smoothed towards the chance of its constants."""
        return smoothed(count, total, chance, self.alpha * (VOCABULARY + self.openness * total))

    def words_given_meaning(self, count: Any, total: Any, prior: Any) -> Any:
        """P(φ|μ), equation (8) before it drops P(φ). The counts are f(φ,μ) and f(μ)."""
        return smoothed(count, total, prior, self.alpha * (1 + self.openness * total))

    def category_given_type(self, count: Any, total: Any, prior: Any) -> Any:
        """P(σ|τ), equation (7), smoothed towards the universal grammar. The counts are f(σ,τ) and f(τ)."""
        return smoothed(count, total, prior, self.alpha * self.telling)

    def category_given_entry(self, count: Any, total: Any, given_type: Any) -> Any:
        """P(σ|μ,φ), which backs off to P(σ|τ) as in equation (5). The counts are f(φ,σ,μ) and f(φ,μ)."""
        return smoothed(count, total, given_type, self.alpha)

    # The same, for an entry that has been counted. A parser is offered no other, so it needs no prior.

    def meaning(self, lexeme: Lexeme) -> Any:
        count, total = self.tallies.lexemes.get(lexeme, 0), self.tallies.results.get(lexeme.result, 0)
        return self.meaning_given_result(count, total, prod([self.constant(name) for name in lexeme.constants]))

    def wording(self, lexeme: Lexeme, uses: Mapping[Template, Any]) -> Any:
        """`uses` has f(φ,σ,μ) for each σ."""
        return self.words_given_meaning(sum(uses.values()), self.tallies.lexemes[lexeme], 0)

    def category(self, template: Template, uses: Mapping[Template, Any]) -> Any:
        given_type = self.category_given_type(self.tallies.templates[template], self.tallies.types[template.type], 0)
        return self.category_given_entry(uses.get(template, 0), sum(uses.values()), given_type)

    def roots(self, categories: Sequence[Category]) -> Weights:
        """P(root), for some categories."""
        counts = self.tallies.roots
        total = sum(counts.values()) + len(counts) + 1
        return np.array([(counts.get(each, 0.0) + 1) / total for each in categories])

    # What the equations are smoothed towards.

    def word(self, word: str) -> float:
        """P(w), whatever it means. A new word is as likely as one that was heard once."""
        return max(self.tallies.words.get(word, 0.0), 1) / (self.tallies.all_words + VOCABULARY)

    def constant(self, name: str) -> Any:
        return (self.tallies.constants.get(name, 0) + 1) / (self.tallies.all_constants + VOCABULARY)

    def new_wordings(self, lifts: Weights, coverage: Weights) -> Weights:
        """The prior of P(φ|μ) over the chance of φ's words, for each span and μ.

        `lifts` is P(w|μ) / P(w): each word goes with some constant of μ, or is a slip.
        """
        longer, lengths = self.settings.multiword, coverage.sum(axis=1, keepdims=True)
        found: Weights = np.exp(coverage @ np.log((1 - NOISE) * lifts + NOISE).T) * longer ** (lengths - 1)
        return found * max(1 - longer, NOISE)

    # Words that have no constant.

    def emptiness(self, word: str) -> float:
        """The share of a word's uses in which it means nothing."""
        counts = self.tallies.empty.get(word, 0.0), self.tallies.words.get(word, 0.0)
        return float(smoothed(*counts, self.settings.empty, 1))

    def idleness(self, word: str) -> float:
        """The share of its uses in which it was heard to have no constant: as an empty word, or as a marker."""
        empty = self.emptiness(word) if self.tallies.empty.get(word) else 0.0
        return empty + self.marking.words.get(word, 0.0) / (self.tallies.words.get(word, 0.0) + 1)

    def markers(self, words: Words, graph: Graph, chances: Weights) -> tuple[Weights, Weights]:
        """For each of a graph's markers, its odds against none: with each word, over P(word); and with any word.

        A place has one marker or none. That is smoothed towards how often the word marks any place.
        """
        marking, sites = self.marking, sites_of(graph)
        met, marked = (
            np.array([table.get(each, 0.0) for each in sites.numbers]) for table in (marking.met, marking.marked)
        )
        alpha = 1 + OPENNESS * met
        new, unmarked = alpha * self.settings.empty / 2, np.maximum(met - marked, 0) + alpha
        odds = np.tile(new, (len(words), 1))
        for row, word, chance in zip(odds, words, chances, strict=True):
            if total := marking.words.get(word):
                counts = list(map(marking.sides[word].get, sites.sides, repeat(0.0)))
                row += (counts + alpha * total / 2 / marking.all_met) / chance
        return odds / unmarked, (new + (marked + alpha * marking.all_marked / (marking.all_met or 1)) / 2) / unmarked

    # What a listener uses too.

    def position(self, template: Template, position: Position) -> float:
        """P(position | σ), relative to an even chance."""
        counts = [self.tallies.positions.get((template, each), 0.0) + 1 for each in POSITIONS]
        return counts[POSITIONS.index(position)] * len(counts) / sum(counts)

    def signs(self, words: Words) -> Words:
        """The words, and each two neighbours, the edges included. Rules that allow no phrase keep no pair either."""
        pairs = pairwise(("", *words, "")) if self.grammar.words_per_entry > 1 else ()
        return (*words, *map(" ".join, pairs))

    def lifts(self, names: Sequence[str], words: Words) -> Weights:
        """P(word | constant) / P(word), with a row for each constant."""
        return self.associations.lifts(names, words, np.array([self.word(word) for word in words]))

    def links_of(self, meaning: Term, words: Words) -> list[Link]:
        moods = [mood(meaning, words, at) for at in self.grammar.mood_words]
        return self._within(meaning, self.signature.revision, self.signature.lemmas) + moods

    def _links_within(self, meaning: Term, revision: int, marks: LemmaMarks) -> list[Link]:
        links = links_of(meaning, self.grammar.conjunctions, self.sort_of)
        return links + [without_lemmas(each, marks) for each in links if each[0] == FILLS and any(marks)]

    def sort_of(self, name: str) -> str:
        return sort_of(self.signature.declared, self.signature.supertypes, name)
