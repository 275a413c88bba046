"""Corpora of the form `{"data": [{"words", "lf"}]}`, whose constants are tagged with parts of speech."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from lark import Token

from blicket.corpus.fields import Unread, example, read_words
from blicket.corpus.json_lists import Item, list_items
from blicket.corpus.places import locating, skipped
from blicket.corpus.records import Candidate, Declaration, Observation, Record
from blicket.corpus.skeletons import numbered
from blicket.errors import InputError, Place
from blicket.lexicon.notations import Notation, result_type
from blicket.logic.names import LemmaMarks
from blicket.logic.prefix import prefix_term
from blicket.logic.syntax import syntax_tree
from blicket.logic.terms import Term, rename

_GRAMMAR = Path(__file__).with_suffix(".lark")
_OPENING = re.compile(r'"data"\s*:\s*\[')
_CONSTANT = re.compile(r"(?<![^\s(.])(?!lambda\s)([^\s().$][^\s()]*)")


def read_tagged(pieces: Iterable[str], name: str, notation: Notation) -> Iterator[Record]:
    yield Declaration(Place(name, 1), subject=notation["subject"] or None, lemmas=LemmaMarks(**notation["lemmas"]))
    seen, unread = set[tuple[str, int]](), Unread("keys")
    for item in list_items(pieces, name, _OPENING):
        if not isinstance(item, Item):
            yield item
            continue
        try:
            with locating(item.source, item.place):
                observation, uses = _observation(item.value)
        except InputError as error:
            yield skipped(error)
            continue
        unread((key for key in item.value if key not in ("words", "lf")), item.place)
        if new := [use for use in uses if use not in seen]:
            seen.update(new)
            yield Declaration(item.place, results={use: result_type(notation["types"], *use) for use in new})
        yield example(observation, item.place)


def _observation(fields: Any) -> tuple[Observation, list[tuple[str, int]]]:
    """An observation, and each constant in it with its number of arguments."""
    if not isinstance(fields, dict) or not isinstance(fields.get("lf"), str):
        raise InputError('an observation must be an object with "words" and "lf"')
    words = fields.get("words")
    if isinstance(words, list) and all(isinstance(word, str) for word in words):
        words = " ".join(words)
    (skeleton, uses), names = numbered(fields["lf"], _CONSTANT, _read)
    observation = Observation(read_words(words), (Candidate(rename(skeleton, names)),))
    return observation, [(names.get(name, name), count) for name, count in uses]


@lru_cache(maxsize=8192)
def _read(text: str) -> tuple[Term, list[tuple[str, int]]]:
    uses = []

    def constant(token: Token, arguments: int) -> str:
        uses.append((str(token), arguments))
        return str(token)

    return prefix_term(syntax_tree(text, "meaning", _GRAMMAR), text, constant), uses
