"""A unifier of categories. It knows no category and no feature: `asp/theory/features.lp` says how they match."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from blicket.logic.categories import Attribute, Category, Feature, Functor, Primitive, Variable, feature

#: A feature variable is bound to a nameless primitive, which holds the features that it stands for.
Bindings = dict[Variable, Category]


@dataclass(frozen=True)
class Matcher:
    #: Whether an argument may lack a feature that its functor asks for, and whether it may have one more.
    may_lack: bool = False
    may_exceed: bool = True

    def accepts(self, wanted: Category, offered: Category) -> bool:
        return wanted == offered or self.match(wanted, apart(offered), {})

    def match(self, wanted: Category, offered: Category, bindings: Bindings, exact: bool = False) -> bool:
        """Whether `offered` will do where `wanted` is asked for. Directions count, and modes do not.

        With `exact`, the argument that `wanted` names must also do for the one that `offered` asks for.
        """
        wanted, offered = bound(wanted, bindings), bound(offered, bindings)
        if wanted == offered:
            return True
        for one, other in ((wanted, offered), (offered, wanted)):
            if isinstance(one, Variable):
                bindings[one] = other
                return one not in variables(other)
        if isinstance(wanted, Functor) and isinstance(offered, Functor):
            if wanted.slash != offered.slash or not self.match(wanted.result, offered.result, bindings, exact):
                return False
            if exact:
                return self.match(offered.argument, wanted.argument, bindings)
            return self.meet(wanted.argument, offered.argument, bindings) is not None
        if isinstance(wanted, Primitive) and isinstance(offered, Primitive):
            return wanted.name == offered.name and self._features(wanted, offered, bindings)
        return False

    def meet(self, one: Category, other: Category, bindings: Bindings) -> Category | None:
        """Of two requests, one that satisfies the other. A match that fails binds nothing."""
        for wanted, offered in ((one, other), (other, one)):
            if self.match(wanted, offered, trial := dict(bindings)):
                bindings.update(trial)
                return offered
        return None

    def _features(self, wanted: Primitive, offered: Primitive, bindings: Bindings) -> bool:
        """A variable stands for the features that the other category has, and its own lacks."""
        for name in sorted(values(wanted).keys() & values(offered).keys()):
            one, other = (values(_settled(each, bindings))[name] for each in (wanted, offered))
            one, other = (one, other) if isinstance(one, Variable) else (other, one)
            if one != other:
                if not isinstance(one, Variable):
                    return False
                bindings[one] = other if isinstance(other, Variable) else Primitive("", (other,))
        wanted, offered = _settled(wanted, bindings), _settled(offered, bindings)
        missing = tuple(each for each in wanted.features if isinstance(each, str) and each not in offered.features)
        spare = tuple(each for each in offered.features if each not in wanted.features)
        takers = [each for each in wanted.features if isinstance(each, Variable) and each not in offered.features]
        if missing and (unsettled := [each for each in spare if isinstance(each, Variable)]):
            bindings[unsettled[0]] = Primitive("", missing)
        elif missing and not (self.may_lack and not (_short(missing) and _short(spare))):
            return False
        bindings.update(dict.fromkeys(takers if spare else (), Primitive("", spare)))
        return self.may_exceed or bool(takers) or not any(isinstance(each, str) for each in spare)


def _short(features: tuple[Feature, ...]) -> bool:
    """Whether one has no attribute. Two such features cannot be told to be compatible."""
    return any(isinstance(each, str) and "=" not in each for each in features)


def values(category: Primitive) -> dict[str, str | Variable]:
    pairs = (each.split("=") if isinstance(each, str) else each for each in category.features)
    return {str(pair[0]): pair[1] for pair in pairs if len(pair) == 2}


def bound(category: Category, bindings: Bindings) -> Category:
    if not bindings:
        return category
    if isinstance(category, Functor):
        return Functor(
            bound(category.result, bindings), category.slash, bound(category.argument, bindings), category.mode
        )
    if isinstance(category, Variable):
        return bound(bindings[category], bindings) if category in bindings else category
    return _settled(category, bindings)


def _settled(category: Primitive, bindings: Bindings) -> Primitive:
    features: set[Feature] = set()
    for each in category.features:
        found = each if isinstance(each, str) else bound(_variable(each), bindings)
        assert not isinstance(found, Functor)
        held = found.features if isinstance(found, Primitive) else [found]
        features.update([feature(f"{each.name}={value}") for value in held] if isinstance(each, Attribute) else held)
    return Primitive(category.name, tuple(sorted(features, key=str)))


@lru_cache(maxsize=1 << 14)
def tidy(category: Category) -> Category:
    """The category with its variables numbered from the left, so that equal categories look equal."""
    names = {}
    for number, variable in enumerate(variables(category), 1):
        names[variable] = f"?{number}" if variable.name[0] == "?" else f"var{number if number > 1 else ''}"
    return _renamed(category, names) if names else category


@lru_cache(maxsize=1 << 14)
def apart(category: Category) -> Category:
    """The category with variables that no neighbour shares."""
    return _renamed(category, {each: f"{each.name}'" for each in variables(category)})


def _renamed(category: Category, names: Mapping[Variable, str]) -> Category:
    def renamed(each: Feature) -> Feature:
        if isinstance(each, Attribute):
            return each._replace(value=Variable(names[each.value]))
        return each if isinstance(each, str) else Variable(names[each])

    if isinstance(category, Functor):
        return category._replace(result=_renamed(category.result, names), argument=_renamed(category.argument, names))
    if isinstance(category, Variable):
        return Variable(names[category])
    return Primitive(category.name, tuple(map(renamed, category.features)))


def _variable(each: Variable | Attribute) -> Variable:
    return each.value if isinstance(each, Attribute) else each


@lru_cache(maxsize=1 << 14)
def variables(category: Category) -> tuple[Variable, ...]:
    if isinstance(category, Functor):
        return tuple(dict.fromkeys(variables(category.result) + variables(category.argument)))
    parts = category.features if isinstance(category, Primitive) else (category,)
    return tuple(dict.fromkeys(_variable(part) for part in parts if not isinstance(part, str)))
