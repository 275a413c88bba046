"""From what went wrong in clingo to the statement that a user should change."""

import re
from collections.abc import Callable, Sequence

from blicket.errors import Place, RuleError
from blicket.solver.rules import Rules
from blicket.solver.slicing import feeding
from blicket.solver.statements import Statement, without

_MESSAGE = re.compile(r"<block>:(\d+):(\d+)[-:\d]*: error: (.*)")


def reported(rules: Rules, messages: str) -> RuleError | None:
    """The first error among clingo's messages."""
    found = _MESSAGE.search(messages)
    if not found:
        return None
    place, cause = rules.place(int(found[1]), int(found[2])), found[3]
    if "unsafe" in cause:
        names = dict.fromkeys(re.findall(r"'(\w+)' is unsafe", messages.split("error:")[1]))
        cause = f"unsafe variable {', '.join(names) or '_'}: give it a value in a positive atom of the rule's body"
    elif "syntax" in cause or "lexer" in cause:
        cause += f"; check the brackets, commas and full stop of the statement from line {_unread(rules, place)}"
    return RuleError(cause, place)


def _unread(rules: Rules, place: Place) -> int:
    """The line on which the text begins that the parser could not make a statement of."""
    file = next(each for each in rules.files if each.name == place.file)
    rest = file.program()[max((each.end for each in file.statements() if each.place < place), default=0) :]
    return min(place.line, file.place(len(file.text) - len(rest.lstrip())).line)


def ambiguous(rules: Rules) -> RuleError:
    choices = [each for each in (*rules.edits, *rules.statements) if each.is_choice]
    cause = (
        "the rules have several answer sets, where one grammar is needed; settle this choice, "
        "or take one member of the family with `blicket rules dump --member`"
    )
    return RuleError(cause, _first(rules, choices or _negative_edits(rules)))


def unsatisfiable(rules: Rules, solvable: Callable[[list[str]], bool]) -> RuleError:
    """Put the integrity constraints back one at a time, until the answer sets are gone."""
    constraints = [each for each in rules.statements if each.is_constraint]
    if not constraints or not solvable(_without(rules, constraints)):
        cause = "the rules have no answer set; look for an atom that depends on its own negation, or an empty choice"
        return RuleError(cause, _first(rules, _negative_edits(rules) or rules.edits))
    failing = (each for at, each in enumerate(constraints, 1) if not solvable(_without(rules, constraints[at:])))
    cause = (
        "the rules have no answer set, because this integrity constraint fails; to forbid one step or entry, "
        "derive blocked(Rule, Left, Right) or unlicensed(Piece, Category) instead"
    )
    return RuleError(cause, next(failing, constraints[-1]).place)


def endless(rules: Rules) -> Place:
    """The likely cause of endless grounding: a rule that feeds itself and builds terms, with little to stop it."""
    positive = [clause._replace(denies=()) for each in rules.statements for clause in each.clauses]

    def innocence(statement: Statement) -> tuple[bool, bool, int]:
        sources = feeding(positive, {atom.predicate for atom in statement.body})
        recursive = any(atom.predicate in sources for atom in statement.heads)
        return not (recursive or ".." in statement.text), not _grows(statement), len(statement.body)

    return _first(rules, sorted(rules.edits or rules.statements, key=innocence))


def _grows(statement: Statement) -> bool:
    """Whether a variable that is a whole argument in the body is only a part of one in the head."""
    whole = {argument for atom in statement.body for argument in atom.arguments if argument[:1].isupper()}
    built = [argument for atom in statement.heads for argument in atom.arguments if argument not in whole]
    return any(not whole.isdisjoint(re.findall(r"\w+", argument)) for argument in built)


def _negative_edits(rules: Rules) -> list[Statement]:
    return [each for each in rules.edits if " not " in each.text]


def _first(rules: Rules, statements: Sequence[Statement]) -> Place:
    return statements[0].place if statements else Place(rules.files[0].name, 1)


def _without(rules: Rules, statements: Sequence[Statement]) -> list[str]:
    texts = {each.text for each in statements}
    return [without(program, lambda each: each.text in texts) for program in rules.programs]
