"""The native corpus format: JSON Lines."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from blicket.corpus.json_places import item_lines, not_json
from blicket.corpus.records import Candidate, Declaration, Example, Observation, Record, Scene
from blicket.errors import InputError, NotationError, ObservationError, Place
from blicket.files import PathLike, read_text
from blicket.lexicon.entries import Words
from blicket.lexicon.words import tokenise
from blicket.logic.notation import read_meaning, read_type
from blicket.logic.terms import Apply, Term


def read_native(lines: Iterable[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        place = Place(name, number)
        try:
            fields = json.loads(line.rstrip())
        except (ValueError, RecursionError) as error:
            fault = not_json(error, name, number)
            if line.lstrip("{ \t").startswith('"signature"'):
                raise fault from None
            yield ObservationError("malformed", fault.cause, fault.place)
            continue
        yield from _records(fields, place)


def read_array(text: str, name: str) -> Iterator[Record]:
    """The records of a native corpus whose lines are the items of one JSON list."""
    try:
        objects = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise not_json(error, name) from None
    for fields, line in zip(objects, item_lines(text, text.index("[")), strict=True):
        yield from _records(fields, Place(name, line))


def read_objects(objects: Iterable[Any], name: str = "the corpus") -> Iterator[Record]:
    """The records of a native corpus whose lines are already dictionaries."""
    for number, fields in enumerate(objects, 1):
        yield from _records(fields, Place(name, number))


def _records(fields: Any, place: Place) -> Iterator[Record]:
    if isinstance(fields, dict) and ("signature" in fields or fields.keys() == {"subject"}):
        yield _declaration(fields, place)
        if "utterance" not in fields:
            return
    try:
        yield read_example(fields, place)
    except InputError as error:
        yield ObservationError("malformed", error.cause, place)


def _declaration(fields: dict[str, Any], place: Place) -> Declaration:
    signature, subject = fields.get("signature", {}), fields.get("subject")
    if not isinstance(signature, dict) or not all(isinstance(kind, str) for kind in signature.values()):
        raise InputError('the signature must give a type to each constant, as in {"dog": "<e,t>"}', place)
    if subject not in (None, "first", "last"):
        raise InputError(f'"subject" must be "first" or "last", not {json.dumps(subject)}', place)
    types = {}
    for name, text in signature.items():
        try:
            types[unicodedata.normalize("NFC", name)] = read_type(text)
        except NotationError as error:
            raise InputError(f"in the signature of {name}: {error}", place) from None
    return Declaration(place, declared=types, subject=subject)


def read_example(fields: Any, place: Place) -> Example:
    """One observation from the keys `utterance`, `meanings`, `scene` and `gold`."""
    if not isinstance(fields, dict) or not isinstance(fields.get("utterance"), str):
        raise InputError('an observation must be an object with the text "utterance"')
    words = read_words(fields["utterance"])
    candidates = tuple(map(_candidate, _list(fields, "meanings")))
    scene = None if fields.get("scene") is None else read_scene(fields["scene"])
    gold = None if fields.get("gold") is None else _meaning(fields["gold"])
    if not candidates and scene is None and gold is None:
        raise InputError('an observation needs "meanings" or a "scene"')
    if gold is None and len(candidates) == 1:
        gold = candidates[0].meaning
    return Example(Observation(words, candidates, scene), gold, place)


def read_words(value: Any) -> Words:
    words = tokenise(_text(value, "the utterance"))
    if not words:
        raise InputError("the utterance is empty")
    return words


def read_scenes(path: PathLike) -> list[list[str]]:
    """A JSON list of scenes, each a list of facts."""
    text = read_text(path)
    try:
        scenes = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise not_json(error, str(path)) from None
    if not isinstance(scenes, list) or not scenes:
        raise InputError("expected a list of scenes, each a list of facts", Place(str(path), 1))
    for number, (scene, line) in enumerate(zip(scenes, item_lines(text, text.index("[")), strict=False), 1):
        try:
            read_scene(scene)
        except InputError as error:
            raise InputError(f"in scene {number}: {error}", Place(str(path), line)) from None
    return scenes


def read_scene(facts: Any) -> Scene:
    """A fact that is repeated counts once."""
    if not isinstance(facts, list | tuple):
        raise InputError("a scene must be a list of facts")
    scene = tuple(dict.fromkeys(map(_meaning, facts)))
    if not all(map(_is_ground, scene)):
        raise InputError("a fact of a scene must be ground: it cannot bind a variable")
    return scene


def _is_ground(fact: Term) -> bool:
    return isinstance(fact, str) or (isinstance(fact, Apply) and all(map(_is_ground, fact.arguments)))


def _list(fields: dict[str, Any], key: str) -> list[Any]:
    found = fields.get(key)
    if not isinstance(found, list | None):
        raise InputError(f'"{key}" must be a list')
    return found or []


def _text(value: Any, what: str) -> str:
    if not isinstance(value, str) or re.search(r"[\x00\ud800-\udfff]", value):
        raise InputError(f"{what} must be text, not {json.dumps(value)[:60]}")
    return value


def _meaning(value: Any) -> Term:
    return read_meaning(_text(value, "a meaning"))


def _candidate(value: Any) -> Candidate:
    if not isinstance(value, dict):
        return Candidate(_meaning(value))
    prior = value.get("prior", 1.0)
    if isinstance(prior, bool) or not isinstance(prior, int | float) or not 0 <= prior <= 1e100:
        raise InputError(f"a prior must be a number from 0 up, not {json.dumps(prior)[:60]}")
    return Candidate(_meaning(value.get("meaning")), float(prior))
