"""The most general types of a λ-term, by unification.

A type here is `("fun", argument, result)`, an `Unknown`, or any other value as an atom.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from blicket.logic.terms import Apply, Lambda, Term, without_role


class Unknown:
    """A type that is still to be found."""


Solution = Mapping[Unknown, Any]
#: For a constant with its arguments, each type that it may have.
Constants = Callable[[str, tuple[Term, ...]], Iterable[Any]]


def function(arguments: Sequence[Any], result: Any) -> Any:
    return ("fun", arguments[0], function(arguments[1:], result)) if arguments else result


def is_function(kind: Any) -> bool:
    return isinstance(kind, tuple) and kind[0] == "fun"


def typings(term: Term, wanted: Any, constants: Constants = lambda *_: [Unknown()]) -> Iterator[Solution]:
    """Each way in which a term has a type. By default, a constant may have any."""

    def check(goals: list[tuple[Term, Any, tuple[Any, ...]]], solution: Solution) -> Iterator[Solution]:
        if not goals:
            yield solution
            return
        (part, kind, scope), *rest = goals
        if isinstance(part, Lambda):
            argument, result = Unknown(), Unknown()
            if (found := unify(kind, function([argument], result), solution)) is not None:
                yield from check([(part.body, result, (argument, *scope)), *rest], found)
            return
        head, arguments = part if isinstance(part, Apply) else (part, ())
        below = [(without_role(each), Unknown(), scope) for each in arguments]
        for own in [scope[head]] if isinstance(head, int) else constants(str(head), arguments):
            if (found := unify(own, function([goal[1] for goal in below], kind), solution)) is not None:
                yield from check(below + rest, found)

    return check([(term, wanted, ())], {})


def unify(one: Any, other: Any, solution: Solution) -> Solution | None:
    one, other = solved(one, solution), solved(other, solution)
    if one == other:
        return solution
    if is_function(one) and is_function(other):
        first = unify(one[1], other[1], solution)
        return None if first is None else unify(one[2], other[2], first)
    for unknown, kind in ((one, other), (other, one)):
        if isinstance(unknown, Unknown) and unknown not in unknowns(kind):
            return {**solution, unknown: kind}
    return None


def solved(kind: Any, solution: Solution) -> Any:
    if is_function(kind):
        return ("fun", solved(kind[1], solution), solved(kind[2], solution))
    return solved(solution[kind], solution) if isinstance(kind, Unknown) and kind in solution else kind


def unknowns(kind: Any) -> list[Unknown]:
    """Each occurrence of one."""
    return unknowns(kind[1]) + unknowns(kind[2]) if is_function(kind) else [kind] * isinstance(kind, Unknown)
