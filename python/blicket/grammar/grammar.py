"""A universal grammar, ready to be asked."""

from collections import OrderedDict

from blicket.grammar.declarations import declarations
from blicket.grammar.graph import Graph, build_graph, template_of
from blicket.grammar.labels import piece_term, piece_type
from blicket.grammar.shapes import Shape, transitive
from blicket.grammar.table import Table
from blicket.lexicon.entries import Template
from blicket.logic.terms import constants
from blicket.solver.client import Solver
from blicket.solver.data import read
from blicket.solver.rules import Rules

#: The most steps that the remembered graphs hold together, at about 50 bytes each.
CACHED_STEPS = 3_000_000


class Grammar:
    """Each grammar has its own solver and its own caches, so an answer never outlives its rules."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.rules = rules or Rules.read()
        self.solver = Solver(self.rules)
        self.declared = declarations(self.solver)
        self.table = Table(self.solver)
        self._graphs: OrderedDict[Shape, Graph] = OrderedDict()
        self._steps = 0

    def probe(self) -> None:
        """Raise the error of rules that cannot even derive a transitive clause within the solver's limits."""
        self.graph(transitive("first"))

    def templates(self, shape: Shape) -> set[tuple[Template, int]]:
        """Each template that the rules offer to a piece of the shape, with the piece's number of constants."""
        answer = self.solver.ask(list(shape.facts()), {"entry": 3, "holophrase": 2})
        return {
            (
                template_of(piece_type(read(piece), shape), piece, category),
                len(constants(piece_term(read(piece), shape))),
            )
            for piece, category, *_ in answer["entry"] + answer["holophrase"]
        }

    def graph(self, shape: Shape) -> Graph:
        graph = self._graphs.get(shape)
        if graph is not None:
            self._graphs.move_to_end(shape)
            return graph
        graph = self._graphs[shape] = build_graph(shape, self.solver, self.declared)
        self._steps += len(graph.left)
        while self._steps > CACHED_STEPS and len(self._graphs) > 1:
            self._steps -= len(self._graphs.popitem(last=False)[1].left)
        return graph
