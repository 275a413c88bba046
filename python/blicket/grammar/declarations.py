"""What a grammar says outright, before it is shown any meaning or category."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from blicket.errors import NotationError, RuleError
from blicket.grammar.encoding import decode_type
from blicket.logic.notation import read_meaning
from blicket.logic.terms import Term
from blicket.logic.types import Type
from blicket.solver.client import Solver
from blicket.solver.data import read

_PREDICATES = {
    "combinator": 3,
    "penalty": 2,
    "disabled": 1,
    "chain": 2,
    "redundant": 3,
    "value": 2,
    "primitive": 2,
    "subtype": 2,
    "has_type": 2,
    "connective": 1,
    "conjunction": 1,
}
_SIDES = {"left": 0, "right": 1}


class Combinator(NamedTuple):
    name: str
    symbol: str
    meaning: Term
    weight: float


@dataclass(frozen=True)
class Declarations:
    combinators: Mapping[str, Combinator]
    #: For the left side (0) and the right (1), the rules whose function stands on that side.
    chains: tuple[frozenset[str], ...]
    #: For an outer rule and a side, the inner rules whose results it need not take there.
    redundant: Mapping[tuple[str, int], frozenset[str]]
    words_per_entry: int
    empty_words: bool
    primitive_types: frozenset[Type]
    supertypes: Mapping[Type, Type]
    types: Mapping[str, Type]
    connectives: frozenset[str]
    conjunctions: frozenset[str]


def declarations(solver: Solver) -> Declarations:
    found = {name: sorted(rows) for name, rows in solver.ask([], _PREDICATES).items()}
    values: dict[str, Any] = {}
    for name, value in found["value"]:
        if values.setdefault(name, read(value)) != read(value):
            raise RuleError(f"{name} is given two values", solver.rules.find(name))
    if not found["combinator"]:
        cause = 'no combinator is defined; to build on the default grammar, add #include "grammar_rules.lp".'
        raise RuleError(cause, solver.rules.find(""))

    def positive(name: str, value: Any) -> int:
        if not isinstance(value, int) or value < 1:
            raise RuleError(f"{name} must be a whole number from 1 up", solver.rules.find(name))
        return value

    penalties = {rule: positive(f"penalty({rule})", read(factor)) for rule, factor in found["penalty"]}
    combinators = {}
    for name, symbol, meaning in found["combinator"]:
        try:
            term = read_meaning(str(read(meaning)))
        except NotationError as error:
            raise RuleError(f"in the meaning of {name}: {error}", solver.rules.find(name)) from None
        combinators[name] = Combinator(name, str(read(symbol)), term, 1 / penalties.get(name, 1))
    for (name,) in found["disabled"]:
        if name not in combinators:
            near = "".join(f"; did you mean {each}?" for each in get_close_matches(name, combinators, 1))
            raise RuleError(f"disabled({name}) names no combinator{near}", solver.rules.find(name))

    redundant: dict[tuple[str, int], frozenset[str]] = {}
    for inner, side, outer in found["redundant"]:
        if side in _SIDES:
            redundant[outer, _SIDES[side]] = redundant.get((outer, _SIDES[side]), frozenset()) | {inner}
    return Declarations(
        combinators=combinators,
        chains=tuple(frozenset(rule for at, rule in found["chain"] if at == side) for side in _SIDES),
        redundant=redundant,
        words_per_entry=positive("words_per_entry", values.get("words_per_entry")),
        empty_words=values.get("empty_words") == ("yes",),
        primitive_types=frozenset(decode_type(read(kind)) for kind, _ in found["primitive"]),
        supertypes={decode_type(read(narrow)): decode_type(read(wide)) for narrow, wide in found["subtype"]},
        types={read(name): decode_type(read(kind)) for name, kind in found["has_type"]},
        connectives=frozenset(read(name) for (name,) in found["connective"]),
        conjunctions=frozenset(read(name) for (name,) in found["conjunction"]),
    )
