"""Semantic types: an atom is a string, and `<a,b>` is a function from a to b."""

from collections.abc import Sequence
from typing import NamedTuple


class Function(NamedTuple):
    argument: Type
    result: Type

    def __str__(self) -> str:
        return f"<{self.argument},{self.result}>"


type Type = str | Function

ENTITY = "e"
TRUTH = "t"


def curry(arguments: Sequence[Type], result: Type) -> Type:
    for argument in reversed(arguments):
        result = Function(argument, result)
    return result


def uncurry(kind: Type) -> tuple[list[Type], str]:
    """The types of all the arguments of a type, and the atom that it yields in the end."""
    arguments = []
    while isinstance(kind, Function):
        arguments.append(kind.argument)
        kind = kind.result
    return arguments, kind
