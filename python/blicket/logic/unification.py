"""Making two neighbouring categories fit, so that the rules can combine them by plain equality.

This knows no combinator. Whatever rule applies, it matches an argument of one category with a part of the
other, so each such match is offered to the rules as an instance of the pair.
"""

from collections.abc import Iterator
from functools import lru_cache

from blicket.logic.categories import Attribute, Category, Feature, Functor, Primitive, Variable, bare, feature, spine

#: A feature variable is bound to a nameless primitive, which holds the features that it stands for.
Bindings = dict[Variable, Category]


def instances(left: Category, right: Category) -> set[tuple[Category, Category]]:
    """The pair itself, and each way in which an argument of one fits a part of the other."""
    right = _apart(right)
    return {(left, right), *_fitted(left, right), *((one, other) for other, one in _fitted(right, left))}


def is_plain(category: Category) -> bool:
    """Whether it fits only its equal: it has no feature, variable or slash mode."""
    return bare(category) == category and not _variables(category)


def tidy(category: Category) -> Category:
    """The category with its variables numbered from the left, so that equal categories look equal."""
    names = {}
    for number, variable in enumerate(_variables(category), 1):
        names[variable] = f"?{number}" if variable.name[0] == "?" else f"var{number if number > 1 else ''}"
    return _renamed(category, names)


def subsumes(wanted: Category, offered: Category) -> bool:
    return _match(wanted, _apart(offered), {})


def _fitted(function: Category, other: Category) -> Iterator[tuple[Category, Category]]:
    if not isinstance(function, Functor):
        return
    # A bare variable takes a whole neighbour. If it could take any part, charts would never stop growing.
    for part in [other] if isinstance(function.argument, Variable) else spine(other):
        bindings: Bindings = {}
        if (part is other or not isinstance(part, Variable)) and _match(function.argument, part, bindings):
            yield _bound(_taking(function, part), bindings), _bound(other, bindings)
    inner = function.result
    if isinstance(inner, Functor) and isinstance(other, Functor) and not isinstance(inner.argument, Variable):
        bindings = {}
        if _match(inner.argument, other.result, bindings) and _meet(function.argument, other.argument, bindings):
            shared = function.argument if subsumes(other.argument, function.argument) else other.argument
            fitted = function._replace(result=inner._replace(argument=other.result), argument=shared)
            yield _bound(fitted, bindings), _bound(other._replace(argument=shared), bindings)


def _taking(function: Functor, argument: Category) -> Functor:
    """A modifier of functions hands on the features that they ask for, so that it does not hide agreement."""
    modifies = function.result == function.argument and isinstance(argument, Functor)
    if modifies and _feature_count(argument) > _feature_count(function.argument):
        return function._replace(result=argument, argument=argument)
    return function._replace(argument=argument)


def _feature_count(category: Category) -> int:
    if isinstance(category, Functor):
        return _feature_count(category.result) + _feature_count(category.argument)
    return len(category.features) if isinstance(category, Primitive) else 0


def _match(wanted: Category, offered: Category, bindings: Bindings) -> bool:
    """Whether `offered` has all that `wanted` asks for. Directions count, and modes do not."""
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
            and _meet(wanted.argument, offered.argument, bindings)
        )
    if isinstance(wanted, Primitive) and isinstance(offered, Primitive):
        return wanted.name == offered.name and _match_features(wanted, offered, bindings)
    return False


def _meet(one: Category, other: Category, bindings: Bindings) -> bool:
    """Whether either has all that the other asks for. A match that fails binds nothing."""
    for wanted, offered in ((one, other), (other, one)):
        if _match(wanted, offered, trial := dict(bindings)):
            bindings.update(trial)
            return True
    return False


def _match_features(wanted: Primitive, offered: Primitive, bindings: Bindings) -> bool:
    """A variable stands for the features that the other category has, and its own lacks."""
    for name in sorted(_attributes(wanted).keys() & _attributes(offered).keys()):
        one, other = (_attributes(_settled(each, bindings))[name] for each in (wanted, offered))
        one, other = (one, other) if isinstance(one, Variable) else (other, one)
        if one != other:
            if not isinstance(one, Variable):
                return False
            bindings[one] = other if isinstance(other, Variable) else Primitive("", (other,))
    wanted, offered = _settled(wanted, bindings), _settled(offered, bindings)
    missing = tuple(each for each in wanted.features if isinstance(each, str) and each not in offered.features)
    spare = tuple(each for each in offered.features if each not in wanted.features)
    if missing:
        unsettled = [each for each in spare if isinstance(each, Variable)]
        if not unsettled:
            return False
        bindings[unsettled[0]] = Primitive("", missing)
    for variable in wanted.features if spare else ():
        if isinstance(variable, Variable) and variable not in offered.features:
            bindings[variable] = Primitive("", spare)
    return True


def _attributes(category: Primitive) -> dict[str, str | Variable]:
    pairs = (each.split("=") if isinstance(each, str) else each for each in category.features)
    return {pair[0]: pair[-1] for pair in pairs if len(pair) == 2}


def _bound(category: Category, bindings: Bindings) -> Category:
    if not bindings:
        return category
    if isinstance(category, Functor):
        return Functor(
            _bound(category.result, bindings), category.slash, _bound(category.argument, bindings), category.mode
        )
    if isinstance(category, Variable):
        return _bound(bindings[category], bindings) if category in bindings else category
    return _settled(category, bindings)


def _settled(category: Primitive, bindings: Bindings) -> Primitive:
    features: set[Feature] = set()
    for each in category.features:
        found = each if isinstance(each, str) else _bound(_variable(each), bindings)
        assert not isinstance(found, Functor)
        values = found.features if isinstance(found, Primitive) else [found]
        features.update(
            [feature(f"{each.name}={value}") for value in values] if isinstance(each, Attribute) else values
        )
    return Primitive(category.name, tuple(sorted(features, key=str)))


@lru_cache(maxsize=4096)
def _apart(category: Category) -> Category:
    """The category with variables that no neighbour shares."""
    return _renamed(category, {each: f"{each.name}'" for each in _variables(category)})


def _renamed(category: Category, names: dict[Variable, str]) -> Category:
    if isinstance(category, Functor):
        return category._replace(result=_renamed(category.result, names), argument=_renamed(category.argument, names))
    if isinstance(category, Variable):
        return Variable(names[category])
    return Primitive(category.name, tuple(_relabelled(each, names) for each in category.features))


def _relabelled(each: Feature, names: dict[Variable, str]) -> Feature:
    if isinstance(each, Attribute):
        return each._replace(value=Variable(names[each.value]))
    return each if isinstance(each, str) else Variable(names[each])


def _variable(each: Variable | Attribute) -> Variable:
    return each.value if isinstance(each, Attribute) else each


def _variables(category: Category) -> dict[Variable, None]:
    if isinstance(category, Functor):
        return _variables(category.result) | _variables(category.argument)
    parts = category.features if isinstance(category, Primitive) else (category,)
    return dict.fromkeys(_variable(part) for part in parts if not isinstance(part, str))
