"""What can stand in each argument of a predicate, as far as the text of the rules tells."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from typing import Any

from blicket.solver.data import write
from blicket.solver.rules import Rules
from blicket.solver.statements import Atom, Clause, Predicate


def parts(term: Any) -> Iterator[Any]:
    """A term, and all the terms within it."""
    yield term
    for each in term[1:] if isinstance(term, tuple) else ():
        yield from parts(each)


def is_variable(term: Any) -> bool:
    return isinstance(term, tuple) and bool(re.fullmatch(r"_*[A-Z][\w']*", term[0]))


class Patterns:
    def __init__(self, rules: Rules, unknown: Set[Predicate]) -> None:
        """Anything may be true of the `unknown` predicates."""
        self._unknown = unknown
        self._constants = {each.names.name for each in rules.statements if each.names and each.kind == "Definition"}
        self._rules: dict[Predicate, list[Clause]] = defaultdict(list)
        for clause in (clause for each in rules.statements for clause in each.clauses):
            for predicate in dict.fromkeys(atom.predicate for atom in clause.heads):
                self._rules[predicate].append(clause)

    def rules_for(self, predicate: Predicate) -> list[Clause]:
        return self._rules[predicate]

    def symbol(self, term: Any) -> str | None:
        """A string, number or constant as it is printed, or `name/arity`. A variable, a sum or a tuple has none."""
        if not isinstance(term, tuple):
            return write(term)
        if not re.fullmatch(r"_*[a-z][\w']*", term[0]) or (len(term) == 1 and term[0] in self._constants):
            return None
        return f"{term[0]}/{len(term) - 1}" if term[1:] else str(term[0])

    def terms(self, clause: Clause, atom: Atom) -> list[Any]:
        """The arguments of an atom, with what the clause equates a variable to in its place."""
        pairs = [each.terms for each in clause.comparisons if each.name == "="]
        equal = {one: other for pair in pairs for one, other in (pair, pair[::-1]) if not is_variable(other)}

        def filled(term: Any) -> Any:
            if is_variable(term):
                return equal.get(term, term)
            return (term[0], *map(filled, term[1:])) if isinstance(term, tuple) else term

        return [filled(term) for term in atom.terms]

    def at(self, predicate: Predicate, position: int) -> set[str] | None:
        """Every symbol that an argument may have, or None if there is no telling."""
        found: set[str] = set()
        places = [(predicate, position)]
        for source, index in places:
            if source in self._unknown:
                return None
            for clause in self._rules[source]:
                for term in (self.terms(clause, atom)[index] for atom in clause.heads if atom.predicate == source):
                    if symbol := self.symbol(term):
                        found.add(symbol)
                    elif not (bindings := _bindings(clause, term)):
                        return None
                    elif bindings[0] not in places:
                        places.append(bindings[0])
        return found

    def of(self, clause: Clause, term: Any) -> set[str] | None:
        """Every symbol that a term of a clause may have, or None if there is no telling."""
        if symbol := self.symbol(term):
            return {symbol}
        bounds = [each for place in _bindings(clause, term) if (each := self.at(*place)) is not None]
        return set.intersection(*bounds) if bounds else None


def _bindings(clause: Clause, term: Any) -> list[tuple[Predicate, int]]:
    """The arguments from which a variable takes its value."""
    needs = clause.needs if is_variable(term) else ()
    return [(atom.predicate, atom.terms.index(term)) for atom in needs if term in atom.terms]
