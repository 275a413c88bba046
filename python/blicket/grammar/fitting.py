"""Whether a λ-term has the type that some categories call for: simple types, by unification."""

from collections.abc import Mapping, Sequence
from itertools import count, product

from blicket.logic.categories import Category, Functor, Primitive
from blicket.logic.terms import Apply, Lambda, Term
from blicket.logic.types import Function, Type, curry


def fits(meaning: Term, categories: Sequence[Category], primitives: Mapping[str, list[Type]]) -> bool:
    """Whether a meaning takes those of all but the last category to that of the last.

    A primitive has one of the types that `primitives` gives it, or else a type of its own.
    """
    names = sorted({name for category in categories for name in _names(category)} & set(primitives))
    for kinds in product(*[primitives[name] for name in names]):
        *arguments, result = [_type(category, dict(zip(names, kinds, strict=True))) for category in categories]
        if _Inference().check(meaning, curry(arguments, result), ()):
            return True
    return False


def _names(category: Category) -> set[str]:
    return _names(category.result) | _names(category.argument) if isinstance(category, Functor) else {category.name}


def _type(category: Category, primitives: Mapping[str, Type]) -> Type:
    if isinstance(category, Functor):
        return Function(_type(category.argument, primitives), _type(category.result, primitives))
    return primitives.get(category.name, f"[{category.name}]") if isinstance(category, Primitive) else str(category)


class _Inference:
    """An unknown type is an atom that begins with a question mark. A constant may have any type."""

    def __init__(self) -> None:
        self._unknowns = (f"?{number}" for number in count())
        self._solved: dict[Type, Type] = {}

    def check(self, term: Term, wanted: Type, scope: tuple[Type, ...]) -> bool:
        if isinstance(term, Lambda):
            kind = Function(next(self._unknowns), next(self._unknowns))
            return self._unify(kind, wanted) and self.check(term.body, kind.result, (kind.argument, *scope))
        head, arguments = term if isinstance(term, Apply) else (term, ())
        kinds = [next(self._unknowns) for _ in arguments]
        if isinstance(head, int) and not self._unify(scope[head], curry(kinds, wanted)):
            return False
        return all(self.check(argument, kind, scope) for argument, kind in zip(arguments, kinds, strict=True))

    def _unify(self, one: Type, other: Type) -> bool:
        one, other = self._known(one), self._known(other)
        if one == other:
            return True
        if isinstance(one, Function) and isinstance(other, Function):
            return self._unify(one.argument, other.argument) and self._unify(one.result, other.result)
        for unknown, kind in ((one, other), (other, one)):
            if isinstance(unknown, str) and unknown.startswith("?") and not _occurs(unknown, kind):
                self._solved[unknown] = kind
                return True
        return False

    def _known(self, kind: Type) -> Type:
        if isinstance(kind, Function):
            return Function(self._known(kind.argument), self._known(kind.result))
        return self._known(self._solved[kind]) if kind in self._solved else kind


def _occurs(unknown: str, kind: Type) -> bool:
    return any(_occurs(unknown, part) for part in kind) if isinstance(kind, Function) else kind == unknown
