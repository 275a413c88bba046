"""The derivations in a chart, best first, each built only when it is asked for (Huang and Chiang, 2005)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

from blicket.forest.chart import Leaf, rule_values
from blicket.forest.coordination import coordinated
from blicket.grammar.grammar import Grammar
from blicket.grammar.packed import NOTHING, Constituent, NormalForm, Step, View
from blicket.logic.categories import Category
from blicket.logic.terms import Value, call, evaluate


class Analysis(NamedTuple):
    score: float
    category: Category
    value: Value
    leaves: tuple[Leaf, ...]
    #: The last rule and what it took. An entry has neither.
    rule: str = ""
    parts: tuple[Analysis, ...] = ()


class Ranking:
    def __init__(self, grammar: Grammar, normal_form: bool = True) -> None:
        self._categories = grammar.table.categories
        self._normal_form = NormalForm(grammar.declared if normal_form else replace(grammar.declared, redundant={}))
        self._connectives = grammar.declared.connectives
        self._rules = rule_values(grammar)
        self._found: dict[View, tuple[list[Analysis], Iterator[Analysis]]] = {}

    def analyses(self, constituent: Constituent) -> Iterator[Analysis]:
        return self._search((constituent, NOTHING))

    def _nth(self, view: View, index: int) -> Analysis | None:
        constituent = view[0]
        if not constituent.steps and len(constituent.leaves) == 1:  # The commonest case needs no queue.
            return None if index else self._entry(constituent, constituent.leaves[0])
        found, more = self._found.get(view) or self._found.setdefault(view, ([], self._search(view)))
        if index == len(found) and (analysis := next(more, None)):
            found.append(analysis)
        return found[index] if index < len(found) else None

    def _entry(self, constituent: Constituent, leaf: Leaf) -> Analysis:
        return Analysis(leaf.score, self._categories[constituent.category], evaluate(leaf.entry.meaning), (leaf,))

    def _search(self, view: View) -> Iterator[Analysis]:
        """A candidate waits under an upper bound on its score, and is worked out when it comes to the front."""
        constituent, dropped = view
        category, ticket = self._categories[constituent.category], count(0, -1)
        queue: list[tuple[float, int, Leaf | Step, tuple[int, ...]]] = []
        for step in constituent.steps:
            if step not in dropped:
                bound = self._rules[step[0]][1] + sum([child.best for child in step[1]])
                queue.append((-bound, next(ticket), step, (0,) * len(step[1])))
        queue += [(-leaf.score, next(ticket), leaf, ()) for leaf in reversed(constituent.leaves)]
        heapify(queue)
        views: dict[Step, Sequence[View]] = {}
        while queue:
            bound, _, source, ranks = heappop(queue)
            if isinstance(source, Leaf):
                yield self._entry(constituent, source)
                continue
            children = views.get(source) or views.setdefault(source, self._normal_form.views(constituent, source))
            parts = [part for child, rank in zip(children, ranks, strict=True) if (part := self._nth(child, rank))]
            if len(parts) < len(ranks):
                continue
            meaning, score = self._rules[source[0]]
            score += sum([part.score for part in parts])
            if score < -bound - 1e-9:
                heappush(queue, (-score, next(ticket), source, ranks))
                continue
            value = call(meaning, *[part.value for part in parts])
            leaves = parts[0].leaves + parts[1].leaves if len(parts) == 2 else parts[0].leaves
            if isinstance(value, tuple) and value[0] in self._connectives:
                value = coordinated(value, category, (leaf.entry for leaf in leaves), self._connectives)
            yield Analysis(score, category, value, leaves, source[0], tuple(parts))
            heappush(queue, (-score, next(ticket), source, (*ranks[:-1], ranks[-1] + 1)))
            if ranks[1:] == (0,):
                heappush(queue, (-score, next(ticket), source, (ranks[0] + 1, 0)))
