"""Lexicon files in NLTK's syntax, with weights and multi-word entries."""

import re
from math import inf

from blicket.errors import InputError, Place
from blicket.lexicon.entries import Entry
from blicket.lexicon.words import Spelling, check_language
from blicket.lexicon.written import Written
from blicket.logic.categories import Category, Primitive
from blicket.logic.names import unquoted
from blicket.logic.notation import read_category, read_meaning
from blicket.logic.syntax import MAX_CHARACTERS

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_COMMENT = re.compile(rf"({_QUOTED})|#.*")
_DEFINITION = re.compile(
    rf"(?>(?P<name>{_QUOTED}|.*?\S)\s*+(?P<arrow>::|[-=]++>))\s*+(?P<category>[^{{<]++)"
    r"(?:\{(?P<meaning>.*)\}\s*+)?(?:<(?P<weight>[^<>]*)>)?"
)
#: To NLTK, a line that begins with one of these is a comment.
START, LANGUAGE, OURS = "#start:", "#language:", "#blicket:"


def read_nltk_lexicon(text: str, name: str, spelling: Spelling) -> Written:
    """The first primitive is the category of a sentence. An entry with no meaning means its own words."""
    categories: dict[str, Category] = {}
    starts: list[Category] = []
    lexicon = Written()
    for number, raw in enumerate(text.split("\n"), 1):
        try:
            if len(raw) > MAX_CHARACTERS:
                raise InputError(f"the line is longer than the limit of {MAX_CHARACTERS} characters")
            if raw.startswith(START):
                starts.append(read_category(raw.removeprefix(START).strip(), categories))
            elif raw.startswith(LANGUAGE):
                lexicon.language = check_language(raw.removeprefix(LANGUAGE).strip())
                spelling = spelling._replace(language=spelling.language or lexicon.language)
            elif line := _COMMENT.sub(lambda found: found[1] or "", raw.removeprefix(OURS)).strip():
                _read_line(line, categories, lexicon, spelling)
        except InputError as error:
            raise InputError(error.cause, Place(name, number)) from None
    if not lexicon.entries:
        raise InputError("this is neither a model nor a lexicon with an entry", Place(name, 1))
    lexicon.starts = tuple(starts) or lexicon.starts
    return lexicon


def _read_line(line: str, categories: dict[str, Category], lexicon: Written, spelling: Spelling) -> None:
    if line.startswith(":-"):
        primitives = [read_category(part) for part in line[2:].split(",") if part.strip()]
        if not all(isinstance(each, Primitive) for each in primitives):
            raise InputError("only primitive categories may follow :-")
        categories.update({str(each): each for each in primitives})
        lexicon.starts = lexicon.starts or tuple(primitives[:1])
        return
    found = _definition(line)
    if found["arrow"] == "::":
        categories[found["name"]] = read_category(found["category"].strip(), categories)
    else:
        lexicon.add(*read_weighted(line, spelling, categories))


def read_weighted(line: str, spelling: Spelling, categories: dict[str, Category] | None = None) -> tuple[Entry, float]:
    """The entry of `words => Category {meaning} <weight>`. Without `categories`, any name is a primitive."""
    found = _definition(line.strip())
    name = unquoted(found["name"]) if re.fullmatch(_QUOTED, found["name"]) else found["name"]
    if not (words := tuple(spelling.fold(name).split())):
        raise InputError("an entry needs a word")
    meaning = read_meaning(found["meaning"]) if found["meaning"] is not None else "_".join(words)
    return Entry(words, read_category(found["category"].strip(), categories), meaning), _weight(found["weight"] or "1")


def _definition(line: str) -> re.Match[str]:
    if found := _DEFINITION.fullmatch(" ".join(line.split()) if '"' not in line else line):
        return found
    raise InputError("expected `:- S, NP`, `Family :: Category` or `word => Category {meaning}`")


def _weight(text: str) -> float:
    try:
        if 0 < (weight := float(text)) < inf:
            return weight
    except ValueError:
        pass
    raise InputError(f"a weight must be a number above 0, not <{text}>")
