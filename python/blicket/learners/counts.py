"""Section 4 of Steedman and Hockenmaier: a lexicon of counts, learned one observation at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from blicket.corpus.records import Observation
from blicket.errors import ObservationError
from blicket.forest.inside_outside import spans
from blicket.grammar.graph import Weights
from blicket.learners.associations import Associations
from blicket.learners.counted import Attested, Counted
from blicket.learners.estimates import Estimates
from blicket.learners.expected import Explanation, Hearing
from blicket.learners.hypotheses import Hypothesis, Interpreter
from blicket.learners.settings import Settings
from blicket.learners.tallies import QUANTUM, Tallies, quantised
from blicket.lexicon.entries import Entry, Lexeme, Template, Words, lexeme_of, template
from blicket.lexicon.protocol import Position
from blicket.lexicon.written import Written
from blicket.logic import plain
from blicket.logic.terms import Term, apply

#: The best candidate is always counted this much, so that a new sense of a known word can take hold.
LEAST_SHARE = 0.1
#: An entry of weight 1 in a starting lexicon counts as heard so many times.
GIVEN_COUNT = 5


class Counts:
    def __init__(self, interpreter: Interpreter, settings: Settings, given: Written) -> None:
        self.interpreter, self.settings, self.given = interpreter, settings, given
        self.tallies = Tallies()
        self.associations = Associations()
        self.estimates = Estimates(self.tallies, settings)
        self.heard = 0
        #: For each template and size of piece, a meaning in which the grammar offered it.
        self.witnesses: dict[tuple[Template, int], Term] = {}
        self._paper = settings.preset == "paper"
        self._grammar = interpreter.grammar.declared

    @cached_property
    def lexicon(self) -> Counted:
        return (Attested if self._paper else Counted)(self.estimates, self.given, self._grammar.conjunctions)

    def observe(self, observation: Observation) -> None:
        hypotheses = self.interpreter.hypotheses(self.interpreter.candidates(observation))
        self.__dict__.pop("lexicon", None)
        if self.given.entries:
            self._adopt(observation.words, hypotheses)
        hearing = Hearing(observation.words, self.estimates, self.associations, self._grammar)
        explanations = [found for each in hypotheses if (found := hearing.explain(each)).weight > 0]
        if not explanations:
            raise ObservationError("no derivation", "the grammar derives none of the meanings from these words")
        if self._paper:
            self._count_survivors(hearing, explanations)
        else:
            self._count_expectations(hearing, explanations)
        self.heard += 1
        for phrase in hearing.phrases if self.settings.max_entries else ():
            self.tallies.limit(phrase, self.settings.max_entries)
        if self.settings.prune and self.heard % self.settings.prune_every == 0:
            self.tallies.prune(self.settings.prune)

    def review(self) -> None:
        pass

    def weigh(self, observation: Observation) -> dict[Term, float]:
        hearing = Hearing(observation.words, self.estimates, self.associations, self._grammar)
        weights: dict[Term, float] = defaultdict(float)
        for hypothesis in self.interpreter.hypotheses(observation.candidates):
            weights[hypothesis.meaning] += hearing.explain(hypothesis).weight
        return weights

    def add(self, entry: Entry, weight: float) -> None:
        self.given.add(entry, weight)
        self.__dict__.pop("lexicon", None)

    def remove(self, entry: Entry) -> None:
        if entry in self.given.entries.get(entry.words, ()):
            self.given.remove(entry)
        for words, lexeme, each, count in list(self.tallies):
            if words == entry.words and self.lexicon.entry(words, lexeme, each) == entry:
                self.tallies.add(words, lexeme, {each: -count})
        self.__dict__.pop("lexicon", None)

    def unlicensed(self) -> list[Entry]:
        """The entries whose category the grammar would not offer to their meaning."""
        grammar = self.interpreter.grammar
        shapes = {shape for meaning in set(self.witnesses.values()) for shape, _ in self.interpreter.instances(meaning)}
        offered = {each for shape in shapes for each in grammar.templates(shape)}
        return [
            self.lexicon.entry(words, lexeme, each)
            for words, lexeme, each, _ in self.tallies
            if (each, len(lexeme.constants)) not in offered or len(words) > self._grammar.words_per_entry
        ]

    def dump(self) -> dict[str, Any]:
        tallies = self.tallies
        templates = {each: number for number, each in enumerate(dict.fromkeys(each for each, _ in self.witnesses))}
        lexemes: dict[Lexeme, int] = {}
        entries = [
            [
                words,
                lexemes.setdefault(lexeme, len(lexemes)),
                [[templates[each], count] for each, count in uses.items()],
            ]
            for words, senses in tallies.entries.items()
            for lexeme, uses in senses.items()
        ]
        return {
            "heard": self.heard,
            "templates": [[each.type, each.category, each.fitting] for each in templates],
            "lexemes": [[each.meaning, each.type] for each in lexemes],
            "entries": entries,
            "empty": tallies.empty,
            "roots": list(tallies.roots.items()),
            "positions": [[templates[each], position, count] for (each, position), count in tallies.positions.items()],
            "associations": self.associations.counts,
            "witnesses": [[templates[each], size, meaning] for (each, size), meaning in self.witnesses.items()],
        }

    def restore(self, state: dict[str, Any]) -> None:
        tallies = self.tallies
        templates = [
            template(plain.kind(kind), plain.category(each), plain.term(fit)) for kind, each, fit in state["templates"]
        ]
        lexemes = [lexeme_of(plain.term(meaning), plain.kind(kind)) for meaning, kind in state["lexemes"]]
        self.heard = int(state["heard"])
        for words, lexeme, uses in state["entries"]:
            tallies.add(tuple(words), lexemes[lexeme], {templates[each]: plain.count(count) for each, count in uses})
        for word, count in state["empty"].items():
            tallies.add_empty(word, plain.count(count))
        tallies.roots.update({plain.category(each): plain.count(count) for each, count in state["roots"]})
        tallies.positions.update(
            {(templates[each], Position(*at)): plain.count(count) for each, at, count in state["positions"]}
        )
        for name, counts in state["associations"].items():
            self.associations.add(name, counts)
        self.witnesses.update(
            {(templates[each], size): plain.term(meaning) for each, size, meaning in state["witnesses"]}
        )

    def _count_survivors(self, hearing: Hearing, explanations: Sequence[Explanation]) -> None:
        """Step (10), as in the paper's tables: 1 for each entry that is part of some derivation."""
        likeliest = max(each.hypothesis.prior for each in explanations)
        survivors: dict[tuple[Words, Lexeme, Template], float] = {}
        for hypothesis, _, uses, goals, _, _ in explanations:
            graph, count = hypothesis.graph, max(quantised(hypothesis.prior / likeliest), QUANTUM)
            for span, option in np.argwhere(uses).tolist():
                key = (hearing.phrases[span], self._witness(hypothesis, option), graph.templates[option])
                survivors[key] = max(survivors.get(key, 0.0), count)
            self._count_roots(hypothesis, np.where(goals > 0, count, 0.0))
        for (words, lexeme, each), count in survivors.items():
            self.tallies.add(words, lexeme, {each: count})

    def _count_expectations(self, hearing: Hearing, explanations: Sequence[Explanation]) -> None:
        """Equation (1). The share that goes to "none of these meanings" is counted for nothing."""
        words, floor = hearing.words, self.settings.floor
        best = max(explanations, key=lambda each: each.weight)
        total = sum(each.weight for each in explanations) + self.settings.missing * (best.hypothesis.prior < 1)
        for explanation in explanations:
            share = explanation.weight / total
            if explanation is best:
                share = max(share, LEAST_SHARE)
            elif share < floor:
                continue
            uses = explanation.uses * share
            self._count_entries(hearing, explanation.hypothesis, uses)
            self._count_roots(explanation.hypothesis, explanation.goals * share)
            self.associations.update(explanation.names, words, explanation.lifts, share)
            for word, count in zip(words, (share - uses.sum(axis=1) @ hearing.coverage).tolist(), strict=True):
                if count >= max(floor, QUANTUM):
                    self.tallies.add_empty(word, quantised(count))

    def _count_entries(self, hearing: Hearing, hypothesis: Hypothesis, uses: Weights) -> None:
        graph, length = hypothesis.graph, len(hearing.words)
        rows, columns = np.nonzero(uses >= max(self.settings.floor, QUANTUM))
        counts = np.rint(uses[rows, columns] / QUANTUM) * QUANTUM
        grouped: dict[tuple[int, Lexeme], dict[Template, float]] = {}
        for span, option, count in zip(rows.tolist(), columns.tolist(), counts.tolist(), strict=True):
            group, each = (
                grouped.setdefault((span, self._witness(hypothesis, option)), {}),
                graph.templates[option],
            )
            group[each] = group.get(each, 0.0) + count
        for (span, lexeme), group in grouped.items():
            self.tallies.add(hearing.phrases[span], lexeme, group)
            start, end = spans(length)[span]
            position = Position(start == 0, end == length)
            for each, count in group.items():
                self.tallies.positions[each, position] += count

    def _count_roots(self, hypothesis: Hypothesis, counts: Weights) -> None:
        for category, count in zip(hypothesis.graph.goal_categories, counts.tolist(), strict=True):
            if count >= max(self.settings.floor, QUANTUM):
                self.tallies.roots[category] += quantised(count)

    def _witness(self, hypothesis: Hypothesis, option: int) -> Lexeme:
        """The lexeme of an option that is about to be counted."""
        graph = hypothesis.graph
        piece = int(graph.option_piece[option])
        self.witnesses.setdefault((graph.templates[option], len(graph.pieces[piece].nodes)), hypothesis.meaning)
        return hypothesis.lexemes[piece]

    def _adopt(self, words: Words, hypotheses: Iterable[Hypothesis]) -> None:
        """A given entry joins the counts when an observation first shows which piece and template it is."""
        phrases = dict.fromkeys(words[start:end] for start, end in spans(len(words)))
        for entry, weight in [item for phrase in phrases for item in self.given.entries.get(phrase, {}).items()]:
            wanted = (entry.category, self.interpreter.canonical(entry.meaning))
            for hypothesis, option, each in ((h, *item) for h in hypotheses for item in enumerate(h.graph.templates)):
                lexeme = hypothesis.lexemes[hypothesis.graph.option_piece[option]]
                if (
                    each.category == wanted[0]
                    and self.interpreter.canonical(apply(each.fitting, lexeme.meaning)) == wanted[1]
                ):
                    count = max(quantised(weight * GIVEN_COUNT), QUANTUM)
                    self.tallies.add(entry.words, self._witness(hypothesis, option), {each: count})
                    self.given.remove(entry)
                    break
