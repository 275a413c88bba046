"""Predicates that are probably misspelt. To clingo they are just false, or just unused.

`#defined name/arity.` says that a predicate is meant as it stands: it is given from outside, read from
outside, or left for a variant to derive.
"""

from collections.abc import Iterable, Iterator, Set
from difflib import get_close_matches
from typing import NamedTuple

from blicket.errors import RuleError
from blicket.solver.rules import Rules
from blicket.solver.statements import Predicate, Statement

#: How alike two names must be, from 0 to 1, for one to pass as a slip for the other.
LIKENESS = 0.75


class Slip(NamedTuple):
    error: RuleError
    #: A predicate that nothing reads, and that is like no other, may be there for later.
    harmless: bool


def slips(rules: Rules, statements: Iterable[Statement]) -> Iterator[Slip]:
    """What some statements read though no rule derives it, and what they derive though no rule reads it."""
    declared = {each.declared for each in rules.statements if each.declared}
    derived = declared | {atom.predicate for each in rules.statements for atom in each.heads}
    read = declared | {atom.predicate for each in rules.statements for atom in each.body}
    for statement in statements:
        for atom in statement.atoms:
            predicate, is_head = atom.predicate, atom in statement.heads
            if predicate in derived and predicate in read:
                continue
            near = _nearest(predicate, read if is_head else derived)
            fault = f"nothing reads {predicate}" if is_head else f"no rule derives {predicate}"
            remedy = f"did you mean {near}? If not, add" if near else "if that is meant, add"
            error = RuleError(f"{fault}; {remedy} #defined {predicate}.", statement.place)
            yield Slip(error, is_head and (not near or statement.is_choice))


def _nearest(predicate: Predicate, known: Set[Predicate]) -> Predicate | None:
    names = get_close_matches(predicate.name, sorted({each.name for each in known}), 1, LIKENESS)
    alike = sorted(each for each in known if each.name in names)
    return min(alike, key=lambda each: abs(each.arity - predicate.arity), default=None)
