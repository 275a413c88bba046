"""Making two neighbours fit, so that the rules can combine them by plain equality.

Which parts of them must fit is read off each combinator's meaning. That of composition has the type
(y→x)→(z→y)→z→x, so the argument of the one must fit the result of the other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import unlabelled
from blicket.grammar.matching import Bindings, apart, bound, values, variables
from blicket.logic.categories import Category, Functor, Primitive, Variable, bare, spine
from blicket.logic.principal import Unknown, function, is_function, solved, typings
from blicket.logic.terms import Term

Pair = tuple[Category, Category]
#: The way down to a part of a category: at each slash, "argument" or "result".
Path = tuple[str, ...]
#: For each part that two neighbours must have in common, where the left one has it, and where the right one.
Schema = tuple[tuple[Path, Path], ...]


class _Index(NamedTuple):
    """The categories on one side of a schema, by what its parts are without their features."""

    fixed: dict[tuple[Category, ...], list[Category]]
    #: Those in which a part could be any category.
    loose: list[Category]


def schema_of(meaning: Term) -> Schema:
    left, right = Unknown(), Unknown()
    for solution in typings(meaning, function([left, right], Unknown())):
        lefts, rights = (dict(_paths(solved(each, solution))) for each in (left, right))
        return tuple(sorted((path, rights[unknown]) for unknown, path in lefts.items() if unknown in rights))
    return ()


def _paths(kind: Any, path: Path = ()) -> Iterator[tuple[Unknown, Path]]:
    if is_function(kind):
        yield from _paths(kind[1], (*path, "argument"))
        yield from _paths(kind[2], (*path, "result"))
    else:
        yield kind, path


class Instances:
    """For the categories that it has been shown, each pair as it is once its parts are made to fit."""

    def __init__(self, grammar: Declarations) -> None:
        self._grammar = grammar
        schemas = sorted({schema_of(each.meaning) for each in grammar.combinators.values()} - {()})
        self._indices = {each: [_Index(defaultdict(list), []) for _ in range(2)] for each in schemas}

    def add(self, categories: Iterable[Category]) -> Iterator[tuple[Pair, Pair]]:
        """Each pair that is new, and an instance of it."""
        for category in categories:
            for schema, indices in self._indices.items():
                for side in range(2):
                    for other in _partners(
                        category, [paths[side] for paths in schema], indices[side], indices[1 - side]
                    ):
                        left, right = (other, category) if side else (category, other)
                        if (found := self._fitted([left, apart(right)], schema)) and (
                            found != (left, right) or (variables(left) and variables(right))
                        ):
                            yield (left, right), found

    def _fitted(self, pair: list[Category], schema: Schema) -> Pair | None:
        """A part under an odd number of arguments is asked for. Any other is on offer."""
        matcher, bindings = self._grammar.matcher, Bindings()
        for paths in schema:
            parts = [_part(category, path) or category for category, path in zip(pair, paths, strict=True)]
            asks = [path.count("argument") % 2 for path in paths]
            # A bare variable fits only a whole neighbour. If it fitted any part, charts would never stop growing.
            if all(paths) and asks[0] != asks[1] and any(isinstance(each, Variable) for each in parts):
                return None
            if asks[0] == asks[1]:
                common = matcher.meet(parts[1], parts[0], bindings)
            else:
                exact = getattr(pair[asks[1]], "mode", None) in self._grammar.exact_modes
                common = parts[asks[0]] if matcher.match(parts[asks[1]], parts[asks[0]], bindings, exact) else None
            if common is None:
                return None
            for side, path in enumerate(paths):
                if asks[side] > asks[1 - side] and path == ("argument",):
                    pair[side] = self._percolated(pair[side], common)
                pair[side] = _with(pair[side], path, common)
        return bound(pair[0], bindings), bound(pair[1], bindings)

    def _percolated(self, functor: Category, argument: Category) -> Category:
        """The functor, with a result that has what the rules say it takes over from this argument."""
        assert isinstance(functor, Functor)
        modifies = functor.result == functor.argument and type(argument) in self._grammar.transparent
        if modifies and _feature_count(argument) > _feature_count(functor.argument):
            return functor._replace(result=argument)
        source, target = spine(argument)[-1], spine(functor)[-1]
        if not (isinstance(source, Primitive) and isinstance(target, Primitive)):
            return functor
        passed = self._grammar.percolating.get((unlabelled(source.name), unlabelled(target.name)), frozenset())
        names = passed - values(target).keys()
        more = {each for each in source.features if str(each).partition("=")[0] in names}
        result = target._replace(features=tuple(sorted({*target.features, *more}, key=str)))
        return _with(functor, ("result",) * (len(spine(functor)) - 1), result)


def _partners(category: Category, paths: list[Path], own: _Index, other: _Index) -> list[Category]:
    """Enter a category in its index, and give those of the other index that it might fit."""
    parts = [part for path in paths if (part := _part(category, path))]
    if len(parts) < len(paths):
        return []
    if any(variable.name[0] != "?" for part in parts for variable in variables(part)):
        own.loose.append(category)
        return [*other.loose, *(each for group in other.fixed.values() for each in group)]
    own.fixed[key := tuple(map(bare, parts))].append(category)
    return [*other.loose, *other.fixed.get(key, ())]


def _part(category: Category, path: Path) -> Category | None:
    for step in path:
        if not isinstance(category, Functor):
            return None
        category = getattr(category, step)
    return category


def _with(category: Category, path: Path, part: Category) -> Category:
    if not path:
        return part
    assert isinstance(category, Functor)
    changed: Any = {path[0]: _with(getattr(category, path[0]), path[1:], part)}
    return category._replace(**changed)


def _feature_count(category: Category) -> int:
    if isinstance(category, Functor):
        return _feature_count(category.result) + _feature_count(category.argument)
    return len(category.features) if isinstance(category, Primitive) else 0
