"""Types and categories as the rule files write them."""

from typing import Any

from blicket.errors import RuleError
from blicket.logic.categories import BACKWARD, FORWARD, MODES, Category, Functor, Primitive, Variable, feature
from blicket.logic.types import Function, Type
from blicket.solver.data import Data

_SLASHES = {"fwd": FORWARD, "bwd": BACKWARD}
_FUNCTORS = {slash: name for name, slash in _SLASHES.items()}


def encode_type(kind: Type) -> Data:
    return kind if isinstance(kind, str) else ("fun", encode_type(kind.argument), encode_type(kind.result))


def decode_type(data: Any) -> Type:
    match data:
        case str():
            return data
        case ("fun", argument, result):
            return Function(decode_type(argument), decode_type(result))
    raise RuleError(f'the rules made a type that is neither a "string" nor fun(A,B): {data}')


def encode_category(category: Category) -> Data:
    if isinstance(category, Functor):
        result, argument = encode_category(category.result), encode_category(category.argument)
        return (_FUNCTORS[category.slash], result, (category.mode,), argument)
    if isinstance(category, Variable):
        return ("var", category.name)
    features = [each if isinstance(each, str) else ("var", str(each)) for each in category.features]
    return ("atom", category.name, ("", *features), ("none",))


def decode_category(data: Any) -> Category:
    """The category, without the nodes that label its atoms."""
    match data:
        case ("fwd" | "bwd" as name, result, (mode,), argument) if mode in MODES:
            return Functor(decode_category(result), _SLASHES[name], decode_category(argument), mode)
        case ("atom", str(name), ("", *features), _):
            return Primitive(name, tuple(each if isinstance(each, str) else feature(each[1]) for each in features))
        case ("var", str(name)):
            return Variable(name)
    raise RuleError(f"the rules made a category that is not fwd(X,Mode,Y), bwd(X,Mode,Y) or atom/3: {data}")
