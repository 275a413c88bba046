"""Equation (8) of Gauthier, Levy and Tenenbaum: the entries that would let an utterance mean a candidate.

One inside–outside pass over a candidate's learning graph weighs every entry of every word at once. A new
word draws its entry from the expectations. A known word keeps its own, or draws a new one at a small chance.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from blicket.corpus.records import Candidate
from blicket.inference.inside_outside import expectation, spans
from blicket.learners.hypotheses import Hypothesis, Interpreter
from blicket.learners.perceptron.bootstrapping import Expectations, describe
from blicket.lexicon.entries import Entry, Lexeme, Template, Words
from blicket.logic.categories import Category, bare
from blicket.logic.terms import Term, apply, canonical, constants

#: An entry with less than this mass does not vouch for a candidate.
PLAUSIBLE = 0.01
#: The prior odds of each word of an entry after its first, once single words have failed.
MULTIWORD = 1e-6
#: The most predicates that a meaning is taken to be drawn from.
VOCABULARY = 12

#: For a meaning and a word, the chance that the word is what expresses each constant.
Claims = Callable[[Term, str], Mapping[str, float]]


class Induced(NamedTuple):
    """Weights that are proportional to posteriors. `entries` and `roots` are expected counts."""

    meanings: dict[Term, float]
    entries: dict[Entry, float]
    roots: dict[Category, float]
    #: For each entry, a meaning in which the grammar offered it.
    witnesses: dict[Entry, Term]


class Inducer:
    def __init__(self, interpreter: Interpreter, expectations: Expectations) -> None:
        self.interpreter = interpreter
        self.expectations = expectations

    def closest(self, words: Words, candidates: Iterable[Candidate]) -> list[Candidate]:
        """The candidates that would overturn the fewest known words."""
        senses = [
            {
                tuple(constants(entry.meaning))
                for entry, mass in self.expectations.masses((word,)).items()
                if mass >= PLAUSIBLE
            }
            for word in words
        ]
        known = sorted(filter(None, senses), key=len)
        novel, most = len(words) - len(known), self.interpreter.grammar.declared.constants_per_entry

        @cache
        def cost(index: int, rest: tuple[str, ...], free: int) -> int:
            """The known words from `index` on that must change, if `free` words are there to carry the rest."""
            if index == len(known):
                return max(-(-len(rest) // most) - free, free - len(rest), 0)
            kept = [
                cost(index + 1, left, free) for sense in known[index] if (left := _without(rest, sense)) is not None
            ]
            return 0 if 0 in kept else min([*kept, 1 + cost(index + 1, rest, free + 1)])

        costs = [(cost(0, tuple(sorted(constants(each.meaning))), novel), each) for each in candidates]
        least = min((cost for cost, _ in costs), default=0)
        return [candidate for cost, candidate in costs if cost == least]

    def induce(
        self, words: Words, candidates: Sequence[Candidate], doubts: Sequence[float], claims: Claims | None = None
    ) -> Induced:
        """`doubts` is each word's chance of needing a new entry. Words share one only if nothing else will do."""
        hypotheses = self.interpreter.hypotheses(candidates)
        found = Induced(defaultdict(float), defaultdict(float), defaultdict(float), {})
        for longest in dict.fromkeys((1, min(len(words), self.interpreter.grammar.declared.words_per_entry))):
            for hypothesis in hypotheses:
                self._add(found, words, hypothesis, self._weights(words, hypothesis, doubts, claims, longest))
            if found.meanings:
                break
        return found

    def offers(self, entry: Entry, meaning: Term) -> bool:
        """Whether the grammar offers an entry to some piece of a meaning."""
        hypotheses = self.interpreter.hypotheses([Candidate(meaning)])
        fits = len(entry.words) <= self.interpreter.grammar.declared.words_per_entry
        return fits and any((entry.category, entry.meaning) in self._options(each) for each in hypotheses)

    def _prior(self, category: Category, meaning: Term, universal: float) -> tuple[float, float]:
        """P(s) and P(m|s) of a new entry."""
        frame, predicates = describe(category, meaning)
        return self.expectations.category(frame, universal), self.expectations.meaning(frame, predicates, VOCABULARY)

    def _options(self, hypothesis: Hypothesis) -> list[tuple[Category, Term]]:
        graph, conjunctions = hypothesis.graph, self.interpreter.grammar.declared.conjunctions
        pieces = graph.option_piece.tolist()
        return [
            _fit(hypothesis.lexemes[piece], each, conjunctions)
            for piece, each in zip(pieces, graph.templates, strict=True)
        ]

    def _weights(
        self, words: Words, hypothesis: Hypothesis, doubts: Sequence[float], claims: Claims | None, longest: int
    ) -> np.ndarray:
        graph, options = hypothesis.graph, self._options(hypothesis)
        fresh = np.array(
            [self._prior(*option, universal) for option, universal in zip(options, graph.prior.tolist(), strict=True)]
        )
        fresh = fresh.prod(axis=1) if options else np.zeros(0)
        columns = defaultdict(list)
        for column, option in enumerate(options):
            columns[option].append(column)
        weights = np.zeros((len(spans(len(words))), len(options)))
        for row, (start, end) in zip(weights, spans(len(words)), strict=True):
            if end - start <= longest:
                row += fresh * prod(doubts[start:end]) * MULTIWORD ** (end - start - 1)
                if claims:
                    chances = claims(hypothesis.meaning, words[start])
                    row *= np.array([prod([chances[name] for name in each.constants]) for each in hypothesis.lexemes])[
                        graph.option_piece
                    ]
            for entry, mass in self.expectations.masses(words[start:end]).items():
                row[columns.get(entry[1:]) or columns.get((bare(entry.category), entry.meaning), [])] += mass
        weights[:, graph.markers] = 0
        weights[:-1, np.isin(graph.option_piece, graph.holophrases)] = 0
        return weights

    def _add(self, found: Induced, words: Words, hypothesis: Hypothesis, weights: np.ndarray) -> None:
        graph = hypothesis.graph
        total, outside, goals, _ = expectation(graph, weights, np.ones(len(graph.goals)), len(words))
        if not (weight := hypothesis.prior * total):
            return
        found.meanings[hypothesis.meaning] += weight
        uses, options, places = outside * weights, self._options(hypothesis), spans(len(words))
        for span, option in np.argwhere(uses > 1e-6).tolist():
            entry = Entry(words[slice(*places[span])], *options[option])
            found.entries[entry] += weight * float(uses[span, option])
            found.witnesses.setdefault(entry, hypothesis.meaning)
        for category, share in zip(graph.goal_categories, goals.tolist(), strict=True):
            found.roots[category] += weight * share


@lru_cache(maxsize=1 << 16)
def _fit(lexeme: Lexeme, template: Template, conjunctions: frozenset[str]) -> tuple[Category, Term]:
    return template.category, canonical(apply(template.fitting, lexeme.meaning), conjunctions)


def _without(bag: tuple[str, ...], part: tuple[str, ...]) -> tuple[str, ...] | None:
    rest = list(bag)
    for name in part:
        if name not in rest:
            return None
        rest.remove(name)
    return tuple(rest)
