"""Terms, types, categories and counts from JSON. Being tuples and numbers, they need no code to write them."""

from typing import Any

from blicket.logic.categories import Attribute, Category, Feature, Functor, Primitive, Variable
from blicket.logic.terms import Apply, Lambda, Term
from blicket.logic.types import Function, Type


def term(data: Any, depth: int = 0) -> Term:
    match data:
        case str():
            return data
        case int() if 0 <= data < depth:
            return data
        case [body]:
            return Lambda(term(body, depth + 1))
        case [str() | int() as head, [_, *_] as arguments]:
            term(head, depth)
            return Apply(head, tuple([term(argument, depth) for argument in arguments]))
    raise ValueError(f"{data} is not a term")


def kind(data: Any) -> Type:
    return data if isinstance(data, str) else Function(*map(kind, data))


def category(data: Any) -> Category:
    match data:
        case [str(name)]:
            return Variable(name)
        case [str(name), features]:
            return Primitive(name, tuple(map(_feature, features)))
        case [result, "/" | "\\" as slash, argument, str(mode)]:
            return Functor(category(result), slash, category(argument), mode)
    raise ValueError(f"{data} is not a category")


def _feature(data: Any) -> Feature:
    return data if isinstance(data, str) else Attribute(data[0], Variable(*data[1])) if data[1:] else Variable(*data)


def count(data: Any) -> float:
    if not 0 < data < 1e300:
        raise ValueError(f"{data} is not a count")
    return float(data)
