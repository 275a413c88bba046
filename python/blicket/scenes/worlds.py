"""A small world and a language for it, as `corpora/worlds/kline.toml` describes one."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any, NamedTuple

from blicket.errors import InputError, Place
from blicket.files import BUNDLED, PathLike, read_text
from blicket.logic.notation import read_meaning, read_type
from blicket.logic.terms import Lambda, Term

DEFAULT_WORLD = BUNDLED / "corpora" / "worlds" / "kline.toml"
ROLES = ("subject", "object", "verb", "negation")


class Expression(NamedTuple):
    words: str
    meaning: Term
    #: For a referent, its properties. For an event, the events that it entails.
    facts: tuple[Term, ...] = ()

    @property
    def arity(self) -> int:
        meaning, count = self.meaning, 0
        while isinstance(meaning, Lambda):
            meaning, count = meaning.body, count + 1
        return count


@dataclass(frozen=True)
class World:
    signature: dict[str, str]
    #: The names of the orders that it could have.
    orders: tuple[str, ...]
    #: The roles of a clause, in the order in which they are spoken.
    order: tuple[str, ...]
    referents: tuple[Expression, ...]
    events: tuple[Expression, ...]
    negation: Expression | None
    present: tuple[int, int]
    distractors: tuple[int, int]
    bare: float
    negated: float
    noise: float
    entailment: bool


def read_world(path: PathLike | None = None, **changes: Any) -> World:
    """`changes` replace the keys at the top of the file. None changes nothing."""
    path = path or DEFAULT_WORLD
    text = read_text(path)
    try:
        return _world(tomllib.loads(text) | {key: value for key, value in changes.items() if value is not None})
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise InputError(f"this is not TOML: {error}", Place(str(path), int(line[1]) if line else 0)) from None
    except _Fault as fault:
        found = re.search(rf"(?m)^[^#\n]*?{re.escape(fault.near)}", text)
        line_number = text.count("\n", 0, found.start()) + 1 if found else 1
        raise InputError(
            fault.cause, None if changes.get(fault.near) is not None else Place(str(path), line_number)
        ) from None


class _Fault(Exception):
    """`near` is text on the line that is at fault."""

    def __init__(self, near: str, cause: str) -> None:
        self.near, self.cause = near, cause


def _world(keys: dict[str, Any]) -> World:
    if unknown := sorted(keys.keys() - World.__annotations__.keys()):
        raise _Fault(unknown[0], f"a world has no key {unknown[0]}")
    signature, orders = _get(keys, "signature", dict, {}), _get(keys, "orders", dict, {})
    for text in signature.values():
        _notation(read_type, text)
    name = _get(keys, "order", str)
    order = tuple(str(orders.get(name.upper(), orders.get(name, name))).split())
    if not set(ROLES[:3]) <= set(order) <= set(ROLES):
        raise _Fault("order", f"order must be one of {', '.join(orders)}, or the roles {' '.join(ROLES)} in some order")
    referents = tuple(_expression(each, "properties") for each in _get(keys, "referents", list))
    events = tuple(_expression(each, "entails") for each in _get(keys, "events", list))
    present = _span(keys, "present", [1, len(referents)])
    if not events or any(event.arity not in (1, 2) for event in events):
        raise _Fault("events", r"a world needs events, each of one or two arguments: \x.move(x) or \x y.see(x,y)")
    if not max(event.arity for event in events) <= present[1] <= len(referents):
        raise _Fault("present", "the most referents present must be enough for every event, and no more than there are")
    negation = _expression(keys["negation"], "") if "negation" in keys else None
    shares = {key: _get(keys, key, int | float, 0.0) for key in ("bare", "negated", "noise")}
    for key, share in shares.items():
        if not 0 <= share <= 1:
            raise _Fault(key, f"{key} must be from 0 to 1")
    if shares["negated"] and not (negation and ROLES[3] in order):
        raise _Fault("negated", "negated clauses need a [negation], and a place for it in the order")
    distractors, entailment = _span(keys, "distractors", 0), _get(keys, "entailment", bool, False)
    return World(
        signature,
        tuple(orders),
        order,
        referents,
        events,
        negation,
        present,
        distractors,
        entailment=entailment,
        **shares,
    )


def _get(keys: Any, key: str, kind: Any, default: Any = None) -> Any:
    value = keys.get(key, default) if isinstance(keys, dict) else None
    if not isinstance(value, kind):
        raise _Fault(key, f"{key} is missing" if value is None else f"{key} cannot be {value!r}")
    return value


def _span(keys: dict[str, Any], key: str, default: Any) -> tuple[int, int]:
    match keys.get(key, default):
        case int(both) if 0 <= both <= 1000:
            return both, both
        case [int(least), int(most)] if 0 <= least <= most <= 1000:
            return least, most
    raise _Fault(key, f"{key} must be a number from 0 to 1000, or [least, most]")


def _expression(keys: Any, facts: str) -> Expression:
    meanings = [_notation(read_meaning, text) for text in (_get(keys, "meaning", str), *_get(keys, facts, list, []))]
    return Expression(_get(keys, "words", str), meanings[0], tuple(meanings[1:]))


def _notation(reader: Any, text: Any) -> Any:
    try:
        return reader(str(text))
    except InputError as error:
        raise _Fault(str(text), error.cause) from None
