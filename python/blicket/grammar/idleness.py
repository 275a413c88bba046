"""Edits that the grammar's declarations leave without effect: what has no weight, is switched off, or is never used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from blicket.errors import RuleError
from blicket.grammar.declarations import Declarations
from blicket.grammar.questions import ACTIONS
from blicket.solver.data import read
from blicket.solver.patterns import Patterns
from blicket.solver.rules import Rules, suggestion
from blicket.solver.statements import Atom, Clause, Predicate, Statement

OFFERED = Predicate("offered", 3)
#: The predicates whose last argument names a weight, with the setting that gives it.
_WEIGHED = {OFFERED: "prior", Predicate("proposed", 3): "chance"}
_BLOCKED = Predicate("blocked", 3)
_IGNORED = {
    "Minimize": "optimisation statements are ignored; weigh a combinator with set(penalty(Rule), Factor) instead",
    "Program": "only the base program is grounded, so what follows this has no effect; remove the #program",
}


class Idleness:
    def __init__(self, rules: Rules, patterns: Patterns, grammar: Declarations) -> None:
        self._rules, self._patterns, self._grammar = rules, patterns, grammar
        #: For a setting and the symbol of its argument, as ("prior", "plain"), its values.
        self._values: dict[tuple[str, str | None], set[str]] = defaultdict(set)
        for name, value in grammar.settings.items():
            if isinstance(term := read(name), tuple) and len(term) == 2:
                self._values[term[0], patterns.symbol(term[1])].add(value)

    def unused(self, suspects: Sequence[Statement]) -> Iterator[RuleError]:
        """Such as an offer without a weight, a setting without a reader, or a meaning without a rule."""
        for statement in suspects:
            if statement.kind in _IGNORED and statement.names != ("base", 0):
                yield RuleError(_IGNORED[statement.kind], statement.place)
            for clause in statement.clauses:
                for cause in filter(None, (self._unused(clause, head) for head in clause.heads)):
                    yield RuleError(cause, statement.place)

    def switched_off(self, suspects: Sequence[Statement]) -> Iterator[RuleError]:
        for statement in suspects:
            causes = [self._off(clause, head) for clause in statement.clauses for head in clause.heads]
            if causes and all(causes):
                yield RuleError(causes[0], statement.place)

    def computed(self, priors: Iterable[str]) -> Iterator[RuleError]:
        """Those without a weight, of the priors that some meanings were offered."""
        for prior in sorted(set(priors)):
            symbol = self._patterns.symbol(read(prior))
            if f"prior({prior})" not in self._grammar.settings and not self._is_draft(OFFERED, {symbol}):
                offers = [
                    (self._of(clause, head, 2), each.place)
                    for each in self._rules.edits or self._rules.statements
                    for clause in each.clauses
                    for head in clause.heads
                    if head.predicate == OFFERED
                ]
                places = [place for symbols, place in offers if symbols and symbol in symbols]
                places += [place for symbols, place in offers if symbols is None]
                yield RuleError(self._weightless("prior", prior), places[0] if places else self._rules.find(prior))

    def _unused(self, clause: Clause, head: Atom) -> str:
        if (setting := _WEIGHED.get(head.predicate)) and (symbols := self._of(clause, head, 2)):
            if not any(self._values[setting, each] for each in symbols) and not self._is_draft(head.predicate, symbols):
                return self._weightless(setting, min(symbols) if "/" not in min(symbols) else head.arguments[2])
        elif head.predicate == ("combinator", 3) and (names := self._of(clause, head, 0)):
            acting = self._acting(ACTIONS)
            if acting is not None and names.isdisjoint(acting):
                actions = " or ".join(f"{name}/{arity}" for name, arity in ACTIONS.items())
                return f"{min(names)} has a meaning, but no {actions} says what it does; add one"
        elif head.predicate == _BLOCKED and (names := self._of(clause, head, 0)):
            readers = [each.body for each in self._rules.statements if any(one.name == head.name for one in each.body)]
            acting = self._acting({atom.name for body in readers for atom in body})
            if acting and names.isdisjoint(acting):
                return f"blocked/3 does not bear on {min(names)}; add the condition to its own rule, or disable it"
        elif head.predicate in (("default", 2), ("set", 2)) and self._patterns.symbol(head.terms[0]):
            return self._unread(head)
        return ""

    def _unread(self, head: Atom) -> str:
        name, symbol = head.terms[0], self._patterns.symbol
        for predicate, setting in _WEIGHED.items():
            if symbol(name) == f"{setting}/1" and (kind := symbol(name[1])):
                known = self._patterns.at(predicate, 2)
                if known is not None and kind not in known:
                    near = suggestion(kind, known) or "; use it in one, or remove it"
                    return f"no {predicate} has the {setting} {kind}, so its weight has no effect{near}"
        if head.name == "set":
            return ""
        uses = [atom for each in self._rules.statements for atom in each.body if atom.predicate == ("value", 2)]
        uses += [atom for each in self._rules.edits for atom in each.body if atom.predicate == head.predicate]
        uses += [atom for each in Rules.read().statements for atom in each.heads if atom.predicate == head.predicate]
        names = {symbol(atom.terms[0]) for atom in uses}
        if None in names or symbol(name) in names:
            return ""
        near = suggestion(head.arguments[0], filter(None, names)) or f"; read it with value({head.arguments[0]}, Value)"
        return f"nothing reads the setting {head.arguments[0]}{near}"

    def _off(self, clause: Clause, head: Atom) -> str:
        if head.predicate == _BLOCKED and (names := self._of(clause, head, 0)) and names <= self._grammar.disabled:
            return f"{min(names)} is disabled, so blocking it has no effect; remove this rule, or switch it on"
        for atom in clause.needs if head.name == "unlicensed" else [head]:
            if (setting := _WEIGHED.get(atom.predicate)) and (symbols := self._of(clause, atom, 2)):
                weights = {value for each in symbols for value in self._values[setting, each]}
                if weights == {"0"} and (atom != head or not self._is_draft(head.predicate, symbols)):
                    name = f"{setting}({min(symbols) if '/' not in min(symbols) else atom.arguments[2]})"
                    return f"{name} is 0, so this rule has no effect; remove it, or give {name} a weight above 0"
        return ""

    def _is_draft(self, predicate: Predicate, symbols: Set[str | None]) -> bool:
        """Whether an edit picks out what has this weight, to make something else of it."""
        readers = (each for each in self._rules.edits if all(atom.name != "unlicensed" for atom in each.heads))
        atoms = (atom for each in readers for atom in each.body if atom.predicate == predicate)
        return any(self._patterns.symbol(atom.terms[2]) in symbols - {None} for atom in atoms)

    def _weightless(self, setting: str, name: str) -> str:
        known = [kind for (each, kind), values in self._values.items() if each == setting and kind and values]
        cause = f"the {setting} {name} has no weight, so nothing comes of this rule"
        return f"{cause}; add default({setting}({name}), Weight){suggestion(name, known)}"

    def _of(self, clause: Clause, atom: Atom, position: int) -> set[str] | None:
        return self._patterns.of(clause, self._patterns.terms(clause, atom)[position])

    def _acting(self, actions: Iterable[str]) -> set[str] | None:
        """The combinators that have a rule of one of some kinds."""
        found = [self._patterns.at(Predicate(name, ACTIONS[name]), 0) for name in actions if name in ACTIONS]
        return None if None in found else {name for each in found for name in each or ()}
