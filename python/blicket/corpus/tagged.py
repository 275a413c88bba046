"""Corpora of the form `{"data": [{"words", "lf"}]}`, whose constants are tagged with parts of speech."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from lark import Tree

from blicket.corpus.json_places import item_lines, not_json
from blicket.corpus.native import read_words
from blicket.corpus.records import Candidate, Declaration, Example, Observation, Record
from blicket.corpus.skeletons import numbered
from blicket.errors import InputError, NotationError, ObservationError, Place
from blicket.lexicon.notations import notation, result_type
from blicket.logic.notation import syntax_tree
from blicket.logic.terms import Apply, Lambda, Term, rename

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
    yield Declaration(Place(name, 1), subject=notation("tagged")["subject"])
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
            yield Declaration(place, results={use: result_type(notation("tagged")["types"], *use) for use in new})
        yield example


def _meaning(text: str) -> tuple[Term, list[tuple[str, int]]]:
    """The term, and each constant in it with its number of arguments."""
    (skeleton, uses), names = numbered(text, _CONSTANT, _read)
    return rename(skeleton, names), [(names.get(name, name), count) for name, count in uses]


@lru_cache(maxsize=8192)
def _read(text: str) -> tuple[Term, list[tuple[str, int]]]:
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
