"""SPF's corpora, in which each sentence is followed by its meaning, and its files of types and constants."""

import re
from collections.abc import Iterable, Iterator

from blicket.corpus.native import read_words
from blicket.corpus.records import Candidate, Declaration, Example, Observation, Record
from blicket.errors import InputError, ObservationError, Place
from blicket.lexicon.notations import notation
from blicket.lexicon.spf_syntax import entity_kinds, read_term, types_in, uncommented
from blicket.logic.terms import constants

#: A line that is a meaning, and no sentence.
MEANING = re.compile(r"\(\s*[^\s()]*(?::|lambda\s+\$).*|[^\s():]+:[^\s():]+")


def read_spf(lines: Iterable[str], name: str) -> Iterator[Record]:
    yield Declaration(Place(name, 1), subject=notation("spf")["subject"])
    seen: set[str] = set()
    for place, sentence, text in _pairs(lines, name):
        try:
            if not (sentence and text):
                raise InputError("the sentence has no meaning after it" if sentence else "the meaning has no sentence")
            words, meaning = read_words(sentence), read_term(text)
            types = types_in(each for each in constants(meaning) if each not in seen)
        except InputError as error:
            yield ObservationError("malformed", error.cause, place)
            continue
        if types:
            seen.update(types)
            yield Declaration(place, declared=types, supertypes=entity_kinds(types.values()))
        yield Example(Observation(words, (Candidate(meaning),)), meaning, place)


def _pairs(lines: Iterable[str], name: str) -> Iterator[tuple[Place, str, str]]:
    """Each sentence with its meaning, at the place of the meaning. Either may be missing."""
    sentence, start = "", 0
    for number, line in enumerate(map(uncommented, lines), 1):
        if MEANING.fullmatch(line):
            yield Place(name, number), sentence, line
            sentence = ""
        elif line:
            if sentence:
                yield Place(name, start), sentence, ""
            sentence, start = line, number
    if sentence:
        yield Place(name, start), sentence, ""


def read_spf_types(lines: Iterable[str], name: str) -> Iterator[Record]:
    """One list in brackets. Its items are constants with their types, types, or `(type supertype)`."""
    for number, line in enumerate(map(uncommented, lines), 1):
        place = Place(name, number)
        try:
            for pair, single in re.findall(r"\(\s*([^\s():]+\s+[^\s():]+)\s*\)|([^\s()]+)", line):
                if ":" in single:
                    types = types_in([single])
                    yield Declaration(place, declared=types, supertypes=entity_kinds(types.values()))
                else:
                    narrow, wide = pair.split() or (single, single)
                    yield Declaration(place, supertypes={narrow: wide})
        except InputError as error:
            raise InputError(error.cause, place) from None
