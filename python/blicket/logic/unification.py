"""Making two neighbouring categories fit, so that the rules can combine them by plain equality.

This knows no combinator. Whatever rule applies, it matches an argument of one category with a part of the
other, so each such match is offered to the rules as an instance of the pair.
"""

from collections.abc import Iterator
from itertools import count

from blicket.logic.categories import Category, Functor, Primitive, Variable, bare, spine

Bindings = dict[Variable, Category | str]


def instances(left: Category, right: Category) -> set[tuple[Category, Category]]:
    right = _renamed(right, "'")
    return {(left, right), *_fitted(left, right), *((one, other) for other, one in _fitted(right, left))}


def is_plain(category: Category) -> bool:
    """Whether it fits only its equal: it has no feature, variable or slash mode."""
    return bare(category) == category and not _variables(category)


def tidy(category: Category) -> Category:
    """The category with its variables numbered from the left, so that equal categories look equal."""
    numbers = count(1)
    names = {each: f"{'?' if each.name[0] == '?' else 'var'}{next(numbers)}" for each in _variables(category)}
    return _bound(
        category,
        {each: Variable(name.removesuffix("1") if name == "var1" else name) for each, name in names.items()},
        once=True,
    )


def subsumes(wanted: Category, offered: Category) -> bool:
    return _match(wanted, _renamed(offered, "'"), {})


def _fitted(function: Category, other: Category) -> Iterator[tuple[Category, Category]]:
    if not isinstance(function, Functor):
        return
    for part in spine(other):
        bindings: Bindings = {}
        # A bare variable takes a whole neighbour. If it could take any part, charts would never stop growing.
        if (part is other or not isinstance(function.argument, Variable)) and _match(function.argument, part, bindings):
            yield _bound(function._replace(argument=part), bindings), _bound(other, bindings)
    inner = function.result
    if isinstance(inner, Functor) and isinstance(other, Functor):
        bindings = {}
        if _match(inner.argument, other.result, bindings) and _match(function.argument, other.argument, bindings):
            fitted = function._replace(result=inner._replace(argument=other.result), argument=other.argument)
            yield _bound(fitted, bindings), _bound(other, bindings)


def _match(wanted: Category, offered: Category, bindings: Bindings) -> bool:
    """Whether `offered` has all that `wanted` asks for. Modes do not count."""
    wanted, offered = _bound(wanted, bindings), _bound(offered, bindings)
    if wanted == offered:
        return True
    for one, other in ((wanted, offered), (offered, wanted)):
        if isinstance(one, Variable):
            bindings[one] = other
            return one not in _variables(other)
    if isinstance(wanted, Functor) and isinstance(offered, Functor):
        return (
            wanted.slash == offered.slash
            and _match(wanted.result, offered.result, bindings)
            and (
                _match(wanted.argument, offered.argument, bindings)
                or _match(offered.argument, wanted.argument, bindings)
            )
        )
    if not (isinstance(wanted, Primitive) and isinstance(offered, Primitive) and wanted.name == offered.name):
        return False
    spare = [feature for feature in offered.features if feature not in wanted.features]
    for feature in sorted(
        set(wanted.features) - set(offered.features), key=lambda each: (not isinstance(each, str), each)
    ):
        if isinstance(feature, Variable):
            if spare:
                bindings[feature] = spare.pop(0)
        elif open_ := next((each for each in spare if isinstance(each, Variable)), None):
            bindings[open_] = feature
            spare.remove(open_)
        else:
            return False
    return True


def _bound(category: Category, bindings: Bindings, once: bool = False) -> Category:
    def value(variable: Variable) -> Category | str:
        found = bindings.get(variable, variable)
        if once or found == variable or isinstance(found, str):
            return found
        return value(found) if isinstance(found, Variable) else _bound(found, bindings)

    if not bindings:
        return category
    if isinstance(category, Functor):
        result, argument = (_bound(part, bindings, once) for part in (category.result, category.argument))
        return category._replace(result=result, argument=argument)
    if isinstance(category, Variable):
        found = value(category)
        assert not isinstance(found, str)
        return found
    features = [each if isinstance(each, str) else value(each) for each in category.features]
    return Primitive(
        category.name, tuple(sorted({each for each in features if isinstance(each, str | Variable)}, key=str))
    )


def _renamed(category: Category, mark: str) -> Category:
    return _bound(category, {each: Variable(each.name + mark) for each in _variables(category)}, once=True)


def _variables(category: Category) -> dict[Variable, None]:
    if isinstance(category, Functor):
        return _variables(category.result) | _variables(category.argument)
    parts = category.features if isinstance(category, Primitive) else (category,)
    return dict.fromkeys(part for part in parts if isinstance(part, Variable))
