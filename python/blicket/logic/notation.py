"""Reading and printing meanings, types and categories."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

from blicket.errors import NotationError, TooLargeError
from blicket.logic import formulas
from blicket.logic.categories import MARKS, Category, Functor, Primitive, Variable, feature
from blicket.logic.names import show_name
from blicket.logic.syntax import Syntax, check_nesting, check_text, quoted, syntax_tree
from blicket.logic.terms import Apply, Lambda, Term, Value, call, constants, reify, role_of, without_role
from blicket.logic.types import Function, Type

MAX_REDUCTIONS = 20_000

_CATEGORY_VARIABLE = re.compile(r"var\d*")
_GRAMMAR = Path(__file__).with_suffix(".lark")


def _subterms(term: Term) -> Iterable[Term]:
    return term.arguments if isinstance(term, Apply) else term if isinstance(term, Lambda) else ()


@lru_cache(maxsize=8192)
def read_meaning(text: str, wide: bool = False) -> Term:
    r"""The β-normal term of `move(unique(toy))` or `\y x.see(x,y)`. With `wide`, a λ reaches as far as it can."""
    budget = iter(range(MAX_REDUCTIONS))

    def spend(made: Value = "") -> Value:
        """A variable's value costs as much as writing it out will, however many copies share it."""
        if next(budget, None) is None:
            raise RecursionError
        for part in made if isinstance(made, tuple) else ():
            spend(part)
        return made

    def value(formula: formulas.Formula, scope: tuple[Value, ...]) -> Value:
        spend()
        if isinstance(formula, formulas.Function):
            return lambda argument: value(formula.body, (argument, *scope))
        if isinstance(formula, list):
            return call(*[value(part, scope) for part in formula])
        return formula if isinstance(formula, str) else spend(scope[formula])

    check_text(text, "meaning")
    try:
        term = reify(value(formulas.read_formula(unicodedata.normalize("NFC", text), wide), ()))
    except RecursionError:
        raise TooLargeError(f"the meaning {quoted(text)} does not reduce within the limits") from None
    return check_depth(term)


def check_depth(term: Term) -> Term:
    check_nesting(term, _subterms, "meaning")
    return term


def show_meaning(term: Term) -> str:
    """Print a term. Variables are named by position, in capitals if they are applied, as NLTK requires."""
    return _show(term, (), term)


def _show(part: Term, scope: tuple[str, ...], whole: Term) -> str:
    if isinstance(part, str):
        return show_name(part)
    if isinstance(part, int):
        return scope[part]
    if role := role_of(part):
        return f"{show_name(role)}: {_show(without_role(part), scope, whole)}"
    if isinstance(part, Apply):
        arguments = sorted(part.arguments, key=lambda each: bool(role_of(each)))
        return f"{_show(part.head, scope, whole)}({','.join([_show(each, scope, whole) for each in arguments])})"
    taken, names = constants(whole), list[str]()
    while isinstance(part, Lambda):
        names.append(variable_of(part, [*taken, *names, *scope]))
        part = part.body
    return f"\\{' '.join(names)}.{_show(part, (*reversed(names), *scope), whole)}"


def variable_of(function: Lambda, taken: Container[str]) -> str:
    letters = "PFGH" if _is_applied(0, function.body) else "xyzw"
    numbered = (f"{letters[0]}{number}" for number in count(1))
    return next(name for name in chain(letters, numbered) if name not in taken)


def _is_applied(variable: int, term: Term) -> bool:
    if isinstance(term, Lambda):
        return _is_applied(variable + 1, term.body)
    return isinstance(term, Apply) and (
        term.head == variable or any(_is_applied(variable, argument) for argument in term.arguments)
    )


@lru_cache(maxsize=4096)
def read_type(text: str) -> Type:
    def build(tree: Syntax) -> Type:
        return Function(*map(build, tree.children)) if len(tree.children) == 2 else str(tree.children[0])

    return build(syntax_tree(text, "type", _GRAMMAR))


def read_category(text: str, names: Mapping[str, Category] | None = None) -> Category:
    """Read `(S\\NP[sg])/.NP`. With `names`, only the primitives and families in it may be used."""

    def build(tree: Syntax) -> Category:
        if tree.data == "functor":
            result, slash, argument = tree.children
            return Functor(build(result), slash[0], build(argument), _mode(slash[1:]))
        name, *rest = tree.children
        if _CATEGORY_VARIABLE.fullmatch(name):
            return Variable(str(name))
        found = Primitive(str(name)) if names is None else names.get(name)
        if found is None:
            raise NotationError(f"{name} is neither a primitive category nor a family")
        if not rest:
            return found
        if not isinstance(found, Primitive):
            raise NotationError(f"the family {name} cannot take features")
        features = sorted({*map(str, found.features), *("".join(each.split()) for each in rest[0].children)})
        if sum(each[0] == "?" for each in features) > 1:
            raise NotationError(f"{name} has two feature variables; one stands for all its other features")
        attributes = [each.partition("=")[0] for each in features if "=" in each]
        if len(set(attributes)) < len(attributes):
            raise NotationError(f"{name} gives one attribute two values")
        return Primitive(found.name, tuple(map(feature, features)))

    return build(syntax_tree(text, "category", _GRAMMAR))


def _mode(marks: str) -> str:
    if "[" in marks:
        return marks[1:-1]
    mark = "," if "," in marks or {".", "*"} <= set(marks) else marks.replace("_", "")[:1]
    return next(mode for mode, each in MARKS.items() if each == mark)
