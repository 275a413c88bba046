"""From the explanations of an observation to its counts."""

from collections.abc import Callable, Hashable, Sequence
from itertools import compress

import numpy as np

from blicket.grammar.graph import Graph, Weights
from blicket.inference.inside_outside import spans
from blicket.learners.counts.associations import expressed
from blicket.learners.counts.assumptions import NOISE
from blicket.learners.counts.bearing import LIKELY, likely_uses
from blicket.learners.counts.claims import claimed_in, features_of
from blicket.learners.counts.evidence import Evidence, Marker
from blicket.learners.counts.expected import Explanation, Hearing
from blicket.learners.counts.marking import MET, headed_site, sites_of
from blicket.learners.counts.tallies import QUANTUM, add_counts, quantised
from blicket.learners.hypotheses import Hypothesis
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.lexicon.protocol import Position
from blicket.logic.terms import Term

#: For each template and size of piece, a meaning in which the grammar offered it.
Witnesses = dict[tuple[Template, int], Term]


class Counting:
    def __init__(self, hearing: Hearing, witnesses: Witnesses) -> None:
        self.hearing, self.witnesses, self.evidence = hearing, witnesses, Evidence()
        self.settings = hearing.estimates.settings
        self.floor = max(self.settings.floor, QUANTUM)

    def survivors(self, explanations: Sequence[Explanation]) -> Evidence:
        """Step (10), as in the paper's tables: 1 for each entry that is part of some derivation."""
        likeliest = max(each.hypothesis.prior for each in explanations)
        found: dict[tuple[Words, Lexeme, Template], float] = {}
        for hypothesis, _, uses, goals, *_ in explanations:
            graph, count = hypothesis.graph, max(quantised(hypothesis.prior / likeliest), QUANTUM)
            for span, option in np.argwhere(uses).tolist():
                lexeme, each = hypothesis.lexemes[graph.option_piece[option]], graph.templates[option]
                self.witnesses.setdefault((each, len(lexeme.constants)), hypothesis.meaning)
                key = (self.hearing.phrases[span], lexeme, each)
                found[key] = max(found.get(key, 0.0), count)
            self._roots(hypothesis, np.where(goals > 0, count, 0.0))
        self.evidence.entries += [(words, lexeme, {each: count}) for (words, lexeme, each), count in found.items()]
        return self.evidence

    def expectations(self, explanations: Sequence[Explanation], canonical: Callable[[Term], Term]) -> Evidence:
        """Equation (1). The share that goes to "none of these meanings" is counted for nothing."""
        words, evidence = self.hearing.words, self.evidence
        best = max(explanations, key=lambda each: each.weight)
        total = sum(each.weight for each in explanations) + self.settings.missing * (best.hypothesis.prior < 1)
        for explanation in explanations:
            share = explanation.weight / total
            if explanation is best:
                share = max(share, NOISE)  # So a new sense of a known word can take hold.
            elif share < self.floor:
                continue
            uses = explanation.uses * share
            covered = uses.sum(axis=1) @ self.hearing.coverage
            marked = self._markers(explanation.hypothesis.graph, uses, share)
            self._entries(explanation.hypothesis, uses)
            self._likely(explanation.hypothesis, uses, explanation.steps, marked)
            self._roots(explanation.hypothesis, explanation.goals * share)
            meaning = canonical(explanation.hypothesis.meaning)
            for link in self.hearing.estimates.links_of(meaning, words):
                evidence.links[link] += quantised(share)
            for name, row in zip(explanation.names, expressed(explanation.lifts, share), strict=True):
                counts = evidence.associations.setdefault(name, {})
                for word, count in zip(words, row, strict=True):
                    if count:
                        counts[word] = counts.get(word, 0.0) + count
            for word, claimed in claimed_in(explanation.names, words, share).items():
                add_counts(evidence.claims.setdefault(word, {}), claimed, 1)
            self._hints(explanation, meaning, share)
            if len(words) == 1:
                evidence.alone[words[0]] += quantised(share)
            for word, count in zip(words, (share - covered).tolist(), strict=True):
                if count >= self.floor:
                    evidence.empty[word] += quantised(count)
        return evidence

    def _hints(self, explanation: Explanation, meaning: Term, share: float) -> None:
        """A pair of words is not counted with a constant that one word already gives away."""
        words, estimates = self.hearing.words, self.hearing.estimates
        features = list(features_of(meaning, estimates.signature.lemmas))
        unsure = [*compress(explanation.names, explanation.claimed < 1 - 2 * NOISE), *features]
        pairs = claimed_in(unsure, estimates.signs(words)[len(words) :], share)
        for sign, claimed in (pairs | claimed_in([*explanation.names, *features], words, share)).items():
            add_counts(self.evidence.hints.setdefault(sign, {}), claimed, 1)

    def _markers(self, graph: Graph, uses: Weights, share: float) -> dict[Hashable, Marker]:
        """Markers are counted by their places, and are then taken out of `uses`. It returns each site's likely one."""
        words, counts, (places, sites, heads, *_) = self.hearing.words, self.evidence.marking, sites_of(graph)
        totals = uses.sum(axis=0)
        met = {site: totals[heads[site]].sum() if site in heads else max(share, QUANTUM) for site in sites}
        for site, place in dict(zip(sites, places, strict=True)).items():
            counts[place, MET] += quantised(met[site])
        likely = {site: MET for site in sites if met[site] > LIKELY}
        for at, index in np.argwhere(uses[: len(words), graph.markers] >= self.floor).tolist():
            option, site = graph.markers[index], sites[index]
            marker, count = (words[at], graph.templates[option]), min(uses[at, option], met[site])
            counts[places[index], marker] += quantised(count)
            if count > LIKELY:
                likely[site] = marker
        uses[:, graph.markers] = 0
        return likely

    def _likely(self, hypothesis: Hypothesis, uses: Weights, steps: Weights, marked: dict[Hashable, Marker]) -> None:
        graph, tallies = hypothesis.graph, self.hearing.estimates.tallies
        for option, use in likely_uses(hypothesis, uses, steps, self.hearing.phrases):
            self.evidence.featured[use] += 1
            self.evidence.ages[use.words, use.lexeme] += tallies.words.get(use.words[0], 0.0) + 1
            part, nodes = graph.pieces[graph.option_piece[option]].part, graph.options[option].nodes
            sites = [
                headed_site(graph, option),
                *((part, each) if nodes.count(each) == 1 else None for each in nodes[1:]),
            ]
            for at, site in enumerate(sites):
                if site in marked:
                    self.evidence.selections[use.words, use.lexeme, use.template, at, marked[site]] += (
                        tallies.all_words + 1
                    )

    def _entries(self, hypothesis: Hypothesis, uses: Weights) -> None:
        graph, length = hypothesis.graph, len(self.hearing.words)
        rows, options = np.nonzero(uses >= self.floor)
        counts = np.rint(uses[rows, options] / QUANTUM) * QUANTUM
        grouped: dict[tuple[int, Lexeme], dict[Template, float]] = {}
        pieces = graph.option_piece[options].tolist()
        for span, piece, option, count in zip(rows.tolist(), pieces, options.tolist(), counts.tolist(), strict=True):
            group, each = grouped.setdefault((span, hypothesis.lexemes[piece]), {}), graph.templates[option]
            group[each] = group.get(each, 0.0) + count
        for (span, lexeme), group in grouped.items():
            self.evidence.entries.append((self.hearing.phrases[span], lexeme, group))
            start, end = spans(length)[span]
            position = Position(start == 0, end == length)
            for each, count in group.items():
                self.evidence.positions[each, position] += count
                self.witnesses.setdefault((each, len(lexeme.constants)), hypothesis.meaning)

    def _roots(self, hypothesis: Hypothesis, counts: Weights) -> None:
        for category, count in zip(hypothesis.graph.goal_categories, counts.tolist(), strict=True):
            if count >= self.floor:
                self.evidence.roots[category] += quantised(count)
