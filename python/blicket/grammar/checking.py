"""Mistakes in rules that clingo accepts: misspelt names, and combinators whose meanings are missing or unfit."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import product
from typing import Any

from blicket.errors import RuleError
from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import decode_category, encode_category
from blicket.grammar.fitting import fits
from blicket.logic.categories import BACKWARD, FORWARD, Category, Functor, Primitive
from blicket.logic.notation import show_meaning
from blicket.solver.client import Solver
from blicket.solver.data import Fact, read
from blicket.solver.rules import Rules, suggestion
from blicket.solver.spelling import slips
from blicket.solver.statements import STRING, Statement

#: The predicates that say what a combinator does. Like `blocked`, they take its name first.
_ACTIONS = {"combine": 4, "raise": 4}
#: A constant that is so like the name of a combinator, from 0 to 1, is taken for a slip.
_NEARLY = 0.95


def check_edits(solver: Solver, grammar: Declarations) -> None:
    """Raise the first mistake in what the rules add to the default grammar. For that grammar, this costs nothing."""
    edits = solver.rules.edits
    if not edits:
        return
    check_names(solver.rules, edits, grammar)
    if any(atom.name in ("combinator", *_ACTIONS) for each in edits for atom in each.heads):
        check_meanings(solver, grammar)


def check_names(rules: Rules, statements: Sequence[Statement], grammar: Declarations) -> None:
    """Raise the first predicate or combinator that some statements misspell."""
    for slip in slips(rules, statements):
        if not slip.harmless:
            raise slip.error
    for statement in statements:
        for atom in statement.atoms:
            if atom.name in _ACTIONS and atom.arguments and _is_unknown(name := atom.arguments[0], grammar):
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


def check_meanings(solver: Solver, grammar: Declarations) -> None:
    """Have each combinator act on some categories, and check the type of its meaning against what it makes."""
    rules = solver.rules
    answer = solver.ask(sample_signs(rules, grammar), _ACTIONS)
    actions = answer["combine"] + [[rule, category, result] for rule, category, _, result in answer["raise"]]
    for name, *texts in sorted(actions, key=lambda action: (_repeats(action), action)):
        if name not in grammar.combinators:
            raise RuleError(_meaningless(name, suggestion(name, grammar.combinators)), rules.find(name))
        try:
            categories = [decode_category(read(text)) for text in texts]
        except RuleError as error:
            raise RuleError(error.cause, rules.find(f"combine({name}", f"raise({name}", name)) from None
        meaning = grammar.combinators[name].meaning
        if not fits(meaning, categories, grammar.primitives):
            *taken, made = map(str, categories)
            cause = (
                f"the meaning of {name}, {show_meaning(meaning)}, does not fit {'  '.join(taken)}  =>  {made}; "
                f"it must take the meaning of {', then that of '.join(taken)}, and give that of {made}"
            )
            raise RuleError(cause, rules.find(f"combinator({name}", name))


def sample_signs(rules: Rules, grammar: Declarations) -> list[Fact]:
    """A chart for trying rules on: each pattern that a rule looks for, and the simplest real categories."""
    wanted = [atom for each in rules.statements for atom in each.body if atom.name in ("sign", "frame")]
    patterns = {_instance(read(argument)) for atom in wanted for argument in atom.arguments if _balanced(argument)}
    atoms = [Primitive(name) for name in grammar.primitives]
    simple = [Functor(*parts) for parts in product(atoms, (FORWARD, BACKWARD), atoms)]
    signs = sorted(map(encode_category, {*patterns, *atoms, *simple}), key=repr)
    return [(predicate, sign) for sign in signs for predicate in ("given", "fresh")]


def _instance(pattern: Any) -> Category:
    """A pattern, with each variable as a primitive of the same name."""
    match pattern:
        case ("fwd" | "bwd" as name, result, (mode,), argument):
            slash = FORWARD if name == "fwd" else BACKWARD
            return Functor(_instance(result), slash, _instance(argument), mode if mode.islower() else "any")
        case ("atom", str(name) | (str(name),), _, _) | (str(name),):
            return Primitive(name)
    return Primitive("X")


def _balanced(argument: str) -> bool:
    """Whether it is one term, with no pool or arithmetic between its brackets."""
    return bool(argument) and not re.search(r"\)[^,)]", argument)


def _repeats(action: list[str]) -> int:
    """The most general instance of a rule repeats the fewest primitives, and makes the clearest message."""
    names = re.findall(r'"[^"]*"', "".join(action))
    return len(names) - 2 * len(set(names))


def _meaningless(name: str, near: str) -> str:
    return f'{name} has no meaning; declare it with combinator({name}, "symbol", "meaning"){near}'
