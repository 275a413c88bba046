"""Reading λ-terms off the labels in pieces and categories.

A label is a node of the meaning. An argument with the label n says "I stand for node n", so the term of a
labelled category is the meaning under its result, with each such node replaced by that argument. A functor
whose result has the label applied(n) stands for node n as a whole.
"""

from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any

from blicket.errors import RuleError
from blicket.grammar.shapes import Shape
from blicket.logic.principal import is_function
from blicket.logic.terms import ROLE, Lambda, Term, Value, call, reify
from blicket.logic.types import Function, Type
from blicket.solver.data import write

#: What each label stands for. It may depend on labels that are bound later.
Scope = Mapping[Any, Callable[["Scope"], Value]]
#: The value of a label that no argument stands for.
Filling = Callable[[Any, Scope], Value]


def piece_of(category: Any) -> Any:
    """A labelled category without its directions and names, which is how pieces are written."""
    if category[0] == "atom":
        return category[3]
    if isinstance(result := piece_of(category[1]), tuple) and result[0] == "applied":
        return result[1]
    return ("fun", piece_of(category[3]), result)


def piece_type(piece: Any, shape: Shape) -> Type:
    if is_function(piece):
        return Function(piece_type(piece[1], shape), piece_type(piece[2], shape))
    return shape.nodes[piece if isinstance(piece, int) else piece[1]].type


def piece_term(piece: Any, shape: Shape) -> Term:
    """The meaning of a piece. Each constant in it is the number of its node."""

    def below(index: int, scope: Scope, binders: tuple[int, ...]) -> Value:
        if not binders:
            return _value(index, scope, fill)
        return lambda variable: below(index, _bind(binders[0], variable, scope, fill), binders[1:])

    def fill(label: Any, scope: Scope) -> Value:
        if _is_joined(label):
            return _join(str(label[1]), label, scope, fill)
        index, mask = (label, -1) if isinstance(label, int) else label[1:]
        node, parts = shape.nodes[index], []
        if node.kind == "occurrence":
            return _value(node.arguments[0], scope, fill)
        for hole in scope:
            if isinstance(hole, tuple) and hole[:2] == ("group", index) and hole[2] & mask == hole[2]:
                parts.append(scope[hole](scope))
                mask &= ~hole[2]
        children = [child for position, child in enumerate(node.arguments) if mask >> position & 1]
        parts += [below(child, scope, shape.nodes[child].binders) for child in children]
        parts = [call(ROLE + role, part) if role else part for part, role in zip_longest(parts, node.roles)]
        return call(*parts) if node.kind == "application" else call(str(index), *parts)

    return reify(_value(piece, {}, fill))


def template_term(piece: Any, category: Any) -> Term:
    """The function that takes the meaning of a piece to its meaning under a category."""

    def fill(label: Any, scope: Scope) -> Value:
        if _is_joined(label):
            return _join(label[3], label, scope, fill)
        raise RuleError(f"the rules offer a piece a category in which nothing stands for its node {write(label)}")

    wanted = piece_of(category)
    return Lambda(0) if piece == wanted else reify(_value(("fun", piece, wanted), {}, fill))


def _is_joined(label: Any) -> bool:
    return isinstance(label, tuple) and label[0] == "joined"


def _join(name: str, label: Any, scope: Scope, fill: Filling) -> Value:
    """A conjunct together with whatever it modifies."""
    return call(name, _value(("host", label[1]), scope, fill), _value(label[2], scope, fill))


def _value(piece: Any, scope: Scope, fill: Filling) -> Value:
    if is_function(piece):
        return lambda argument: _value(piece[2], _bind(piece[1], argument, scope, fill), fill)
    return scope[piece](scope) if piece in scope else fill(piece, scope)


def _bind(hole: Any, argument: Value, scope: Scope, fill: Filling) -> Scope:
    """A hole that is a function stands for its result, once it is given the values of its own arguments."""
    parameters = []
    while is_function(hole):
        parameters.append(hole[1])
        hole = hole[2]
    return {**scope, hole: lambda inner: call(argument, *[_value(each, inner, fill) for each in parameters])}
