"""Which rules can bear on a question.

Clingo spends more time preparing the whole grammar than grounding a small shape. Only plain rules are ever
left out: those that derive nothing that is asked for, and those that need an atom that nothing derives.
"""

from collections.abc import Iterable, Set
from functools import lru_cache

from blicket.solver.statements import Clause, Predicate, statements, without


@lru_cache(maxsize=256)
def sliced(programs: tuple[str, ...], given: Set[str], wanted: Set[str]) -> list[str]:
    """The programs, with each line in its place, for facts of the `given` predicates."""
    every = [each for program in programs for each in statements(program)]
    clauses = [clause for each in every for clause in each.clauses]
    known = derivable(clauses, {atom.predicate for each in clauses for atom in each.needs if atom.name in given})
    live = [clause for clause in clauses if fires(clause, known)]
    goals = {atom.predicate for each in every if each.kind != "rule" for atom in each.atoms}
    relevant = feeding(live, goals | {each for each in known if each.name in wanted})
    kept = {clause for clause in live if clause.heads and clause.heads[0].predicate in relevant}
    return [
        without(program, lambda each: each.kind in ("rule", "Defined") and kept.isdisjoint(each.clauses))
        for program in programs
    ]


def fires(clause: Clause, known: Set[Predicate]) -> bool:
    return all(atom.predicate in known for atom in clause.needs)


def derivable(clauses: Iterable[Clause], given: Set[Predicate]) -> set[Predicate]:
    """The predicates that may hold of something, when there are facts of some."""
    links = [({each.predicate for each in one.needs}, {each.predicate for each in one.heads}) for one in clauses]
    known = set(given)
    while new := {head for needs, heads in links if needs <= known for head in heads} - known:
        known |= new
    return known


def feeding(clauses: Iterable[Clause], wanted: Set[Predicate]) -> set[Predicate]:
    """Some predicates, and all that they depend on."""
    links = [(head.predicate, [each.predicate for each in one.body]) for one in clauses for head in one.heads]
    known = set(wanted)
    while new := {each for head, body in links if head in known for each in body} - known:
        known |= new
    return known
