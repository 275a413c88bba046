"""The learning graph: the packed forest of a meaning, as arrays. It has every derivation, and no words."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blicket.grammar.declarations import Declarations
from blicket.grammar.forest import NOTHING, SAME, Constituent, NormalForm, Step, View
from blicket.grammar.shapes import Shape
from blicket.lexicon.entries import Template
from blicket.logic.categories import Category
from blicket.logic.terms import Term
from blicket.logic.types import Type

Indices = NDArray[np.intp]
Weights = NDArray[np.float64]

#: What a primitive stands for: a node, or a term of `asp/machinery/hosts.lp`.
Label = Hashable
#: The value of an attribute, or the part and node whose entry gives it.
Borne = str | tuple[int, int]
Features = Mapping[Label, Mapping[str, Borne]]

#: Sums that ignore the words follow a derivation no deeper than this.
DEEPEST = 24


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
    #: And the option as it was offered.
    options: tuple[Option, ...]
    #: For each leaf: the option, and the constituent that it is.
    leaf_option: Indices
    leaf_node: Indices
    #: For each step: the constituents that it joins and makes, and the weight of its rule.
    left: Indices
    right: Indices
    parent: Indices
    weight: Weights
    #: And which of `takings` it is.
    taking: Indices
    #: The first is for the steps that tell nothing.
    takings: tuple[Taking | None, ...]
    goals: Indices
    #: For each goal, the weight of the unary rules that make a whole utterance of it, and that utterance's category.
    goal_weights: Weights
    goal_categories: tuple[Category, ...]
    #: For each shape that it was stitched from, the features of its nodes; and the root of the first.
    features: tuple[Features, ...]
    root: int

    @cached_property
    def piece_options(self) -> list[dict[Template, int]]:
        """For each piece, the option that it makes with each of its templates."""
        found: list[dict[Template, int]] = [{} for _ in self.pieces]
        for option, (piece, each) in enumerate(zip(self.option_piece.tolist(), self.templates, strict=True)):
            found[piece][each] = option
        return found

    @cached_property
    def markers(self) -> list[int]:
        return [at for at, each in enumerate(self.options) if each.is_marker]

    @cached_property
    def holophrases(self) -> list[int]:
        return [index for index, piece in enumerate(self.pieces) if piece.holophrase]


class Taking(NamedTuple):
    """The phrase for some node is taken as an argument, by a rule that some mode excludes."""

    part: int
    node: int
    rule: str


class Option(NamedTuple):
    piece: Piece
    template: Template
    #: What each primitive of its category stands for, from the result outwards.
    nodes: tuple[Label, ...]
    #: Whether the rules offer it as a marker, which has no constant and leaves a phrase as it was.
    is_marker: bool = False


def graph_of(
    goals: Sequence[tuple[Constituent, Category]],
    priors: Mapping[Option, float],
    features: Features,
    shape: Shape,
    grammar: Declarations,
    node_of: Callable[[Any], int],
) -> Graph:
    """The part of a forest that reaches its goals in normal form. The forest's leaves are options.

    `node_of` gives the node that a constituent's category stands for, once it has all its arguments.
    """
    numbering = _Numbering(grammar, shape, node_of)
    reached = [(*node, category) for goal, category in goals for node in numbering.nodes((goal, NOTHING))]
    numbering.finish()
    options = {option: index for index, option in enumerate(dict.fromkeys(leaf for leaf, _ in numbering.leaves))}
    used = {piece: index for index, piece in enumerate(dict.fromkeys(each.piece for each in options))}
    steps = np.array(numbering.steps, dtype=np.float64).reshape(-1, 5).T
    left, right, parent, taking = steps[:4].astype(np.intp)
    return Graph(
        size=len(numbering.numbered),
        depth=_depth(left, right, parent, len(numbering.numbered)),
        pieces=tuple(used),
        option_piece=np.array([used[each.piece] for each in options], dtype=np.intp),
        templates=tuple(each.template for each in options),
        options=tuple(options),
        features=(features,),
        root=shape.root,
        prior=np.array([priors[option] for option in options]),
        leaf_option=np.array([options[option] for option, _ in numbering.leaves], dtype=np.intp),
        leaf_node=np.array([node for _, node in numbering.leaves], dtype=np.intp),
        left=left,
        right=right,
        parent=parent,
        weight=steps[4].copy(),
        taking=taking,
        takings=tuple(numbering.takings),
        goals=np.array([node for node, _, _ in reached], dtype=np.intp),
        goal_weights=np.array([weight for _, weight, _ in reached]),
        goal_categories=tuple(category for _, _, category in reached),
    )


def _depth(left: Indices, right: Indices, parent: Indices, size: int) -> int:
    """Two words that undo each other can be said again and again, and then there is no deepest derivation."""
    reaches = np.ones(size, dtype=bool)
    for depth in range(DEEPEST):
        deep = parent[reaches[left] | reaches[right]]
        if not len(deep):
            return depth
        reaches = np.bincount(deep, minlength=size) > 0
    return DEEPEST


class _Numbering:
    def __init__(self, grammar: Declarations, shape: Shape, node_of: Callable[[Any], int]) -> None:
        self._node_of, self._telling = node_of, frozenset[str]().union(*grammar.excludes.values())
        self._normal_form = NormalForm(grammar, one_meaning=True, one_marker=not shape.written)
        self._weights = {SAME: 1.0} | {name: rule.weight for name, rule in grammar.combinators.items()}
        self._nodes: dict[View, list[tuple[int, float]]] = {}
        self.numbered: list[View] = []
        self.leaves: list[tuple[Option, int]] = []
        self.steps: list[tuple[int, int, int, int, float]] = []
        self.takings: dict[Taking | None, int] = {None: 0}

    def nodes(self, view: View) -> list[tuple[int, float]]:
        """The numbered constituents, with weights, whose sum a view is. A unary step needs no number."""
        if view not in self._nodes:
            sign, dropped = view
            steps = [step for step in sign.steps if step not in dropped]
            self._nodes[view] = found = [
                (node, self._weights[rule] * weight)
                for rule, children in steps
                if len(children) == 1
                for node, weight in self.nodes((children[0], NOTHING))
            ]
            if sign.leaves or any(len(children) == 2 for _, children in steps):
                found.append((len(self.numbered), 1.0))
                self.numbered.append(view)
        return self._nodes[view]

    def finish(self) -> None:
        for number, (sign, dropped) in enumerate(self.numbered):  # The list grows as the steps are followed.
            self.leaves += [(option, number) for option in sign.leaves]
            for step in sign.steps:
                if len(step[1]) == 2 and step not in dropped:
                    pairs = product(*map(self.nodes, self._normal_form.views(sign, step)))
                    taking, weight = self._taking(sign, step) if step[0] in self._telling else 0, self._weights[step[0]]
                    self.steps += [(a, b, number, taking, weight * x * y) for (a, x), (b, y) in pairs]

    def _taking(self, parent: Constituent, step: Step) -> int:
        taken = {self._node_of(child.category) for child in step[1]} - {self._node_of(parent.category), -1}
        return self.takings.setdefault(Taking(0, max(taken), step[0]), len(self.takings)) if taken else 0
