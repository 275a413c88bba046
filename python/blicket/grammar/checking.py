"""Mistakes in rules that clingo accepts: misspelt names, missing or unfit meanings, and edits without effect."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from itertools import product
from typing import Any

from blicket.errors import Place, RuleError, note
from blicket.grammar.declarations import Declarations
from blicket.grammar.directions import Directions
from blicket.grammar.encoding import decode_category, encode_category
from blicket.grammar.fitting import fits
from blicket.grammar.idleness import Idleness
from blicket.grammar.questions import ACTIONS, SIGNS
from blicket.grammar.unmatched import Unmatched
from blicket.logic.categories import BACKWARD, FORWARD, Category, Functor, Primitive
from blicket.logic.notation import show_meaning
from blicket.solver.client import Solver
from blicket.solver.data import Fact, read
from blicket.solver.rules import Rules, suggestion
from blicket.solver.spelling import Slip, slips
from blicket.solver.statements import STRING, Statement

#: A constant that is so like the name of a combinator, from 0 to 1, is taken for a slip.
_NEARLY = 0.95


def check_edits(solver: Solver, grammar: Declarations) -> None:
    """Raise the first mistake in what the rules add to the default grammar, and note each edit that is idle.

    For that grammar, this costs nothing.
    """
    rules = solver.rules
    if not rules.edits:
        return
    check_names(rules, rules.edits, grammar)
    # What is switched off in one grammar of a family may be on in another.
    found = idle_edits(rules, rules.edits, grammar, switches=not any(each.is_choice for each in rules.edits))
    if any(atom.name in ("combinator", *ACTIONS) for each in rules.edits for atom in each.heads):
        check_meanings(solver, grammar, found)
    for slip in found:
        if not slip.harmless and slip.error.place:
            _note_once(slip.error.cause, slip.error.place)


@cache
def _note_once(cause: str, place: Place) -> None:
    """One command may build several grammars from a file."""
    note(cause, place)


def idle_edits(rules: Rules, suspects: Sequence[Statement], grammar: Declarations, switches: bool) -> list[Slip]:
    """The statements that can have no effect, or have one in only some directions, with one cause for each.

    With `switches`, also those about something that is switched off.
    """
    directions = Directions(rules, suspects)
    idleness = Idleness(rules, directions.patterns, grammar)
    errors = [*idleness.unused(suspects), *idleness.switched_off(suspects if switches else ())]
    found = [
        *Unmatched(rules, directions.patterns, grammar).slips(suspects),
        *directions.slips(),
        *(Slip(error, False) for error in errors),
    ]
    first: dict[Place | None, Slip] = {}
    for slip in sorted(found, key=lambda each: each.harmless):
        first.setdefault(slip.error.place, slip)
    return list(first.values())


def check_names(rules: Rules, statements: Sequence[Statement], grammar: Declarations) -> None:
    """Raise the first predicate or combinator that some statements misspell."""
    for slip in slips(rules, statements):
        if not slip.harmless:
            raise slip.error
    for statement in statements:
        for atom in statement.atoms:
            if atom.name in ACTIONS and atom.arguments and _is_unknown(name := atom.arguments[0], grammar):
                raise RuleError(_meaningless(name, suggestion(name, grammar.combinators)), statement.place)
        for name in _rule_names(statement, grammar):
            if _is_unknown(name, grammar):
                raise RuleError(f"{name} names no combinator{suggestion(name, grammar.combinators)}", statement.place)


def _rule_names(statement: Statement, grammar: Declarations) -> list[str]:
    """What stands where a combinator's name belongs, and any other constant that is nearly such a name."""
    names = [atom.arguments[0] for atom in statement.atoms if atom.name in ("blocked", "step") and atom.arguments]
    constants = re.findall(r"\b[a-z]\w*\b(?!\()", re.sub(STRING, "", statement.text))
    return names + [each for each in constants if get_close_matches(each, grammar.combinators, 1, _NEARLY)]


def _is_unknown(name: str, grammar: Declarations) -> bool:
    return bool(re.fullmatch(r"[a-z]\w*", name)) and name not in grammar.combinators


def check_meanings(solver: Solver, grammar: Declarations, idle: Sequence[Slip] = ()) -> None:
    """Have each combinator act on some categories, and check the type of its meaning against what it makes.

    If a rule makes something that is no category, one of the `idle` edits may tell why.
    """
    rules = solver.rules
    answer = solver.ask(sample_signs(rules, grammar), ACTIONS)
    actions = (
        answer["combine"]
        + answer["unary"]
        + [[rule, category, result] for rule, category, _, result in answer["raise"]]
    )
    for name, *texts in sorted(actions, key=lambda action: (_repeats(action), action)):
        if name not in grammar.combinators:
            raise RuleError(_meaningless(name, suggestion(name, grammar.combinators)), rules.find(name))
        categories = [_category(text, name, rules, idle) for text in texts]
        meaning = grammar.combinators[name].meaning
        if not fits(meaning, categories, grammar.primitives):
            *taken, made = map(str, categories)
            cause = (
                f"the meaning of {name}, {show_meaning(meaning)}, does not fit {'  '.join(taken)}  =>  {made}; "
                f"it must take the meaning of {', then that of '.join(taken)}, and give that of {made}"
            )
            raise RuleError(cause, rules.find(f"combinator({name}", name))


def _category(text: str, rule: str, rules: Rules, idle: Sequence[Slip]) -> Category:
    try:
        return decode_category(read(text))
    except RuleError:
        place = rules.find(*(f"{action}({rule}" for action in ACTIONS), rule)
        cause = (
            f'{rule} acts on or makes {text}, which is not fwd(X,Mode,Y), bwd(X,Mode,Y) or atom("Name",Features,Label)'
        )
        raise next((each.error for each in idle if each.error.place == place), RuleError(cause, place)) from None


def sample_signs(rules: Rules, grammar: Declarations) -> list[Fact]:
    """A chart for trying rules on: each pattern that a rule looks for, and the simplest real categories."""
    wanted = [atom for each in rules.statements for atom in each.body if atom.name in SIGNS]
    patterns = {_instance(term) for atom in wanted for term in atom.terms}
    atoms = [Primitive(name) for name in grammar.primitives]
    simple = [Functor(*parts) for parts in product(atoms, (FORWARD, BACKWARD), atoms)]
    signs = sorted(map(encode_category, {*patterns, *atoms, *simple}), key=repr)
    return [(predicate, sign) for sign in signs for predicate in ("given", "fresh")]


def _instance(pattern: Any) -> Category:
    """A pattern, with each variable as a primitive of the same name."""
    match pattern:
        case ("fwd" | "bwd" as name, result, (mode,), argument):
            slash = FORWARD if name == "fwd" else BACKWARD
            functor = Functor(_instance(result), slash, _instance(argument))
            return functor._replace(mode=mode) if re.fullmatch(r"[a-z]\w*", mode) else functor
        case ("atom", str(name) | (str(name),), _, _) | (str(name),):
            return Primitive(name)
    return Primitive("X")


def _repeats(action: list[str]) -> int:
    """The most general instance of a rule repeats the fewest primitives, and makes the clearest message."""
    names = re.findall(r'"[^"]*"', "".join(action))
    return len(names) - 2 * len(set(names))


def _meaningless(name: str, near: str) -> str:
    return f'{name} has no meaning; declare it with combinator({name}, "symbol", "meaning"){near}'
