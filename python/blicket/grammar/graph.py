"""The learning graph of a shape: every derivation of a meaning, before there are any words."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from blicket.errors import RuleError
from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import decode_category
from blicket.grammar.forest import NOTHING, Constituent, NormalForm, View
from blicket.grammar.labels import piece_term, piece_type, template_term
from blicket.grammar.shapes import Shape
from blicket.lexicon.entries import Template, template
from blicket.logic.categories import Category
from blicket.logic.terms import Term, canonical, constants
from blicket.logic.types import Type
from blicket.solver.client import Solver
from blicket.solver.data import read
from blicket.solver.statements import STRING

Indices = NDArray[np.intp]
Weights = NDArray[np.float64]

_LABEL = re.compile(rf"({STRING}|\b\d+)")
_PREDICATES = {"entry": 3, "holophrase": 2, "goal": 1, "step": 4, "lift": 4, "stands_for": 2}
#: The step by which one sign stands for another.
_SAME = ""


@dataclass(frozen=True, eq=False)
class Piece:
    """A piece of the meaning, in which each constant is the number of its node."""

    term: Term
    type: Type
    nodes: tuple[int, ...]
    #: Only the whole utterance may carry it.
    holophrase: bool
    #: Which part of the meaning its nodes are in, if the meaning was cut.
    part: int = 0


@dataclass(frozen=True, eq=False)
class Graph:
    """Constituents are numbered. An *option* is a piece with a template: an entry, short of its words."""

    size: int
    #: The most steps between a goal and a leaf.
    depth: int
    pieces: tuple[Piece, ...]
    #: For each option: its piece, its template, and the template's share of the piece's prior weight.
    option_piece: Indices
    templates: tuple[Template, ...]
    prior: Weights
    #: For each leaf: the option, and the constituent that it is.
    leaf_option: Indices
    leaf_node: Indices
    #: For each step: the constituents that it joins and makes, and the weight of its rule.
    left: Indices
    right: Indices
    parent: Indices
    weight: Weights
    goals: Indices
    goal_categories: tuple[Category, ...]
    #: The number of shapes that it was stitched from.
    parts: int = 1

    @cached_property
    def piece_options(self) -> list[dict[Template, int]]:
        """For each piece, the option that it makes with each of its templates."""
        found: list[dict[Template, int]] = [{} for _ in self.pieces]
        for option, (piece, each) in enumerate(zip(self.option_piece.tolist(), self.templates, strict=True)):
            found[piece][each] = option
        return found

    @cached_property
    def holophrases(self) -> list[int]:
        return [index for index, piece in enumerate(self.pieces) if piece.holophrase]


def build_graph(shape: Shape, solver: Solver, grammar: Declarations) -> Graph:
    # The order of clingo's atoms depends on what it was asked before. Sorted, they give the same sums.
    answer = {name: sorted(rows) for name, rows in solver.ask(list(shape.facts()), _PREDICATES).items()}
    signs: dict[str, Constituent] = defaultdict(lambda: Constituent(None))
    for rule, left, right, result in answer["step"]:
        signs[result].steps.append((rule, (signs[left], signs[right])))
    for rule, category, _, result in answer["lift"]:
        signs[result].steps.append((rule, (signs[category],)))
    for general, category in answer["stands_for"]:
        signs[category].steps.append((_SAME, (signs[general],)))
    offers = [(piece, category, int(weight), False) for piece, category, weight in answer["entry"]]
    offers += [(piece, category, 1, True) for piece, category in answer["holophrase"]]

    conjoined = {str(index) for index, node in enumerate(shape.nodes) if node.kind == "conjoined"}
    pieces: dict[tuple[str, bool], Piece] = {}
    shares: dict[tuple[Piece, Template], int] = {}
    for labels, category, weight, whole in offers:
        if signs[category].leaves:  # Conjuncts have no order, so two walks can find one piece.
            continue
        if (labels, whole) not in pieces:
            term = piece_term(read(labels), shape)
            term = canonical(term, conjoined)
            nodes = tuple(map(int, constants(term)))
            pieces[labels, whole] = Piece(term, piece_type(read(labels), shape), nodes, whole)
        piece = pieces[labels, whole]
        option = (piece, template_of(piece.type, labels, category))
        signs[category].leaves.append(option)
        shares[option] = weight
    totals: dict[Piece, int] = defaultdict(int)
    for (piece, _), weight in shares.items():
        totals[piece] += weight

    goals = [category for (category,) in answer["goal"]]
    numbering = _Numbering(grammar, solver)
    reached = [(node, goal) for goal in goals for node, _ in numbering.nodes((signs[goal], NOTHING))]
    options = {option: index for index, option in enumerate(dict.fromkeys(leaf for leaf, _ in numbering.leaves))}
    used = {piece: index for index, piece in enumerate(dict.fromkeys(piece for piece, _ in options))}
    steps = np.array(numbering.steps, dtype=np.float64).reshape(-1, 4).T
    return Graph(
        size=len(numbering.depths),
        depth=max(numbering.depths, default=0),
        pieces=tuple(used),
        option_piece=np.array([used[piece] for piece, _ in options], dtype=np.intp),
        templates=tuple(each for _, each in options),
        prior=np.array([shares[option] / totals[option[0]] for option in options]),
        leaf_option=np.array([options[option] for option, _ in numbering.leaves], dtype=np.intp),
        leaf_node=np.array([node for _, node in numbering.leaves], dtype=np.intp),
        left=steps[0].astype(np.intp),
        right=steps[1].astype(np.intp),
        parent=steps[2].astype(np.intp),
        weight=steps[3].copy(),
        goals=np.array([node for node, _ in reached], dtype=np.intp),
        goal_categories=tuple(decode_category(read(goal)) for _, goal in reached),
    )


def template_of(kind: Type, piece: str, category: str) -> Template:
    """The template that gives a piece a category, both as clingo prints them."""
    numbers: dict[str, str] = {}
    parts = _LABEL.split(f"({piece},{category})")
    parts[1::2] = [part if part[0] == '"' else numbers.setdefault(part, str(len(numbers))) for part in parts[1::2]]
    return _template(kind, "".join(parts))


@lru_cache(maxsize=1 << 14)
def _template(kind: Type, pair: str) -> Template:
    """With their labels renumbered, all the pieces of one pattern share this work."""
    _, piece, category = read(pair)
    return template(kind, decode_category(category), canonical(template_term(piece, category), ()))


class _Numbering:
    """Numbers the constituents that reach a goal in normal form, each after those that it is made of."""

    def __init__(self, grammar: Declarations, solver: Solver) -> None:
        self._normal_form = NormalForm(grammar)
        self._weights = {_SAME: 1.0} | {name: rule.weight for name, rule in grammar.combinators.items()}
        self._rules = solver.rules
        self._nodes: dict[View, list[tuple[int, float]]] = {}
        self.depths: list[int] = []
        self.leaves: list[tuple[tuple[Piece, Template], int]] = []
        self.steps: list[tuple[int, int, int, float]] = []

    def nodes(self, view: View) -> list[tuple[int, float]]:
        """The numbered constituents, with weights, whose sum a view is. A unary step needs no number."""
        if view in self._nodes:
            return self._nodes[view]
        self._nodes[view] = []
        sign, dropped = view
        found, pairs = [], []
        for step in sign.steps:
            if step in dropped:
                continue
            if step[0] not in self._weights:
                raise RuleError(f"{step[0]} has no combinator/3 to give its meaning", self._rules.find(step[0]))
            weight = self._weights[step[0]]
            first, *second = [self.nodes(child) for child in self._normal_form.views(sign, step)]
            if second:
                pairs += [(left, right, weight * a * b) for (left, a), (right, b) in product(first, second[0])]
            else:
                found += [(node, weight * inner) for node, inner in first]
        if pairs or sign.leaves:
            number, depths = len(self.depths), self.depths
            depths.append(max([max(depths[left], depths[right]) + 1 for left, right, _ in pairs], default=0))
            self.steps += [(left, right, number, weight) for left, right, weight in pairs]
            self.leaves += [(option, number) for option in sign.leaves]
            found.append((number, 1.0))
        self._nodes[view] = found
        return found
