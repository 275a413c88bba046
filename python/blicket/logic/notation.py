"""Reading and printing meanings, types and categories. The syntax is in `notation.lark`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from lark import Lark, Tree, UnexpectedInput, UnexpectedToken

from blicket.errors import NotationError, TooLargeError
from blicket.logic.categories import Category, Functor, Primitive, Variable
from blicket.logic.terms import Apply, Lambda, Term, Value, call, constants, reify
from blicket.logic.types import Function, Type

MAX_CHARACTERS = 20_000
MAX_PARTS = 1000
MAX_NESTING = 100
MAX_REDUCTIONS = 20_000
#: So much of a text is quoted in a message.
QUOTED = 300

#: Neither the solver nor a UTF-8 file can hold these.
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")

_BARE_NAME = re.compile(r"[^\s\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x9f]+")
_CONTROL = re.compile(r"[\x01-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BREAK = re.compile(r"[\s(,&/\\]+")
_CATEGORY_VARIABLE = re.compile(r"var\d*")

_GRAMMAR = Path(__file__).with_suffix(".lark")

#: A lark tree, whose children are trees or tokens as the grammar has it.
Syntax: TypeAlias = Any


@cache
def _parser(grammar: Path, start: str) -> Lark:
    return Lark(grammar.read_text(encoding="utf-8"), parser="lalr", start=start, maybe_placeholders=False)


def check_text(text: str, what: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise TooLargeError(f"the {what} is longer than the limit of {MAX_CHARACTERS} characters")
    if len(text) > MAX_PARTS and len(_BREAK.findall(text)) >= MAX_PARTS:
        raise TooLargeError(f"the {what} has more than the limit of {MAX_PARTS} parts")
    if found := NOT_TEXT.search(text):
        raise fault(f"unexpected {found[0]!r} in the {what}", text, found.start())


def fault(cause: str, text: str, offset: int = 0) -> NotationError:
    """An error at a character of a text, whose cause ends by quoting the text."""
    return NotationError(f"{cause} {_quoted(text)}", text=text, offset=offset)


def _quoted(text: str) -> str:
    return repr(text if len(text) <= QUOTED else text[:QUOTED] + "…")


def syntax_tree(text: str, start: str, grammar: Path = _GRAMMAR) -> Syntax:
    """Parse text as a `start` of a lark grammar, within the limits of size and nesting."""
    check_text(text, start)
    text = unicodedata.normalize("NFC", text)
    try:
        tree = _parser(grammar, start).parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise NotationError(f"the {start} {_quoted(text)} ends too early", text=text, offset=len(text)) from None
        at = error.pos_in_stream or 0
        raise fault(f"unexpected {text[at : at + 1]!r} at character {at + 1} of the {start}", text, at) from None
    _check_nesting(tree, lambda parent: [child for child in parent.children if isinstance(child, Tree)], start)
    return tree


def _check_nesting(root: Any, children: Callable[[Any], Iterable[Any]], what: str) -> None:
    level = [root]
    for _ in range(MAX_NESTING):
        if not (level := [child for parent in level for child in children(parent)]):
            return
    raise TooLargeError(f"the {what} is nested deeper than the limit of {MAX_NESTING}")


def _subterms(term: Term) -> Iterable[Term]:
    return term.arguments if isinstance(term, Apply) else term if isinstance(term, Lambda) else ()


@lru_cache(maxsize=8192)
def read_meaning(text: str) -> Term:
    r"""The β-normal term of `cause(unique(female),move(b))` or `\y x.see(x,y)`."""
    budget = iter(range(MAX_REDUCTIONS))

    def spend(made: Value = "") -> Value:
        """A variable's value costs as much as writing it out will, however many copies share it."""
        if next(budget, None) is None:
            raise RecursionError
        for part in made if isinstance(made, tuple) else ():
            spend(part)
        return made

    def bind(names: list[str], body: Syntax, scope: Mapping[str, Value]) -> Value:
        if not names:
            return value(body, scope)
        return lambda argument: bind(names[1:], body, {**scope, names[0]: argument})

    def value(tree: Syntax, scope: Mapping[str, Value]) -> Value:
        spend()
        match tree.data, tree.children:
            case "reference", [name]:
                return spend(scope[_name(name)]) if _name(name) in scope else _name(name)
            case "abstraction", [names, body]:
                return bind([_name(name) for name in names.children], body, scope)
            case "quantification", [quantifier, names, body]:
                first, *rest = names.children
                inner = Tree("quantification", [quantifier, Tree("names", rest), body]) if rest else body
                return call(_name(quantifier), bind([_name(first)], inner, scope))
            case "application", parts:
                return call(*[value(part, scope) for part in parts])
        return call(str(tree.data), *[value(part, scope) for part in tree.children])

    try:
        term = reify(value(syntax_tree(text, "meaning"), {}))
    except RecursionError:
        raise TooLargeError(f"the meaning {_quoted(text)} does not reduce within the limits") from None
    _check_nesting(term, _subterms, "meaning")
    return term


def _name(tree: Syntax) -> str:
    token = tree.children[0]
    return unquoted(token) if token.type == "QUOTED" else str(token)


def unquoted(text: str) -> str:
    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[2], 16)) if found[2] and _CONTROL.match(chr(int(found[2], 16))) else found[1]

    return re.sub(r"\\(u([0-9a-f]{4})|.)", unescaped, text[1:-1])


def escape_controls(text: str) -> str:
    """Spelled as in JSON, they cannot drive a terminal or be taken for the end of a line."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def show_name(name: str) -> str:
    if _BARE_NAME.fullmatch(name) and (name.isascii() or not _CONTROL.search(name)):
        return name
    return '"' + escape_controls(re.sub(r'(["\\])', r"\\\1", name)) + '"'


def show_meaning(term: Term) -> str:
    """Print a term. Variables are named by position, in capitals if they are applied, as NLTK requires."""
    return _show(term, (), term)


def _show(part: Term, scope: tuple[str, ...], whole: Term) -> str:
    if isinstance(part, str):
        return show_name(part)
    if isinstance(part, int):
        return scope[part]
    if isinstance(part, Apply):
        return f"{_show(part.head, scope, whole)}({','.join([_show(each, scope, whole) for each in part.arguments])})"
    taken, names = set(constants(whole)), []
    while isinstance(part, Lambda):
        part = part.body
        letters = "PFGH" if _is_applied(0, part) else "xyzw"
        names.append(next(name for name in _variables(letters) if name not in taken and name not in scope))
        scope = (names[-1], *scope)
    return f"\\{' '.join(names)}.{_show(part, scope, whole)}"


def _variables(letters: str) -> Iterator[str]:
    yield from letters
    yield from (f"{letters[0]}{number}" for number in count(1))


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

    return build(syntax_tree(text, "type"))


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
        features = sorted({*map(str, found.features), *map(str, rest[0].children)})
        if sum(each[0] == "?" for each in features) > 1:
            raise NotationError(f"{name} has two feature variables; one stands for all its other features")
        return Primitive(found.name, tuple(Variable(each) if each[0] == "?" else each for each in features))

    return build(syntax_tree(text, "category"))


def _mode(marks: str) -> str:
    if "," in marks or {".", "*"} <= set(marks):
        return "application"
    return "harmonic" if "." in marks else "crossed" if "*" in marks else "any"
