"""Types and categories as the rule files write them.

In learning each atom has a label, which says what part of the meaning it stands for. Python keeps it in the atom's
name, so that two atoms match only if their labels do.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from blicket.errors import RuleError
from blicket.logic.categories import (
    BACKWARD,
    FORWARD,
    Attribute,
    Category,
    Feature,
    Functor,
    Primitive,
    Variable,
    feature,
)
from blicket.logic.types import Function, Type
from blicket.solver.data import Data, Fact, read, write

#: In the place of a label, a frame or a second daughter.
NONE = "none"

_SLASHES = {"fwd": FORWARD, "bwd": BACKWARD}
_FUNCTORS = {slash: name for name, slash in _SLASHES.items()}
_LABELLED = "\0"


def encode_type(kind: Type) -> Data:
    return kind if isinstance(kind, str) else ("fun", encode_type(kind.argument), encode_type(kind.result))


def decode_type(data: Any) -> Type:
    match data:
        case str():
            return data
        case ("fun", argument, result):
            return Function(decode_type(argument), decode_type(result))
    raise RuleError(f'the rules made a type that is neither a "string" nor fun(A,B): {write(data)}')


@lru_cache(maxsize=1 << 14)
def encode_category(category: Category) -> Data:
    if isinstance(category, Functor):
        result, argument = encode_category(category.result), encode_category(category.argument)
        return (_FUNCTORS[category.slash], result, (category.mode,), argument)
    if isinstance(category, Variable):
        return ("var", category.name)
    name, _, label = category.name.partition(_LABELLED)
    return ("atom", name, ("", *map(_encode_feature, category.features)), read(label or NONE))


def _encode_feature(each: Feature) -> Data:
    if isinstance(each, Attribute):
        return ("feature", each.name, _encode_feature(each.value))
    return ("var", each.name) if isinstance(each, Variable) else _valued(*each.split("=")) if "=" in each else each


def _valued(name: str, value: str) -> Data:
    return ("feature", name, int(value) if re.fullmatch(r"0|[1-9][0-9]{0,8}", value) else value)


def features_in(data: Any) -> Iterator[Fact]:
    """A fact for each feature in an encoded category, since no rule can look into a tuple of unknown length."""
    if data[0] in _SLASHES:
        yield from features_in(data[1])
        yield from features_in(data[3])
    elif data[0] == "atom":
        yield from (("has_feature", data[2], each) for each in data[2][1:])


def decode_category(data: Any, labels: bool = False) -> Category:
    match data:
        case ("fwd" | "bwd" as name, result, (mode,), argument):
            return Functor(decode_category(result, labels), _SLASHES[name], decode_category(argument, labels), mode)
        case ("atom", str(name), features, label):
            name = labelled(name, label) if labels else name
            return Primitive(name, tuple(sorted(set(_decode_features(features)), key=str)))
        case ("var", str(name)):
            return Variable(name)
    cause = 'the rules made a category that is not fwd(X,Mode,Y), bwd(X,Mode,Y) or atom("Name",Features,Node)'
    raise RuleError(f"{cause}: {write(data)}")


def _decode_features(data: Any) -> Iterator[Feature]:
    match data:
        case ("", *parts):
            yield from (each for part in parts for each in _decode_features(part))
        case ("feature", str(name), (str() | int()) as value) | ("feature", str(name), ("var", value)):
            yield feature(f"{name}={value}")
        case str(text) | ("var", str(text)):
            yield feature(text)
        case _:
            raise RuleError(f'a feature must be a "string" or feature("attribute","value"), not {write(data)}')


def labelled(name: str, label: Any) -> str:
    return f"{unlabelled(name)}{_LABELLED}{write(label)}"


def unlabelled(name: str) -> str:
    return name.partition(_LABELLED)[0]
