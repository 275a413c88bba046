"""Lexicon files in NLTK's syntax, with weights and multi-word entries."""

import re
from math import inf

from blicket.errors import InputError, Place
from blicket.lexicon.entries import Entry
from blicket.lexicon.words import fold
from blicket.lexicon.written import Written
from blicket.logic.categories import Category, Primitive
from blicket.logic.notation import read_category, read_meaning

_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*")|#.*""")
_DEFINITION = re.compile(
    r"(?P<name>.+?)\s*(?P<arrow>::|[-=]+>)\s*(?P<category>[^{<]+)(?:\{(?P<meaning>.*)\}\s*)?(?:<(?P<weight>[^<>]*)>)?"
)


def read_lexicon(text: str, name: str) -> Written:
    """The first primitive is the category of a sentence. An entry with no meaning means its own words."""
    categories: dict[str, Category] = {}
    lexicon = Written()
    for number, raw in enumerate(text.split("\n"), 1):
        try:
            if line := _COMMENT.sub(lambda found: found[1] or "", raw).strip():
                _read_line(line, categories, lexicon)
        except InputError as error:
            raise InputError(error.cause, Place(name, number)) from None
    if not lexicon.entries:
        raise InputError("this is neither a model nor a lexicon with an entry", Place(name, 1))
    return lexicon


def _read_line(line: str, categories: dict[str, Category], lexicon: Written) -> None:
    if line.startswith(":-"):
        primitives = [read_category(part) for part in line[2:].split(",") if part.strip()]
        if not all(isinstance(each, Primitive) for each in primitives):
            raise InputError("only primitive categories may follow :-")
        categories.update({str(each): each for each in primitives})
        lexicon.starts = lexicon.starts or tuple(primitives[:1])
        return
    found = _DEFINITION.fullmatch(line)
    if not found:
        raise InputError("expected `:- S, NP`, `Family :: Category` or `word => Category {meaning}`")
    category = read_category(found["category"].strip(), categories)
    if found["arrow"] == "::":
        categories[found["name"]] = category
        return
    words = tuple(fold(found["name"]).split())
    meaning = read_meaning(found["meaning"]) if found["meaning"] is not None else "_".join(words)
    lexicon.add(Entry(words, category, meaning), _weight(found["weight"] or "1"))


def _weight(text: str) -> float:
    try:
        if 0 < (weight := float(text)) < inf:
            return weight
    except ValueError:
        pass
    raise InputError(f"a weight must be a number above 0, not <{text}>")
