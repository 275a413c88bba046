"""A universal grammar, ready to be asked."""

from copy import copy
from functools import cached_property

from cachetools import LRUCache

from blicket.errors import SolverLimitError
from blicket.grammar.building import ENTRIES, build_graph
from blicket.grammar.checking import check_edits
from blicket.grammar.declarations import declarations
from blicket.grammar.graph import Graph
from blicket.grammar.options import options_of
from blicket.grammar.shapes import Shape, transitive
from blicket.grammar.stitching import stitch
from blicket.grammar.table import Table
from blicket.grammar.windows import Layout
from blicket.lexicon.entries import Template
from blicket.logic.terms import constants
from blicket.solver.client import Solver
from blicket.solver.rules import Rules

#: The most steps that the remembered graphs hold together, at about 50 bytes each.
CACHED_STEPS = 3_000_000

_PROBE = transitive("first")


class Grammar:
    """Each grammar has its own solver and its own caches, so an answer never outlives its rules."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.rules = rules or Rules.read()
        self.solver = Solver(self.rules)
        self.declared = declarations(self.solver)
        check_edits(self.solver, self.declared)
        self.table = Table(self.solver, self.declared)
        #: The constants that the rules single out or supply.
        supplied = (name for rule in self.declared.combinators.values() for name in constants(rule.meaning))
        self.named = self.rules.quoted.union(supplied)
        self._graphs: LRUCache[Layout, Graph] = LRUCache(CACHED_STEPS, lambda graph: min(len(graph.left), CACHED_STEPS))
        self._too_large: dict[Shape, SolverLimitError] = {}

    @cached_property
    def apart(self) -> Grammar:
        """The same, with a table of its own. Learned features would slow the table that all other entries share."""
        other = copy(self)
        other.table, other.apart = Table(self.solver, self.declared), other
        return other

    def probe(self) -> None:
        """Raise the error of rules that cannot even derive a transitive clause within the solver's limits."""
        self.graph(_PROBE)

    def templates(self, shape: Shape) -> set[tuple[Template, int]]:
        """Each template that the rules offer to a piece of the shape, with the piece's number of constants."""
        options = options_of(self.solver.ask(list(shape.facts()), ENTRIES), shape).values()
        return {(each.template, len(each.piece.nodes)) for each, _ in options}

    def graph(self, shape: Shape) -> Graph:
        return self.stitched(Layout(shape))

    def stitched(self, layout: Layout) -> Graph:
        if (graph := self._graphs.get(layout)) is not None:
            return graph
        shape, parts = layout
        if not self._graphs and shape != _PROBE:  # Endless rules then cost one time limit, and not two.
            self.probe()
        if parts:
            graph = stitch(self.graph(shape), [(node, self.stitched(part)) for node, part in parts])
        else:
            graph = self._build(shape)
        self._graphs[layout] = graph
        return graph

    def _build(self, shape: Shape) -> Graph:
        """A shape that has once passed the solver's limits is refused at once."""
        if shape not in self._too_large:
            try:
                return build_graph(shape, self.solver, self.declared)
            except SolverLimitError as error:
                self._too_large[shape] = error
        raise self._too_large[shape].with_traceback(None)
