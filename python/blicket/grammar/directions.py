"""Edits that hold in no question, that no question reads, or that hold in only some of those that read them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from blicket.errors import RuleError
from blicket.grammar.questions import BOTH_WAYS, DECLARATIONS, LEARNING, NO_LABEL, PARSING, QUESTIONS, SIGNS, Question
from blicket.solver.patterns import Patterns, parts
from blicket.solver.rules import Rules
from blicket.solver.slicing import derivable, feeding, fires
from blicket.solver.spelling import Slip
from blicket.solver.statements import Atom, Clause, Predicate, Statement

#: That a subterm is shared tells how a learner analyses a meaning, and the rules for that have no use in parsing.
_SHARED = Predicate("shared", 1)


def predicates(*tables: Mapping[str, int]) -> set[Predicate]:
    return {Predicate(*each) for table in tables for each in table.items()}


class Directions:
    def __init__(self, rules: Rules, suspects: Sequence[Statement]) -> None:
        self._suspects = suspects
        self._clauses = clauses = [clause for each in rules.statements for clause in each.clauses]
        self._given = predicates(*(each.given for each in QUESTIONS))
        declared = {each.declared for each in rules.statements if each.declared} - self._given
        meant = {each.declared for each in rules.edits if each.declared} & declared
        self.patterns = Patterns(rules, self._given | meant)
        # What is declared and not derived is left for edits, which may derive it in any question.
        doubted = {clause for each in suspects for clause in each.clauses}
        left = declared - derivable([each for each in clauses if each not in doubted], self._given)
        self._known = {each.name: derivable(clauses, predicates(each.given) | left) for each in QUESTIONS}
        # What is declared and never read is read from outside. Choices and constraints bear on every question.
        outside = declared - {atom.predicate for each in clauses for atom in each.body}
        outside -= predicates(*(each.asked for each in QUESTIONS))
        outside |= meant | {atom.predicate for each in rules.statements if each.kind != "rule" for atom in each.atoms}
        self._read = feeding(clauses, outside | predicates(BOTH_WAYS, *(each.asked for each in QUESTIONS)))
        self._reads = {
            each.name: feeding(self._live(each), outside | predicates(each.asked, BOTH_WAYS)) for each in QUESTIONS
        }
        self._declarations = self._sources(predicates(DECLARATIONS.asked), [DECLARATIONS], set())
        self._both_ways = self._sources(predicates(BOTH_WAYS), [LEARNING, PARSING], self._inlets())

    def slips(self) -> Iterator[Slip]:
        """Causes come before their effects: what feeds only a dead rule is not blamed until that one is mended."""
        found = False
        for test in (self._uneven, self._never, self._labelled, self._unread):
            for statement in [] if found and test == self._unread else self._suspects:
                for cause, harmless in (each for clause in statement.clauses for each in test(clause)):
                    found |= not harmless
                    yield Slip(RuleError(cause, statement.place), harmless)

    def _never(self, clause: Clause) -> Iterator[tuple[str, bool]]:
        if both := [atom for atom in clause.needs if atom in clause.denies]:
            yield f"this rule never holds, since it needs {both[0].text} to be true and false; drop one", False
        elif not self._holds(clause):
            needs = dict.fromkeys(atom.predicate for atom in clause.needs)
            if lost := [each for each in needs if not self._where(each)]:
                yield f"this rule never holds, since no rule for {lost[0]} does; give that one that can", False
            else:
                listed = ", and ".join(self._only(each) for each in needs if len(self._where(each)) < len(QUESTIONS))
                yield f"this rule never holds, since {listed}; read the facts of one of these alone", False

    def _uneven(self, clause: Clause) -> Iterator[tuple[str, bool]]:
        learner = "; to bind only a learner, derive unlicensed/2 from offered/3"
        for sources, questions, must, remedy in (
            (self._declarations, [DECLARATIONS], "is read once, before any meaning or sign", "drop that condition"),
            (self._both_ways, [LEARNING, PARSING], "must hold alike in learning and parsing", "read sign/1 instead"),
        ):
            needed = {each.name for each in questions}
            body = [atom.predicate for atom in clause.body]
            partial = [each for each in body if (where := self._where(each)) and not needed <= set(where)]
            for head in (atom.predicate for atom in clause.heads if partial and atom.predicate in sources):
                subject = head if sources[head] == head else f"{head} feeds {sources[head]}, which"
                culprit = min(partial, key=lambda each: len(self._where(each)))
                hint = learner * (self._where(culprit) == [LEARNING.name])
                yield f"{subject} {must}, but {self._only(culprit)}; {remedy}{hint}", _SHARED in body

    def _labelled(self, clause: Clause) -> Iterator[tuple[str, bool]]:
        """A label is a node in learning, and `none` in parsing."""
        labels, needed = self._labels(clause, (*clause.heads, *clause.needs)), self._labels(clause, clause.needs)
        unequal = [set(each.terms) for each in clause.comparisons if each.name == "!="]
        if any(atom.predicate in self._both_ways for atom in clause.heads):
            if NO_LABEL in labels and not self._learner_has_no_label():
                cause = "the label none is known only in parsing, so this rule is idle in learning"
                yield f"{cause}; use a variable for each label, and pass it on", self._is_for_lexicons(clause)
            elif any(self.patterns.symbol(each) and each != NO_LABEL for each in needed) or any(
                {NO_LABEL, each} in unequal for each in labels
            ):
                yield "every label is none in parsing, so this rule holds only in learning; leave labels open", False
        elif self._holds(clause) == [LEARNING.name] and NO_LABEL in needed and not self._learner_has_no_label():
            yield "this rule never holds, since no label is none in learning; put a variable or _ in its place", False

    def _unread(self, clause: Clause) -> Iterator[tuple[str, bool]]:
        holds = self._holds(clause)
        for head in (atom.predicate for atom in clause.heads):
            reads = [name for name, read in self._reads.items() if head in read]
            if head not in self._read:
                cause = f"nothing reads {head} on the way to anything that is asked, so this has no effect"
                yield f"{cause}; use it in a rule that has one, or if that is meant, add #defined {head}.", False
            elif holds and reads and set(holds).isdisjoint(reads):
                cause = f"this rule holds only in {' and '.join(holds)}, but {head} is read only in"
                yield f"{cause} {' and '.join(reads)}; derive it from what is known there", False

    def _live(self, *questions: Question) -> list[Clause]:
        return [each for each in self._clauses if all(fires(each, self._known[one.name]) for one in questions)]

    def _holds(self, clause: Clause) -> list[str]:
        return [name for name, known in self._known.items() if fires(clause, known)]

    def _where(self, predicate: Predicate) -> list[str]:
        return [name for name, known in self._known.items() if predicate in known]

    def _only(self, predicate: Predicate) -> str:
        """Where a predicate is known, and the nearest given fact that it rests on."""
        reached = [predicate]
        for each in reached:
            needs = [atom.predicate for one in self.patterns.rules_for(each) for atom in one.needs]
            reached += [one for one in dict.fromkeys(needs) if one not in reached]
        where = self._where(predicate)
        fact = next((each for each in reached if each in self._given and self._where(each) == where), predicate)
        return f"{predicate}{f', which rests on {fact},' * (fact != predicate)} is known only in {' and '.join(where)}"

    def _sources(
        self, goals: set[Predicate], questions: list[Question], inlets: set[Predicate]
    ) -> dict[Predicate, Predicate]:
        """Each predicate that feeds one of some goals in all of some questions, with that goal."""
        known = set.intersection(*(self._known[each.name] for each in questions)) - inlets
        live = [each for each in self._live(*questions) if all(one.predicate in known | goals for one in each.heads)]
        fed = {each: goal for goal in sorted(goals, reverse=True) for each in feeding(live, {goal}) - inlets}
        derived = {atom.predicate for clause in self._clauses for atom in clause.heads}
        return {each: goal for each, goal in fed.items() if each in known & derived} | {each: each for each in goals}

    def _inlets(self) -> set[Predicate]:
        """The predicates that learning and parsing each derive in a way of their own."""
        ways = [
            {atom.predicate for each in self._clauses if self._holds(each) == [one.name] for atom in each.heads}
            for one in (LEARNING, PARSING)
        ]
        return (ways[0] & ways[1] | predicates(SIGNS)) - predicates(BOTH_WAYS)

    def _labels(self, clause: Clause, atoms: Iterable[Atom]) -> list[Any]:
        terms = (part for atom in atoms for term in self.patterns.terms(clause, atom) for part in parts(term))
        return [term[3] for term in terms if isinstance(term, tuple) and term[0] == "atom" and len(term) == 4]

    def _learner_has_no_label(self) -> bool:
        """Whether a learner is offered a category with the label `none`, as it might be for an expletive."""
        offers = self.patterns.rules_for(Predicate("offered", 3))
        return any(
            NO_LABEL in set(self._labels(each, each.heads)) - {*self._labels(each, each.needs)} for each in offers
        )

    def _is_for_lexicons(self, clause: Clause) -> bool:
        """Whether it needs a primitive or a feature that only combinators mention, and so no learner's entry has."""
        others = [each for each in self._clauses if not any(atom.name in BOTH_WAYS for atom in each.heads)]
        offered = {part for each in others for atom in each.heads for term in atom.terms for part in parts(term)}
        needed = (part for atom in clause.needs for term in atom.terms for part in parts(term))
        return any(isinstance(part, str) and part not in offered for part in needed)
