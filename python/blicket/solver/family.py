"""A rule file with choice rules is a family of grammars: one for each of its answer sets."""

from typing import NamedTuple

from blicket.errors import RuleError
from blicket.solver.client import Solver
from blicket.solver.diagnosis import ambiguous
from blicket.solver.rules import RuleFile, Rules

MAX_MEMBERS = 256


class Member(NamedTuple):
    #: The atoms that it chose, as clingo prints them. None if the rules leave nothing to choose.
    chosen: tuple[str, ...] | None
    #: The family's rules, with every choice settled.
    rules: Rules


def members(rules: Rules) -> list[Member]:
    """The grammars of a family, those with the fewest chosen atoms first."""
    with Solver(rules) as solver:
        answers = solver.answer_sets(MAX_MEMBERS + 1)
    if len(answers) == 1:
        return [Member(None, rules)]
    if len(answers) > MAX_MEMBERS:
        cause = f"the family has more than {MAX_MEMBERS} grammars; narrow its choices"
        raise RuleError(cause, ambiguous(rules).place)
    open_atoms = _open_atoms(rules, answers)
    choices = sorted((sorted(answer & open_atoms) for answer in answers), key=lambda chosen: (len(chosen), chosen))
    return [Member(tuple(chosen), rules.extended(_settling(chosen, open_atoms))) for chosen in choices]


def _open_atoms(rules: Rules, answers: list[set[str]]) -> set[str]:
    """The atoms that tell the answer sets apart: those of the choice rules, if they are enough."""
    varying = set.union(*answers) - set.intersection(*answers)
    names = {atom.name for each in rules.statements if each.is_choice for atom in each.heads}
    chosen = {atom for atom in varying if atom.partition("(")[0] in names}
    return chosen if len({frozenset(answer & chosen) for answer in answers}) == len(answers) else varying


def _settling(chosen: list[str], open_atoms: set[str]) -> RuleFile:
    lines = [f"{atom}.\n" if atom in chosen else f":- {atom}.\n" for atom in sorted(open_atoms)]
    return RuleFile("choices.lp", "".join(lines))
