"""The native corpus format: JSON Lines."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from blicket.corpus.fields import Unread, read_example, read_scene
from blicket.corpus.json_lists import BLANK, Item, decode, list_items, not_json
from blicket.corpus.places import locating, skipped
from blicket.corpus.records import Declaration, Record
from blicket.corpus.spelling import spelled
from blicket.errors import InputError, NotationError, Place
from blicket.files import PathLike, lines_of, read_text
from blicket.lexicon.words import Spelling
from blicket.logic.names import LemmaMarks
from blicket.logic.notation import read_type
from blicket.logic.syntax import check_text
from blicket.logic.types import Type

_BLANK = re.compile(BLANK)
_OPENING = re.compile(rf"\A{BLANK}\[")
_DECLARING = {"signature", "subject", "results", "binders", "supertypes", "lemmas"}


def read_native(pieces: Iterable[str], name: str) -> Iterator[Record]:
    unread = Unread("keys")
    for number, line in enumerate(lines_of(pieces), 1):
        place = Place(name, number)
        try:
            with locating(line, place):
                if _BLANK.fullmatch(line):
                    continue
                fields = _decoded(line.rstrip(), place)
        except InputError as error:
            if line.lstrip("{ \t").startswith('"signature"'):
                raise
            yield skipped(error)
        else:
            yield from _records(Item(fields, line, place), unread)


def read_array(pieces: Iterable[str], name: str) -> Iterator[Record]:
    """The records of a native corpus whose lines are the items of one JSON list."""
    unread = Unread("keys")
    for item in list_items(pieces, name, _OPENING):
        yield from _records(item, unread) if isinstance(item, Item) else [item]


def read_objects(objects: Iterable[Any], name: str = "the corpus", fold_case: bool = True) -> Iterator[Record]:
    """The records of a native corpus whose lines are already dictionaries."""
    unread = Unread("keys")
    for number, fields in enumerate(objects, 1):
        yield from spelled(_records(Item(fields, "", Place(name, number)), unread), Spelling(fold_case))


def read_scenes(path: PathLike) -> list[list[str]]:
    """A JSON list of scenes, each a list of facts."""
    scenes: list[list[str]] = []
    for item in list_items([read_text(path)], str(path), _OPENING):
        if not isinstance(item, Item):
            raise item
        try:
            with locating(item.source, item.place):
                read_scene(item.value)
        except InputError as error:
            raise InputError(f"in scene {len(scenes) + 1}: {error.cause}", item.place._replace(column=0)) from None
        scenes.append(item.value)
    if not scenes:
        raise InputError("expected a list of scenes, each a list of facts", Place(str(path), 1))
    return scenes


def _decoded(text: str, place: Place) -> Any:
    try:
        fields, end = decode(text, len(text) - len(text.lstrip()))
        if not _BLANK.fullmatch(text[end:].lstrip().removeprefix(",")):
            raise json.JSONDecodeError("Extra data", text, end)
        return fields
    except (ValueError, RecursionError) as error:
        raise not_json(error, place) from None


def _records(item: Item, unread: Unread) -> Iterator[Record]:
    fields, source, place = item
    if isinstance(fields, dict) and ("signature" in fields or (fields and fields.keys() <= _DECLARING)):
        with locating(source, place):
            declaration = _declaration(fields, place)
        yield declaration
        fields = {key: value for key, value in fields.items() if key not in _DECLARING}
        if "utterance" not in fields:
            unread(fields, place)
            return
    try:
        with locating(source, place):
            example = read_example(fields, place, unread)
    except InputError as error:
        yield skipped(error)
    else:
        yield example


def _declaration(fields: dict[str, Any], place: Place) -> Declaration:
    if (subject := fields.get("subject")) not in (None, "first", "last"):
        raise InputError(f'"subject" must be "first" or "last", not {json.dumps(subject)[:60]}')
    declared, supertypes = _types(fields, "signature"), _types(fields, "supertypes")
    atoms = {narrow: wide for narrow, wide in supertypes.items() if isinstance(wide, str)}
    if atoms != supertypes:
        raise InputError('a supertype must be an atom, as in {"city": "e"}')
    marks = fields.get("lemmas", {})
    if not isinstance(marks, dict) or not all(
        key in LemmaMarks._fields and isinstance(each, str) for key, each in marks.items()
    ):
        raise InputError('"lemmas" must say where a lemma begins and ends, as in {"after": "|", "before": "-"}')
    results, binders = _by_use(fields, "results"), _by_use(fields, "binders")
    return Declaration(place, declared, results, subject, binders, atoms, LemmaMarks(**marks) if marks else None)


def _types(fields: dict[str, Any], key: str) -> dict[str, Type]:
    written, types = fields.get(key, {}), {}
    if not isinstance(written, dict) or not all(isinstance(kind, str) for kind in written.values()):
        raise InputError(f'the {key} must give a type to each name, as in {{"dog": "<e,t>"}}')
    for name, text in written.items():
        try:
            check_text(name, "name")
            types[unicodedata.normalize("NFC", name)] = read_type(text)
        except NotationError as error:
            raise NotationError(f"in the {key} of {name}: {error}", text=error.text, offset=error.offset) from None
    return types


def _by_use(fields: dict[str, Any], key: str) -> dict[tuple[str, int], Type]:
    types = {}
    for use, kind in _types(fields, key).items():
        if not (found := re.fullmatch(r"(.+)/([0-9]{1,6})", use, re.DOTALL)):
            raise InputError(f'in the {key}, a name needs its number of arguments, as in "see/2", but {use} has none')
        types[found[1], int(found[2])] = kind
    return types
