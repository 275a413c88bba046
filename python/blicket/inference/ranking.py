"""The derivations in a packed forest, best first, each built only when it is asked for (Huang and Chiang, 2005)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush, merge
from itertools import count
from math import log
from typing import NamedTuple

from blicket.grammar.forest import NOTHING, Constituent, NormalForm, Step, View
from blicket.grammar.grammar import Grammar
from blicket.inference.chart import Leaf
from blicket.inference.coordination import Joined, passes_nothing_on, saturated, value_of
from blicket.logic.categories import Category, arity
from blicket.logic.terms import Value, call, evaluate


class Analysis(NamedTuple):
    score: float
    category: Category
    value: Value
    leaves: tuple[Leaf, ...]
    #: The last rule and what it took. An entry has neither.
    rule: str = ""
    parts: tuple[Analysis, ...] = ()


_NO_LEAVES: tuple[Leaf, ...] = ()


class Ranking:
    def __init__(self, grammar: Grammar, normal_form: bool = True) -> None:
        self._signs = grammar.table.signs
        self._unifying = grammar.table.unifying
        self._normal_form = NormalForm(grammar.declared if normal_form else replace(grammar.declared, redundant={}))
        self._distributive = grammar.declared.distributive
        self._raising = frozenset().union(*grammar.declared.redundant.values())
        self._rules = {
            name: (evaluate(rule.meaning), log(rule.weight)) for name, rule in grammar.declared.combinators.items()
        }
        self._single: dict[Constituent, Analysis | None] = {}
        self._found: dict[View, tuple[list[Analysis], Iterator[Analysis]]] = {}

    def rooted(self, roots: Iterable[tuple[Constituent, float]]) -> Iterator[tuple[float, Analysis]]:
        """The derivations of some constituents, each with a score of its own, as one list."""

        def scored(root: Constituent, score: float) -> Iterator[tuple[float, Analysis]]:
            return ((each.score + score, each) for each in self._search((root, NOTHING)) if not self._is_idle(each))

        return merge(*[scored(*root) for root in roots], key=lambda pair: -pair[0])

    def joined(self, rule: str, sign: int, parts: Sequence[Value]) -> tuple[Value, float]:
        """The meaning that a rule makes of some meanings, and the score of using it."""
        function, score = self._rules[rule]
        value = call(function, *parts)
        return saturated(value, arity(self._signs[sign].category)) if type(value) is Joined else value, score

    def _is_idle(self, analysis: Analysis) -> bool:
        """Whether a phrase was raised only to be the argument of an entry that can make nothing of that."""
        if not self._unifying or not any(passes_nothing_on(leaf.entry, self._distributive) for leaf in analysis.leaves):
            return False
        entries = [part.leaves[0].entry for part in analysis.parts if not part.parts]
        raised = any(len(part.parts) == 1 and part.rule in self._raising for part in analysis.parts)
        takes_raised = raised and any(passes_nothing_on(entry, self._distributive) for entry in entries)
        return takes_raised or any(map(self._is_idle, analysis.parts))

    def _nth(self, view: View, index: int) -> Analysis | None:
        if only := self._only(view[0]):
            return None if index or view[1] else only
        found, more = self._found.get(view) or self._found.setdefault(view, ([], self._search(view)))
        if index == len(found) and (analysis := next(more, None)):
            found.append(analysis)
        return found[index] if index < len(found) else None

    def _only(self, constituent: Constituent) -> Analysis | None:
        """The analysis of a constituent that has just one. This commonest case needs no queue."""
        if constituent not in self._single:
            steps, leaves, found = constituent.steps, constituent.leaves, None
            if len(leaves) == 1 and not steps:
                found = self._entry(constituent, leaves[0])
            elif len(steps) == 1 and not leaves:
                parts = [part for child in steps[0][1] if (part := self._only(child))]
                found = self._joined(constituent, steps[0][0], parts) if len(parts) == len(steps[0][1]) else None
            self._single[constituent] = found
        return self._single[constituent]

    def _joined(self, constituent: Constituent, rule: str, parts: list[Analysis]) -> Analysis:
        (value, score), leaves = self.joined(rule, constituent.category, [part.value for part in parts]), _NO_LEAVES
        for part in parts:
            score, leaves = score + part.score, leaves + part.leaves
        return Analysis(score, self._signs[constituent.category].category, value, leaves, rule, tuple(parts))

    def _entry(self, constituent: Constituent, leaf: Leaf) -> Analysis:
        value = value_of(leaf.entry, self._distributive) if self._unifying else evaluate(leaf.entry.meaning)
        return Analysis(leaf.score, self._signs[constituent.category].category, value, (leaf,))

    def _search(self, view: View) -> Iterator[Analysis]:
        """A candidate waits under an upper bound on its score, and is worked out when it comes to the front."""
        constituent, dropped = view
        ticket = count(0, -1)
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
            score = self._rules[source[0]][1] + sum([part.score for part in parts])
            if score < -bound - 1e-9:
                heappush(queue, (-score, next(ticket), source, ranks))
                continue
            yield self._joined(constituent, source[0], parts)
            if not self._single[source[1][-1]]:
                heappush(queue, (-score, next(ticket), source, (*ranks[:-1], ranks[-1] + 1)))
            if ranks[1:] == (0,) and not self._single[source[1][0]]:
                heappush(queue, (-score, next(ticket), source, (ranks[0] + 1, 0)))
