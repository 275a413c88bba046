"""SPF's corpora, in which each sentence is followed by its meaning, and its files of types and constants."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from blicket.corpus.fields import Unread, example, read_words
from blicket.corpus.places import locating, skipped
from blicket.corpus.records import Candidate, Declaration, Observation, Record
from blicket.errors import InputError, Place
from blicket.files import MAX_LINE, lines_of
from blicket.lexicon.notations import Notation
from blicket.lexicon.spf_syntax import entity_kinds, read_term, types_in, uncommented
from blicket.logic.notation import read_type
from blicket.logic.syntax import check_text
from blicket.logic.terms import constants

#: How a line begins that is a meaning, and no sentence.
MEANING = re.compile(r"(?:\([\s(]*+(?:[^\s():]++:|lambda(?:\s++\$|[ \t]*+$))|[^\s():]++:[^\s():]++[ \t]*+$)")
#: How a line begins that can only go on with a meaning.
_REST = re.compile(r"[()$]|[^\s():]++:[^\s():]")
#: A line of `key=value`, with tabs between them.
_PROPERTIES = re.compile(r"[^=\t(]++=[^\t]*+(?:\t++[^=\t]++=[^\t]*+)*+")


class Line(NamedTuple):
    place: Place
    source: str
    text: str


def read_spf(pieces: Iterable[str], name: str, notation: Notation) -> Iterator[Record]:
    yield Declaration(Place(name, 1), subject=notation["subject"] or None)
    seen: set[str] = set()
    for first, second in _pairs(_joined(_lines(pieces, name))):
        try:
            with locating(first.source, first.place):
                if second is None:
                    lone = MEANING.match(first.text)
                    raise InputError("the meaning has no sentence" if lone else "the sentence has no meaning after it")
                words = read_words(first.text)
            with locating(second.source, second.place):
                meaning = read_term(second.text, notation)
                types = types_in(each for each in constants(meaning) if each not in seen)
        except InputError as error:
            yield skipped(error)
            continue
        if types:
            seen.update(types)
            yield Declaration(second.place, declared=types, supertypes=entity_kinds(types.values(), notation))
        yield example(Observation(words, (Candidate(meaning),)), second.place)


def read_spf_types(pieces: Iterable[str], name: str, notation: Notation) -> Iterator[Record]:
    """One list in brackets. Its items are constants with their types, types, or `(type supertype)`."""
    for place, source, text in _lines(pieces, name):
        with locating(source, place):
            items = re.findall(r"\(\s*+([^\s():]++\s++[^\s():]++)\s*+\)|([^\s()]+)", text)
            declarations = [_declaration(pair or single, place, notation) for pair, single in items]
        yield from declarations


def _declaration(item: str, place: Place, notation: Notation) -> Declaration:
    check_text(item, "item")
    if ":" in item:
        types = types_in([item])
        return Declaration(place, declared=types, supertypes=entity_kinds(types.values(), notation))
    atoms = [read_type(each) for each in item.split()]
    if not (isinstance(atoms[0], str) and isinstance(atoms[-1], str)):
        raise InputError(f"expected name:type, an atomic type or (type supertype), not {item}")
    return Declaration(place, supertypes={atoms[0]: atoms[-1]})


def _lines(pieces: Iterable[str], name: str) -> Iterator[Line]:
    for number, source in enumerate(lines_of(pieces), 1):
        if text := uncommented(source).strip():
            yield Line(Place(name, number), source, text)


def _joined(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines of a meaning as one, until its brackets close or it passes the limit of length."""
    parts: list[Line] = []
    depth = size = 0
    for line in chain(lines, [Line(Place(""), "", "")]):
        if parts and not (depth > 0 and _REST.match(line.text)):
            source = "".join(each.source for each in parts)
            yield Line(parts[0].place, source, "\n".join(map(uncommented, source.split("\n"))).strip())
            parts, depth, size = [], 0, 0
        if parts or MEANING.match(line.text):
            depth += line.text.count("(") - line.text.count(")")
            parts += [line] * (size <= MAX_LINE)
            size += len(line.source)
        elif line.text:
            yield line


def _pairs(lines: Iterable[Line]) -> Iterator[tuple[Line, Line | None]]:
    """Each sentence with its meaning. One that lacks the other comes alone."""
    sentence, unread = None, Unread("properties")
    for line in lines:
        if MEANING.match(line.text) or (sentence and line.text.startswith("(")):
            yield (sentence, line) if sentence else (line, None)
            sentence = None
        elif sentence and _PROPERTIES.fullmatch(line.text):
            unread((each.partition("=")[0] for each in line.text.split("\t") if each), line.place)
        else:
            if sentence:
                yield sentence, None
            sentence = line
    if sentence:
        yield sentence, None
