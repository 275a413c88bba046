"""A packed forest of derivations, and its normal form. Learning graphs and parse charts are both of this kind."""

from __future__ import annotations

from typing import Any, TypeAlias

from blicket.grammar.declarations import Declarations


class Constituent:
    """All the ways in which one category comes about: as an entry, or by a step."""

    __slots__ = ("best", "category", "leaves", "steps")

    def __init__(self, category: Any) -> None:
        self.category = category
        self.leaves: list[Any] = []
        self.steps: list[Step] = []
        self.best = float("-inf")


#: The name of a rule, and the one or two constituents that it takes.
Step: TypeAlias = tuple[str, tuple[Constituent, ...]]
#: A constituent, and those of its steps that are left out where it is used.
View: TypeAlias = tuple[Constituent, frozenset[Step]]

NOTHING: frozenset[Step] = frozenset()


class NormalForm:
    """Applies `asp/theory/normal_form.lp`: a nesting that it calls redundant goes, if its equivalent is there."""

    def __init__(self, grammar: Declarations) -> None:
        self._redundant = grammar.redundant
        self._chains = grammar.chains
        self._chained: dict[tuple[Constituent, int], dict[Constituent, set[Constituent]]] = {}

    def views(self, parent: Constituent, step: Step) -> list[View]:
        """The constituents that a step takes, as that step may use them."""
        rule, children = step
        views = []
        for side, child in enumerate(children):
            dropped = NOTHING
            if child.steps and (inner_rules := self._redundant.get((rule, side))):
                other = children[1 - side]
                dropped = frozenset(
                    [
                        inner
                        for inner in child.steps
                        if inner[0] in inner_rules and self._has_equivalent(parent, inner[1], side, other)
                    ]
                )
            views.append((child, dropped))
        return views

    def _has_equivalent(
        self, parent: Constituent, inner: tuple[Constituent, ...], side: int, other: Constituent
    ) -> bool:
        if len(inner) == 1:
            return inner[0] in self._arguments(parent, 1 - side).get(other, ())
        for rest in self._arguments(parent, side).get(inner[side], ()):
            if other in self._arguments(rest, side).get(inner[1 - side], ()):
                return True
        return False

    def _arguments(self, parent: Constituent, side: int) -> dict[Constituent, set[Constituent]]:
        """For each function on one side of a step that makes `parent`, what it takes on the other side."""
        found = self._chained.get((parent, side))
        if found is None:
            found = self._chained[parent, side] = {}
            for rule, children in parent.steps:
                if rule in self._chains[side]:
                    found.setdefault(children[side], set()).add(children[1 - side])
        return found
