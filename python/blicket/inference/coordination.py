"""An entry that yields any category hands arguments on, under the constants that `asp/theory/coordination.lp` names."""

from collections.abc import Set

from blicket.grammar.declarations import Declarations
from blicket.lexicon.entries import Entry
from blicket.logic.categories import Category, Functor, Variable, arity, primitives, spine
from blicket.logic.terms import Apply, Lambda, Term, Value, call, constants, evaluate, expand


class Joined(tuple[Value, ...]):
    """A constant and its arguments, each of which gets whatever the whole is applied to."""

    def __call__(self, argument: Value) -> Value:
        return Joined((self[0], *[call(part, argument) for part in self[1:]]))


def value_of(entry: Entry, distributive: Set[str]) -> Value:
    def value(term: Term, scope: tuple[Value, ...]) -> Value:
        if isinstance(term, Lambda):
            return lambda argument: value(term.body, (argument, *scope))
        if not isinstance(term, Apply):
            return evaluate(term, scope)
        head, *arguments = [value(part, scope) for part in (term.head, *term.arguments)]
        return Joined((head, *arguments)) if term.head in distributive else call(head, *arguments)

    if not _is_polymorphic(entry.category):
        return evaluate(entry.meaning)
    return value(expand(entry.meaning, arity(entry.category)), ())


def generalised(entry: Entry, grammar: Declarations) -> Entry:
    """An entry that only joins two clauses, as one that joins any two like categories."""
    names, parts = constants(entry.meaning), [each.name for each in primitives(entry.category)]
    joins = len(names) == 1 and names[0] in grammar.distributive and arity(entry.category) == 2
    if not joins or parts != parts[:1] * 3 or parts[0] not in grammar.coordinated:
        return entry
    general: Category = Variable("var")
    for functor in reversed(spine(entry.category)[:-1]):
        assert isinstance(functor, Functor)
        general = Functor(general, functor.slash, Variable("var"), grammar.coordinator_mode)
    return entry._replace(category=general)


def saturated(value: Value, arguments: int) -> Value:
    """The same as a function of so many arguments, which is how a phrase of that valency is written."""
    return (lambda argument: saturated(call(value, argument), arguments - 1)) if arguments else value


def passes_nothing_on(entry: Entry, distributive: Set[str]) -> bool:
    """Such an entry would take a raised phrase for the thing itself, and then the predicate for one more argument."""
    return (
        _is_polymorphic(entry.category) and bool(names := constants(entry.meaning)) and distributive.isdisjoint(names)
    )


def _is_polymorphic(category: Category) -> bool:
    return isinstance(spine(category)[-1], Variable)
