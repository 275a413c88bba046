"""Reading saved tables. Each is declared as a type, and msgspec checks and converts it.

Terms, types and categories are nested tuples, so they need no code to write them.
"""

from typing import TYPE_CHECKING, Annotated, Any

import msgspec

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


class _Field(type):
    """Msgspec cannot tell nested tuples apart by their lengths, so such a field names the function that reads it."""

    def __instancecheck__(cls, _: object) -> bool:
        return True


if TYPE_CHECKING:
    type SavedTerm = Term
    type SavedType = Type
    type SavedCategory = Category
else:
    SavedTerm, SavedType, SavedCategory = (_Field(each.__name__, (), {"read": each}) for each in (term, kind, category))

Count = Annotated[float, msgspec.Meta(gt=0, lt=1e300)]
Number = Annotated[int, msgspec.Meta(ge=0)]
SavedWords = tuple[str, ...]
SavedEntry = tuple[SavedWords, SavedCategory, SavedTerm]


def read[Table](data: Any, table: type[Table]) -> Table:
    """Raises a `ValueError` that says where the data is not such a table."""
    return msgspec.convert(data, table, dec_hook=lambda field, value: field.read(value))
