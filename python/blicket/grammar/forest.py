"""A packed forest of derivations, and its normal form. Learning, parsing and producing all build one."""

from typing import Any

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
type Step = tuple[str, tuple[Constituent, ...]]
#: A constituent, and those of its steps that are left out where it is used.
type View = tuple[Constituent, frozenset[Step]]

NOTHING: frozenset[Step] = frozenset()
#: The step by which a modifier of any conjuncts stands for one of these conjuncts.
SAME = ""


def _source(constituent: Constituent) -> Constituent:
    """What a constituent does nothing but stand for, or else itself."""
    steps = constituent.steps
    return steps[0][1][0] if len(steps) == 1 and len(steps[0][1]) == 1 and not constituent.leaves else constituent


class NormalForm:
    """Applies `asp/theory/normal_form.lp`: a nesting that it calls redundant goes, if its equivalent is there."""

    def __init__(self, grammar: Declarations, one_meaning: bool = False, one_marker: bool = False) -> None:
        """With `one_meaning`, all derivations of a constituent mean the same, as in a learning graph.

        With `one_marker`, a phrase takes only one word that leaves it as it was.
        """
        self._one_marker = one_marker
        self._commuting = grammar.commuting if one_meaning else frozenset()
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
            if self._commuting and _source(children[-1 - side]) is not children[-1 - side]:
                dropped |= {inner for inner in child.steps if self._regroups(parent, inner, side, step)}
            if child is parent and self._one_marker:
                dropped |= {inner for inner in child.steps if child in inner[1]}
            views.append((child, dropped))
        return views

    def _regroups(self, parent: Constituent, inner: Step, side: int, outer: Step) -> bool:
        """Whether (A B) C is also there as A (B C); or the mirror image."""
        if (inner[0], side, outer[0]) not in self._commuting:
            return False
        return any(
            _source(last) is _source(outer[1][1 - side]) and inner[1][1 - side] in middles
            for first, rests in self._arguments(parent, side).items()
            if _source(first) is _source(inner[1][side])
            for rest in rests
            for last, middles in self._arguments(rest, 1 - side).items()
        )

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
