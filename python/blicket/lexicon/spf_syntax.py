"""The meanings and the lexicon files of SPF, the Cornell Semantic Parsing Framework."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from lark import Token

from blicket.errors import InputError, Place, note
from blicket.lexicon.entries import Entry
from blicket.lexicon.notations import Notation
from blicket.lexicon.words import Spelling
from blicket.lexicon.written import Written
from blicket.logic.categories import BACKWARD, FORWARD, Category
from blicket.logic.notation import read_category, read_type
from blicket.logic.prefix import prefix_term
from blicket.logic.syntax import check_text, fault, syntax_tree
from blicket.logic.terms import Term, constants
from blicket.logic.types import Function, Type

_GRAMMAR = Path(__file__).with_suffix(".lark")
_ENTRY = re.compile(r"(?>(?P<words>.+?) ?:- ?)(?P<category>[^:]++): ?(?P<meaning>[^{]++)(?:\{.*\})?")
#: The most slashes of a category that may lean either way.
MAX_UPRIGHT = 6


def read_term(text: str, notation: Notation) -> Term:
    def constant(token: Token, _: int) -> str:
        if token.type == "VARIABLE":
            raise fault(f"nothing binds {token} in the meaning", text, token.start_pos or 0)
        return str(notation["connectives"].get(token.rpartition(":")[0], token))

    return prefix_term(syntax_tree(text, "meaning", _GRAMMAR).children[0], text, constant)


def types_in(names: Iterable[str]) -> dict[str, Type]:
    """The types that constants carry in their names. One that takes any number of arguments is left to its place."""
    written = {name: name.rpartition(":")[2] for name in names if ":" in name}
    return {name: read_type(kind) for name, kind in written.items() if "*" not in kind}


def entity_kinds(types: Iterable[Type], notation: Notation) -> dict[str, str]:
    """Each atom in some types that is taken for a kind of entity, with the type of entities."""

    def atoms(kind: Type) -> Iterator[str]:
        if isinstance(kind, Function):
            yield from (atom for part in kind for atom in atoms(part))
        else:
            yield kind

    return {atom: notation["entity"] for kind in types for atom in atoms(kind) if atom not in notation["basic"]}


def uncommented(line: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"(?:^|\s)//.*", "", line))


def is_spf_lexicon(text: str) -> bool:
    """In NLTK's syntax, `:-` begins its line."""
    return re.search(r"(?m)^[^\S\n]*+[^\s#:/\x22](?:(?![-=]>)[^\n{#])*?:-[^\S\n]*+[\w(][^\n:]*+:", text) is not None


def read_spf_lexicon(text: str, name: str, notation: Notation, spelling: Spelling) -> Written:
    """Each line is `words :- Category : meaning`."""
    lexicon = Written(starts=[read_category(each) for each in notation["starts"]])
    for number, raw in enumerate(text.split("\n"), 1):
        try:
            check_text(raw, "line")
            if not (line := uncommented(raw).strip()):
                continue
            if not (found := _ENTRY.fullmatch(" ".join(line.split()))):
                raise InputError("expected `words :- Category : meaning`")
            meaning = _loose_term(found["meaning"], notation, Place(name, number))
            lexicon.types.update(types_in(constants(meaning)))
            for category in _categories(found["category"]):
                lexicon.add(Entry(tuple(spelling.fold(found["words"]).split()), category, meaning))
        except InputError as error:
            raise InputError(error.cause, Place(name, number)) from None
    lexicon.supertypes.update(entity_kinds(lexicon.types.values(), notation))
    return lexicon


def _loose_term(text: str, notation: Notation, place: Place) -> Term:
    """As in SPF, a meaning ends with its line, whatever brackets stand there."""
    body = text.rstrip(") ")
    term = read_term(balanced := body + ")" * (body.count("(") - body.count(")")), notation)
    if balanced.count(")") != text.count(")"):
        note(f"the brackets do not match, so the meaning is read as {balanced}", place)
    return term


def _categories(text: str) -> Iterator[Category]:
    """An upright slash leans either way, and the feature x is a variable."""
    first, *rest = text.replace("[x]", "[?x]").split("|")
    if len(rest) > MAX_UPRIGHT:
        raise InputError(f"the category has more than the limit of {MAX_UPRIGHT} upright slashes")
    for slashes in product((FORWARD, BACKWARD), repeat=len(rest)):
        yield read_category(first + "".join(slash + part for slash, part in zip(slashes, rest, strict=True)))
