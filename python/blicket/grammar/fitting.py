"""Whether a λ-term has the type that some categories call for."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from blicket.grammar.encoding import encode_type
from blicket.logic.categories import Category, Functor, Primitive
from blicket.logic.principal import function, typings
from blicket.logic.terms import Term
from blicket.logic.types import Type


def fits(meaning: Term, categories: Sequence[Category], primitives: Mapping[str, list[Type]]) -> bool:
    """Whether a meaning takes those of all but the last category to that of the last.

    A primitive has one of the types that `primitives` gives it, or else a type of its own.
    """
    names = sorted({name for category in categories for name in _names(category)} & set(primitives))
    for kinds in product(*[primitives[name] for name in names]):
        *arguments, result = [_type(category, dict(zip(names, kinds, strict=True))) for category in categories]
        if any(True for _ in typings(meaning, function(arguments, result))):
            return True
    return False


def _names(category: Category) -> set[str]:
    return _names(category.result) | _names(category.argument) if isinstance(category, Functor) else {category.name}


def _type(category: Category, primitives: Mapping[str, Type]) -> Any:
    if isinstance(category, Functor):
        return function([_type(category.argument, primitives)], _type(category.result, primitives))
    known = isinstance(category, Primitive) and category.name in primitives
    return encode_type(primitives[category.name]) if known else f"[{category.name}]"
