"""λ-terms in normal form, and their reduction by evaluation.

A constant is a string. A variable is an integer: the number of λs between it and its own. Terms that differ
only in the names of their variables are therefore equal as tuples.

To reduce, a term is turned into a `Value`, in which each λ is a Python function. Values are applied with
`call` and read back with `reify`.

An argument with a role is the role applied to it. A role is spelled as a constant that begins with `ROLE`.
"""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import NamedTuple

#: A character that Unicode keeps for the inner use of programs. No name may hold it.
ROLE = "\ufdd0"


class Lambda(NamedTuple):
    body: Term


class Apply(NamedTuple):
    head: str | int
    arguments: tuple[Term, ...]


type Term = str | int | Lambda | Apply

#: A constant, a variable (counted from the outermost λ), a function, or `(head, *arguments)`.
type Value = "str | int | Callable[[Value], Value] | tuple[Value, ...]"


def evaluate(term: Term, scope: tuple[Value, ...] = ()) -> Value:
    if isinstance(term, str):
        return term
    if isinstance(term, int):
        return scope[term]
    if isinstance(term, Lambda):
        return lambda argument: evaluate(term.body, (argument, *scope))
    arguments = [evaluate(argument, scope) for argument in term.arguments]
    return (term.head, *arguments) if isinstance(term.head, str) else call(scope[term.head], *arguments)


def call(function: Value, *arguments: Value) -> Value:
    for argument in arguments:
        if callable(function):
            function = function(argument)
        else:
            function = (*function, argument) if isinstance(function, tuple) else (function, argument)
    return function


def reify(value: Value, depth: int = 0) -> Term:
    """The β-normal term of a value."""
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return depth - value - 1
    if isinstance(value, tuple):
        head, *arguments = [part if isinstance(part, str) else reify(part, depth) for part in value]
        assert isinstance(head, str | int)
        return Apply(head, tuple(arguments))
    return Lambda(reify(value(depth), depth + 1))


def apply(function: Term, *arguments: Term) -> Term:
    return reify(call(evaluate(function), *map(evaluate, arguments)))


def canonical(term: Term, conjunctions: Container[str]) -> Term:
    """One term for all that differ only by η, by the order of roles, or by the order and grouping of conjuncts."""
    if isinstance(term, Lambda):
        return _contract(canonical(term.body, conjunctions), conjunctions)
    if not isinstance(term, Apply):
        return term
    arguments = [part if isinstance(part, str) else canonical(part, conjunctions) for part in term.arguments]
    if term.head in conjunctions:
        arguments = sorted(conjuncts(Apply(term.head, tuple(arguments))), key=repr)
    return Apply(term.head, in_order(arguments))


def role_of(argument: Term) -> str:
    """Its role, or the empty text."""
    head = argument[0] if type(argument) is Apply else None
    return head[1:] if type(head) is str and head[:1] == ROLE else ""


def roles_in(term: Term) -> list[str]:
    parts = term.arguments if isinstance(term, Apply) else term if isinstance(term, Lambda) else ()
    return [*filter(None, [role_of(term)]), *(role for part in parts for role in roles_in(part))]


def without_role(argument: Term) -> Term:
    return argument.arguments[0] if isinstance(argument, Apply) and role_of(argument) else argument


def in_order(arguments: Sequence[Term]) -> tuple[Term, ...]:
    """Those without a role first, and then the others by their roles."""
    roles = list(map(role_of, arguments)) if len(arguments) > 1 else []
    if not any(roles):
        return tuple(arguments)
    ties = [repr(each) if role and roles.count(role) > 1 else "" for role, each in zip(roles, arguments, strict=True)]
    return tuple([arguments[at] for at in sorted(range(len(roles)), key=lambda at: (roles[at], ties[at]))])


def conjuncts(term: Apply) -> Iterator[Term]:
    """The arguments of a conjunction, with those of the same conjunction within it."""
    for argument in term.arguments:
        if isinstance(argument, Apply) and argument.head == term.head:
            yield from conjuncts(argument)
        else:
            yield argument


def _contract(body: Term, conjunctions: Container[str]) -> Term:
    """λx.f(x) is f. A conjunction has no last argument, so it is left alone."""
    if isinstance(body, Apply) and 0 in body.arguments and body.head not in conjunctions and not role_of(body):
        at = body.arguments.index(0)
        rest = body.arguments[:at] + body.arguments[at + 1 :]
        function = Apply(body.head, rest) if rest else body.head
        if all(map(role_of, rest[at:])) and 0 not in free_variables(function):
            return canonical(shift(function, -1), conjunctions)
    return Lambda(body)


def expand(term: Term, arity: int) -> Term:
    """The η-equal term that begins with at least `arity` λs."""
    if arity == 0:
        return term
    if isinstance(term, Lambda):
        return Lambda(expand(term.body, arity - 1))
    inner = shift(term, 1)
    assert not isinstance(inner, Lambda)
    body = Apply(inner.head, (*inner.arguments, 0)) if isinstance(inner, Apply) else Apply(inner, (0,))
    return Lambda(expand(body, arity - 1))


def shift(term: Term, by: int, depth: int = 0) -> Term:
    """The term as it reads under `by` more λs."""
    if isinstance(term, str):
        return term
    if isinstance(term, int):
        return term + by if term >= depth else term
    if isinstance(term, Lambda):
        return Lambda(shift(term.body, by, depth + 1))
    head = term.head + by if isinstance(term.head, int) and term.head >= depth else term.head
    return Apply(head, tuple(shift(argument, by, depth) for argument in term.arguments))


def free_variables(term: Term) -> set[int]:
    if isinstance(term, str):
        return set()
    if isinstance(term, int):
        return {term}
    if isinstance(term, Lambda):
        return {index - 1 for index in free_variables(term.body) if index}
    return free_variables(term.head).union(*map(free_variables, term.arguments))


def ignores_argument(term: Term) -> bool:
    return isinstance(term, Lambda) and (0 not in free_variables(term.body) or ignores_argument(term.body))


def constants(term: Term) -> list[str]:
    """Each occurrence of a constant, from left to right."""
    if isinstance(term, str):
        return [] if term[:1] == ROLE else [term]
    if isinstance(term, int):
        return []
    if isinstance(term, Lambda):
        return constants(term.body)
    return [name for part in (term.head, *term.arguments) for name in constants(part)]


def rename(term: Term, names: Mapping[str, str]) -> Term:
    """The term with some of its constants replaced."""
    if isinstance(term, str):
        return names.get(term, term)
    if isinstance(term, int):
        return term
    if isinstance(term, Lambda):
        return Lambda(rename(term.body, names))
    head = names.get(term.head, term.head) if isinstance(term.head, str) else term.head
    return Apply(head, tuple([rename(argument, names) for argument in term.arguments]))
