"""What a grammar says outright, before it is shown any meaning or category."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from blicket.errors import NotationError, RuleError
from blicket.grammar.encoding import decode_type
from blicket.grammar.matching import Matcher
from blicket.grammar.questions import DECLARATIONS, HISTORY, STEPS
from blicket.logic.categories import Functor, Primitive
from blicket.logic.notation import read_meaning
from blicket.logic.terms import Term
from blicket.logic.types import Type
from blicket.solver.client import Answer, Solver
from blicket.solver.data import read
from blicket.solver.rules import Rules, suggestion
from blicket.solver.statements import STRING

_OUTDATED = (
    "these rules are a copy of an earlier grammar; run `blicket rules init` in a new folder and make your edits there, "
    'or put them in a file that begins with #include "grammar_rules.lp".'
)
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
    constants_per_entry: int
    empty_words: bool
    primitive_types: frozenset[Type]
    supertypes: Mapping[Type, Type]
    types: Mapping[str, Type]
    connectives: frozenset[str]
    conjunctions: frozenset[str]
    type_keeping: frozenset[str]
    disabled: frozenset[str]
    #: The value of each setting, both as clingo prints them.
    settings: Mapping[str, str]
    #: The semantic types of each primitive category.
    primitives: Mapping[str, list[Type]]
    #: What is asked about the steps of derivations.
    asked: Mapping[str, int]
    #: Whether some mark of history bears on the categories that a learner is offered.
    learns_history: bool
    # The rest are as the files of `asp/theory` describe them.
    commuting: frozenset[tuple[str, int, str]]
    unary_depth: int
    window: int
    apart: Mapping[Any, int]
    free_conjuncts: int
    first_conjuncts_together: bool
    distributive: frozenset[str]
    matcher: Matcher
    exact_modes: frozenset[str]
    assigned: frozenset[str]
    marker_attribute: str
    coordinated: frozenset[str]
    coordinator_mode: str
    moded: frozenset[str]
    #: For each mode that may be learned, the rules that it excludes.
    excludes: Mapping[str, frozenset[str]]
    at_root: Mapping[str, str]
    transparent: tuple[type, ...]
    percolating: Mapping[tuple[str, str], frozenset[str]]
    empty_words_follow: bool
    syntactic_affixes: bool
    mood_words: tuple[int, ...]


def declarations(solver: Solver) -> Declarations:
    found = {name: sorted(rows) for name, rows in solver.ask([], DECLARATIONS.asked).items()}
    combinators, settings = _combinators(found, solver.rules), _settings(found, solver.rules)
    if not any(atom.name == "allowed" for each in solver.rules.statements for atom in each.heads):
        raise RuleError(_OUTDATED, solver.rules.find())

    def chosen(name: str) -> dict[Any, str]:
        """The settings `name(Which)`."""
        return {read(each)[1]: value for each, value in settings.items() if each.startswith(f"{name}(")}

    def switched_on(name: str) -> list[Any]:
        return [which for which, value in chosen(name).items() if value == "yes"]

    percolating: dict[tuple[str, str], frozenset[str]] = {}
    for attribute, source, target in (map(read, row) for row in found["percolates"]):
        percolating[source, target] = percolating.get((source, target), frozenset()) | {attribute}
    primitives: dict[str, list[Type]] = {}
    for kind, name in found["primitive"]:
        primitives.setdefault(read(name), []).append(decode_type(read(kind)))
    redundant: dict[tuple[str, int], frozenset[str]] = {}
    for inner, side, outer in found["redundant"]:
        if side in _SIDES:
            redundant[outer, _SIDES[side]] = redundant.get((outer, _SIDES[side]), frozenset()) | {inner}
    learns_history = any(each not in found["unlearned"] for each in found["history"])
    return Declarations(
        combinators=combinators,
        chains=tuple(frozenset(rule for at, rule in found["chain"] if at == side) for side in _SIDES),
        redundant=redundant,
        constants_per_entry=_positive("constants_per_entry", settings.get("constants_per_entry", ""), solver.rules),
        words_per_entry=_positive("words_per_entry", settings.get("words_per_entry", ""), solver.rules),
        asked=STEPS | HISTORY if found["history"] else STEPS,
        commuting=frozenset((inner, _SIDES.get(side, 0), outer) for inner, side, outer in found["commutes"]),
        unary_depth=int(settings.get("unary_depth", 0)),
        learns_history=learns_history,
        window=0 if learns_history else int(settings.get("window", 0)),
        apart={which: int(size) for which, size in chosen("apart").items()},
        free_conjuncts=int(settings.get("free_conjuncts", 0)),
        first_conjuncts_together=settings.get("conjuncts_together") == "first",
        distributive=frozenset(switched_on("distributive")),
        matcher=Matcher(settings.get("missing_features") == "yes", settings.get("extra_features") == "yes"),
        assigned=frozenset(read(each) for (each,) in found["assigned"]),
        marker_attribute=str(read(settings.get("marker_attribute", '""'))),
        at_root={read(name): value.strip('"') for name, value in found["at_root"]},
        coordinated=frozenset(read(name) for (name,) in found["coordinated"]),
        coordinator_mode=settings.get("coordinator_mode", ""),
        moded=frozenset(read(name) for (name,) in found["moded"]),
        excludes={
            mode: frozenset(rule for each, rule in found["excludes"] if each == mode) for mode, _ in found["excludes"]
        },
        exact_modes=frozenset(mode for (mode,) in switched_on("exact")),
        transparent=tuple({"functor": Functor, "primitive": Primitive}[each] for (each,) in switched_on("transparent")),
        percolating=percolating,
        empty_words_follow=settings.get("empty_words_join") == "previous",
        syntactic_affixes=settings.get("affixes") == "syntactic",
        mood_words=tuple({"first": 0, "last": -1}[each] for (each,) in switched_on("mood")),
        empty_words=settings.get("empty_words") == "yes",
        primitive_types=frozenset(kind for kinds in primitives.values() for kind in kinds),
        supertypes={decode_type(read(narrow)): decode_type(read(wide)) for narrow, wide in found["subtype"]},
        types={read(name): decode_type(read(kind)) for name, kind in found["has_type"]},
        connectives=frozenset(read(name) for (name,) in found["connective"]),
        conjunctions=frozenset(read(name) for (name,) in found["conjunction"]),
        type_keeping=frozenset(read(name) for (name,) in found["keeps_type"]),
        disabled=frozenset(name for (name,) in found["disabled"]),
        settings=settings,
        primitives=primitives,
    )


def _combinators(found: Answer, rules: Rules) -> dict[str, Combinator]:
    if not found["combinator"]:
        cause = 'no combinator is defined; to build on the default grammar, add #include "grammar_rules.lp".'
        raise RuleError(cause, rules.find())
    penalties = {rule: _positive(f"penalty({rule})", factor, rules) for rule, factor in found["penalty"]}
    combinators: dict[str, Combinator] = {}
    for name, symbol, meaning in found["combinator"]:
        if name in combinators:
            raise RuleError(f"{name} is declared twice; give one another name", rules.find(f"combinator({name}", name))
        try:
            term = read_meaning(str(read(meaning)), wide=True)
        except NotationError as error:
            raise RuleError(f"in the meaning of {name}: {error}", rules.find(f"combinator({name}", name)) from None
        combinators[name] = Combinator(name, str(read(symbol)), term, 1 / penalties.get(name, 1))
    named = [row[0] for row in found["disabled"]] + [row[1] for row in found["chain"]]
    named += [name for inner, _, outer in found["redundant"] for name in (inner, outer)] + list(penalties)
    for name in named:
        # The default grammar may go on naming a combinator that a copy of it has deleted.
        if name not in combinators and any(name in each.text for each in rules.edits or rules.statements):
            raise RuleError(f"{name} names no combinator{suggestion(name, combinators)}", rules.find(name))
    return combinators


def _settings(found: Answer, rules: Rules) -> dict[str, str]:
    defaults = {row[0]: row[1] for row in found["default"]}
    settings: dict[str, str] = {}
    for name, value in found["value"]:
        if cause := _unfit(name, value, settings.setdefault(name, value), defaults, rules) or _unlisted(
            name, value, found
        ):
            raise RuleError(cause, rules.find(f"{name},{value}", name, name.partition("(")[0]))
    return settings


def _unfit(name: str, value: str, first: str, defaults: Mapping[str, str], rules: Rules) -> str | None:
    """Why a setting cannot have a value, if it cannot. The defaults of its kind show what it takes."""
    if value != first:
        return f"{name} is given two values, {first} and {value}; keep one, or change a default with set({name}, ...)"
    if name not in defaults and not _is_read(name, rules):
        return f"there is no setting {name}{suggestion(name, defaults)}"
    kin = [each for other, each in defaults.items() if other.partition("(")[0] == name.partition("(")[0]]
    if any(each.isdigit() for each in kin) and not value.isdigit():
        return f"{name} must be a whole number from 0 up, not {value}"
    if not {"yes", "no"}.isdisjoint(kin) and value not in ("yes", "no"):
        return f"{name} must be yes or no, not {value}"
    return None


def _unlisted(name: str, value: str, found: Answer) -> str | None:
    choices = [choice for setting, choice in found["choice"] if setting == name]
    if choices and value not in choices:
        return f"{name} must be {' or '.join(choices)}, not {value}"
    kind, defaults = name.partition("(")[0], [row[0] for row in found["default"]]
    if kind in ("mood", "transparent") and name not in defaults:
        return f"there is no setting {name}{suggestion(name, defaults)}"
    return None


def _is_read(setting: str, rules: Rules) -> bool:
    """Whether each word in the name of a setting also stands where it is not being set."""
    atoms = [atom for each in rules.statements for atom in each.atoms if atom.name != "set"]
    known = {word for atom in atoms for argument in atom.arguments for word in re.findall(r"\w+", argument)}
    return known.issuperset(re.findall(r"\w+", re.sub(STRING, "", setting)))


def _positive(name: str, value: str, rules: Rules) -> int:
    if not value.isdigit() or int(value) < 1:
        raise RuleError(f"{name} must be a whole number from 1 up", rules.find(name))
    return int(value)
