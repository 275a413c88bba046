"""Corpora of the form `{"data": [{"words", "lf"}]}`, whose constants are tagged with parts of speech."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Tree

from blicket.corpus.json_places import item_lines, not_json
from blicket.corpus.native import read_words
from blicket.corpus.records import Candidate, Declaration, Example, Observation, Record
from blicket.errors import InputError, NotationError, ObservationError, Place
from blicket.files import BUNDLED, read_text
from blicket.logic.notation import read_type, syntax_tree
from blicket.logic.terms import Apply, Lambda, Term, rename
from blicket.logic.types import Type

NOTATION = BUNDLED / "corpora" / "notations" / "tagged.toml"

_GRAMMAR = Path(__file__).with_suffix(".lark")
_CONSTANT = re.compile(r"(?<![^\s(.])(?!lambda\s)([^\s().$][^\s()]*)")


def read_tagged(text: str, name: str) -> Iterator[Record]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise not_json(error, name) from None
    items = document.get("data") if isinstance(document, dict) else None
    if not isinstance(items, list):
        raise InputError('"data" must be a list of observations', Place(name, 1))
    yield Declaration(Place(name, 1), subject=_notation()["subject"])
    lines = item_lines(text, next(re.finditer(r'"data"\s*:\s*\[', text)).end() - 1)
    seen: set[tuple[str, int]] = set()
    for item, line in zip(items, lines, strict=True):
        place = Place(name, line)
        try:
            if not isinstance(item, dict) or not isinstance(item.get("lf"), str):
                raise InputError('an observation must be an object with "words" and "lf"')
            words = item.get("words")
            if isinstance(words, list) and all(isinstance(word, str) for word in words):
                words = " ".join(words)
            meaning, uses = _meaning(item["lf"])
            example = Example(Observation(read_words(words), (Candidate(meaning),)), meaning, place)
        except InputError as error:
            yield ObservationError("malformed", error.cause, place)
            continue
        if new := [use for use in uses if use not in seen]:
            seen.update(new)
            yield Declaration(place, results={use: _result(*use) for use in new})
        yield example


def _meaning(text: str) -> tuple[Term, list[tuple[str, int]]]:
    """The term, and each constant in it with its number of arguments."""
    if not text.strip():
        raise NotationError("the meaning is empty")
    parts = _CONSTANT.split(unicodedata.normalize("NFC", text))
    names = {f"c{index}": name for index, name in enumerate(parts[1::2])}
    parts[1::2] = names
    try:
        skeleton, uses = _read("".join(parts))
    except NotationError:
        return _read(text)  # Its error quotes what the user wrote.
    return rename(skeleton, names), [(names.get(name, name), count) for name, count in uses]


@lru_cache(maxsize=8192)
def _read(text: str) -> tuple[Term, list[tuple[str, int]]]:
    """Most meanings differ only in their constants, so they are parsed once with the constants numbered."""
    uses = []

    def build(tree: Any, scope: tuple[str, ...], arguments: tuple[Term, ...] = ()) -> Term:
        if isinstance(tree, Tree) and tree.data == "application":
            head, *rest = tree.children
            return build(head, scope, (*[build(part, scope) for part in rest], *arguments))
        if isinstance(tree, Tree):
            if arguments:
                raise NotationError(f"a lambda is applied to arguments in the meaning {text!r}")
            return Lambda(build(tree.children[1], (str(tree.children[0]), *scope)))
        if tree in scope:
            return Apply(scope.index(tree), arguments) if arguments else scope.index(tree)
        uses.append((str(tree), len(arguments)))
        return Apply(str(tree), arguments) if arguments else str(tree)

    return build(syntax_tree(text, "meaning", _GRAMMAR), ()), uses


@cache
def _notation() -> dict[str, Any]:
    return tomllib.loads(read_text(NOTATION))


def _result(name: str, arguments: int) -> Type:
    rows = _notation()["types"]
    fitting = (row for row in rows if row.get("arguments", arguments) == arguments)
    return next(
        read_type(row["result"]) for row in fitting if any(fnmatchcase(name, each) for each in row["constants"])
    )
