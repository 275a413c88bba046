"""The meanings and the lexicon files of SPF, the Cornell Semantic Parsing Framework."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from lark import Tree

from blicket.errors import InputError, NotationError, Place
from blicket.lexicon.entries import Entry
from blicket.lexicon.notations import notation
from blicket.lexicon.words import fold
from blicket.lexicon.written import Written
from blicket.logic.categories import BACKWARD, FORWARD, Category
from blicket.logic.notation import Syntax, read_category, read_type, syntax_tree
from blicket.logic.terms import Apply, Lambda, Term, constants
from blicket.logic.types import Function, Type

_GRAMMAR = Path(__file__).with_suffix(".lark")
_ENTRY = re.compile(r"(?P<words>\S.*?)\s+:-\s+(?P<category>[^:]+?)\s*:\s+(?P<meaning>[^{]+?)\s*(?:\{.*\})?")
#: The most slashes of a category that may lean either way.
MAX_UPRIGHT = 6


def read_term(text: str) -> Term:
    connectives = notation("spf")["connectives"]

    def build(tree: Syntax, scope: tuple[str, ...], arguments: tuple[Term, ...] = ()) -> Term:
        if isinstance(tree, Tree) and tree.data == "application":
            head, *rest = tree.children
            return build(head, scope, (*[build(part, scope) for part in rest], *arguments))
        if isinstance(tree, Tree):
            if arguments:
                raise NotationError(f"a lambda is applied to arguments in the meaning {text!r}")
            return Lambda(build(tree.children[2], (str(tree.children[0]), *scope)))
        if tree.type == "VARIABLE" and tree not in scope:
            raise NotationError(f"nothing binds {tree} in the meaning {text!r}")
        name = scope.index(tree) if tree in scope else connectives.get(tree.rpartition(":")[0], str(tree))
        return Apply(name, arguments) if arguments else name

    return build(syntax_tree(text, "meaning", _GRAMMAR).children[0], ())


def types_in(names: Iterable[str]) -> dict[str, Type]:
    """The types that constants carry in their names. One that takes any number of arguments is left to its place."""
    written = {name: name.rpartition(":")[2] for name in names if ":" in name}
    return {name: read_type(kind) for name, kind in written.items() if "*" not in kind}


def entity_kinds(types: Iterable[Type]) -> dict[str, str]:
    """Each atom in some types that is taken for a kind of entity, with the type of entities."""

    def atoms(kind: Type) -> Iterator[str]:
        if isinstance(kind, Function):
            yield from (atom for part in kind for atom in atoms(part))
        else:
            yield kind

    data = notation("spf")
    return {atom: data["entity"] for kind in types for atom in atoms(kind) if atom not in data["basic"]}


def uncommented(line: str) -> str:
    return re.sub(r"(?:^|\s)//.*", "", line).strip()


def is_spf_lexicon(text: str) -> bool:
    """In NLTK's syntax, `:-` begins its line."""
    return re.search(r"(?m)^[ \t]*[^\s#:/][^\n{#]*[ \t]:-[ \t]", text) is not None


def read_spf_lexicon(text: str, name: str) -> Written:
    """Each line is `words :- Category : meaning`."""
    lexicon = Written(starts=[read_category(each) for each in notation("spf")["starts"]])
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := uncommented(raw)):
            continue
        try:
            if not (found := _ENTRY.fullmatch(line)):
                raise InputError("expected `words :- Category : meaning`")
            meaning = read_term(found["meaning"])
            lexicon.types.update(types_in(constants(meaning)))
            for category in _categories(found["category"]):
                lexicon.add(Entry(tuple(fold(found["words"]).split()), category, meaning))
        except InputError as error:
            raise InputError(error.cause, Place(name, number)) from None
    lexicon.supertypes.update(entity_kinds(lexicon.types.values()))
    return lexicon


def _categories(text: str) -> Iterator[Category]:
    """An upright slash leans either way."""
    first, *rest = text.split("|")
    if len(rest) > MAX_UPRIGHT:
        raise InputError(f"the category has more than the limit of {MAX_UPRIGHT} upright slashes")
    for slashes in product((FORWARD, BACKWARD), repeat=len(rest)):
        yield read_category(first + "".join(slash + part for slash, part in zip(slashes, rest, strict=True)))
