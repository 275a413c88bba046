"""Coordination across categories: a connective that joins functions passes their argument to each of them."""

from collections.abc import Iterable, Set

from blicket.lexicon.entries import Entry
from blicket.logic.categories import Category, Variable, arity, spine
from blicket.logic.terms import Value, call, constants


class _Joined(tuple[Value, ...]):
    """Joined meanings of a primitive category. They are still functions if they are, say, properties."""

    def __call__(self, argument: Value) -> Value:
        return _Joined((self[0], *[call(part, argument) for part in self[1:]]))


def coordinated(value: Value, category: Category, entries: Iterable[Entry], connectives: Set[str]) -> Value:
    """The meaning of a phrase. It changes only if a connective heads it, and one of its entries yields any category."""
    joins = isinstance(value, tuple) and len(value) > 2 and value[0] in connectives
    if joins and any(map(is_polymorphic, entries)):
        assert isinstance(value, tuple)
        return _expanded(_Joined(value), arity(category))
    return value


def is_polymorphic(entry: Entry) -> bool:
    return isinstance(spine(entry.category)[-1], Variable)


def passes_nothing_on(entry: Entry, connectives: Set[str]) -> bool:
    """Such an entry would take a raised phrase for the thing itself, and then the predicate for one more argument."""
    return is_polymorphic(entry) and bool(names := constants(entry.meaning)) and connectives.isdisjoint(names)


def _expanded(value: Value, arguments: int) -> Value:
    return (lambda argument: _expanded(call(value, argument), arguments - 1)) if arguments else value
