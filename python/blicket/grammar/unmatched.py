"""Patterns in edits that nothing can match."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from blicket.errors import RuleError
from blicket.grammar.declarations import Declarations
from blicket.grammar.questions import DECLARATIONS, NO_LABEL
from blicket.solver.data import read, write
from blicket.solver.patterns import Patterns, is_variable, parts
from blicket.solver.rules import Rules, suggestion
from blicket.solver.spelling import Slip
from blicket.solver.statements import Clause, Statement

#: The arguments of the predicates for editing: c is a category, f a frame, t a type, s a string, and . anything.
_SORTS = dict(
    re.findall(
        r"(\w+):(\S+)",
        "sign:c frame:c given:c fresh:c made:c goal:c adnominal:c combine:.ccc raise:.cfc unary:.cc blocked:.cc "
        "step:.ccc lift:.cfc offered:.c. unlicensed:.c category:.c entry:.c. seeks:c.c "
        "type:.t primitive:ts has_type:st subtype:tt named:.s connective:s conjunction:s",
    )
)
_FORMS = {"fwd": "fwd(X,Mode,Y)", "bwd": "bwd(X,Mode,Y)", "atom": 'atom("Name",Features,Label)'}
_RELATIONS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
#: How alike two names must be, from 0 to 1, for one to pass as a slip for the other.
_LIKENESS = 0.8

#: A cause, and whether it may be harmless.
Causes = Iterator[tuple[str, bool]]


class Unmatched:
    def __init__(self, rules: Rules, patterns: Patterns, grammar: Declarations) -> None:
        self._rules, self._patterns, self._primitives = rules, patterns, sorted(grammar.primitives)
        self._edited = {clause for each in rules.edits for clause in each.clauses}
        names = [read(name) for name in grammar.settings]
        #: The settings that are about a primitive.
        self._settings = {name[0] for name in names if isinstance(name, tuple) and {*name[1:]} & {*self._primitives}}

    def slips(self, suspects: Sequence[Statement]) -> Iterator[Slip]:
        for statement in suspects:
            for clause in statement.clauses:
                found = *self._malformed(clause), *self._absent(statement, clause), *self._false(clause)
                for cause, harmless in (*found, *self._stray(statement, clause)):
                    yield Slip(RuleError(cause, statement.place), harmless)

    def _malformed(self, clause: Clause) -> Causes:
        atoms = (*clause.heads, *clause.body, *clause.comparisons)
        written = [part for atom in atoms for term in atom.terms for part in parts(term)]
        for atom in atoms:
            terms, sorts = self._patterns.terms(clause, atom), _SORTS.get(atom.name, "")
            for sort, term in zip(sorts, terms, strict=True) if len(sorts) == len(terms) else ():
                yield from self._sorted(term, sort)
            for term in (part for each in terms for part in parts(each) if isinstance(part, tuple) and part[1:]):
                if term[0] in _FORMS:
                    yield from self._category(term, written)
                elif term[0] in self._settings and atom.name in ("set", "default", "value"):
                    yield from self._primitive(term[1], [])

    def _sorted(self, term: Any, sort: str) -> Causes:
        symbol = self._patterns.symbol(term)
        if symbol is None or (sort == "f" and term == NO_LABEL):
            return
        if sort in "cf" and symbol.partition("/")[0] not in (*_FORMS, "var"):
            yield f"{write(term)} is no category; write one as {', '.join(_FORMS.values())}", False
        elif sort == "t" and symbol == "fun/2":
            yield from (cause for each in term[1:] for cause in self._sorted(each, sort))
        elif sort in "ts" and not isinstance(term, str):
            yield f'{write(term)} matches nothing here, where a string is needed; write "{write(term)}"', False

    def _category(self, term: Any, written: list[Any]) -> Causes:
        if len(term) != 4:
            yield f"no category matches {write(term)}, since {term[0]} has three arguments: {_FORMS[term[0]]}", False
        elif term[0] != "atom":
            yield from (cause for each in (term[1], term[3]) for cause in self._sorted(each, "c"))
            if isinstance(term[2], str):
                yield f"no slash has the mode {write(term[2])}; write a mode without quotes", False
        else:
            yield from self._primitive(term[1], written)
            features = term[2]
            if self._patterns.symbol(features):
                name = features if isinstance(features, str) else write(features)
                yield f'features are a tuple of strings, which {write(features)} is not; write ("{name}",) or ()', False
            elif features[0] == "":
                bare = [each for each in features[1:] if isinstance(each, tuple) and len(each) == 1]
                yield from (cause for each in bare for cause in self._sorted(each, "s"))

    def _primitive(self, name: Any, written: list[Any]) -> Causes:
        """A lexicon or a corpus may have primitives of its own, so only a near miss can be told."""
        text = name if isinstance(name, str) else write(name)
        same = [each for each in self._primitives if each.lower() == text.lower()]
        if is_variable(name):
            if text in same and written.count(name) == 1:
                yield f'{text} is a variable, and matches any primitive; write "{text}" for that one, or _', True
        elif not isinstance(name, str):
            if self._patterns.symbol(name):
                yield f'no primitive is {text}, since their names are strings; write "{(same or [text])[0]}"', False
        elif name not in same and (near := same or get_close_matches(name, self._primitives, 1, _LIKENESS)):
            remedy = f'did you mean "{near[0]}"? If not, declare it with primitive/2'
            yield f"the grammar has no primitive {write(name)}; {remedy}", not same

    def _absent(self, statement: Statement, clause: Clause) -> Causes:
        """A constant that is looked for where no rule puts it."""
        for atom in clause.body:
            for position, term in enumerate(self._patterns.terms(clause, atom)):
                symbol = None if isinstance(term, int) else self._patterns.symbol(term)
                known = self._patterns.at(atom.predicate, position) if symbol else None
                if not symbol or not known or symbol in known:
                    continue
                # A rule may wait for a setting or a switch that is off for now, or deny what is never so.
                waits = atom not in clause.needs or atom.name in (*DECLARATIONS.asked, "set")
                if not waits or (get_close_matches(symbol, known, 1, _LIKENESS) and self._is_alone(statement, term)):
                    near = suggestion(symbol, known) or f"; it has only {', '.join(sorted(known))}"
                    yield f"{atom.text} never holds, since no {atom.predicate} has {symbol} there{near}", False

    def _stray(self, statement: Statement, clause: Clause) -> Causes:
        """A constant that no other statement has, and that is nearly one that the grammar puts in the same place."""
        for atom in clause.heads:
            for position, term in enumerate(atom.terms):
                if isinstance(term, tuple) and self._patterns.symbol(term) == (name := term[0]):
                    rules = (each for each in self._patterns.rules_for(atom.predicate) if each not in self._edited)
                    heads = (head for each in rules for head in each.heads if head.predicate == atom.predicate)
                    near = get_close_matches(name, {head.arguments[position] for head in heads}, 1, _LIKENESS)
                    if near and self._is_alone(statement, term):
                        yield f"no other statement has {name}; did you mean {near[0]}?", True

    def _false(self, clause: Clause) -> Causes:
        for atom in (each for each in clause.comparisons if each.name in _RELATIONS):
            one, other = self._patterns.terms(clause, atom)
            symbols = self._patterns.symbol(one), self._patterns.symbol(other)
            if (isinstance(one, int) and isinstance(other, int)) or (one == other and is_variable(one)):
                holds = _RELATIONS[atom.name](one, other)
            else:
                holds = atom.name != "=" or None in symbols or symbols[0] == symbols[1]
            if not holds:
                text = f" {atom.name} ".join(atom.arguments)
                yield f"this rule never holds, since {text} is always false in it; change that comparison", False

    def _is_alone(self, statement: Statement, term: Any) -> bool:
        others = (atom for each in self._rules.statements if each != statement for atom in each.atoms)
        return not any(term in parts(each) for atom in others for each in atom.terms)
