"""The parts of an observation, as every format has them, and the limits on their number."""

import json
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from blicket.corpus.records import Candidate, Example, Observation, Scene
from blicket.errors import InputError, ObservationError, Place, note
from blicket.lexicon.entries import Words
from blicket.logic.notation import read_meaning
from blicket.logic.syntax import NOT_TEXT, quoted
from blicket.logic.terms import Apply, Term

MAX_CANDIDATES = 1000
MAX_FACTS = 1000

_KEYS = ("utterance", "meanings", "priors", "scene", "gold")
#: The keys that are known to name the kind of an item. A score is broken down by them without being asked.
GROUPS = ("case", "construction")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def check_candidates(count: int) -> None:
    if count > MAX_CANDIDATES:
        raise ObservationError("too large", f"the observation has more than {MAX_CANDIDATES} candidates")


def check_facts(count: int) -> None:
    if count > MAX_FACTS:
        raise ObservationError("too large", f"the scene has more than {MAX_FACTS} facts")


def example(observation: Observation, place: Place, gold: Term | None = None) -> Example:
    """Without `gold`, a single candidate serves."""
    if gold is None and len(observation.candidates) == 1:
        gold = observation.candidates[0].meaning
    return Example(observation, gold, place)


class Unread:
    """Names each key or column of a file that is not read, once."""

    def __init__(self, what: str) -> None:
        self._what, self._named = what, set[str]()

    def __call__(self, names: Iterable[str], place: Place) -> None:
        if new := [name for name in dict.fromkeys(names) if name not in self._named and name.lower() not in GROUPS]:
            self._named.update(new)
            note(f"{self._what} not read: {', '.join(map(quoted, new))}", place)


def read_example(given: Any, place: Place, unread: Unread | None = None) -> Example:
    """One observation from the keys `utterance`, `meanings`, `priors`, `scene` and `gold`."""
    fields = dict(given) if isinstance(given, dict) else {}
    utterance, meanings, priors, facts, gold = (fields.pop(key, None) for key in _KEYS)
    if meanings is facts is gold is None and "meaning" in fields:
        meanings = [fields.pop("meaning")]
    offers = _offers(meanings, priors)
    weighed = [
        (each.pop("meaning", None), each.pop("prior" if "prior" in each else "probability", 1)) for each in offers
    ]
    if unread:
        unread([key for each in (fields, *offers) for key in each], place)
    if not isinstance(utterance, str):
        raise InputError('an observation must be an object with the text "utterance"')
    words, candidates = read_words(utterance), tuple(_candidate(*each) for each in weighed)
    scene = None if facts is None else read_scene(facts)
    if not candidates and scene is None and gold is None:
        raise InputError('an observation needs "meanings" or a "scene"')
    found = example(Observation(words, candidates, scene), place, None if gold is None else _meaning(gold))
    keys = {key: each for key, each in fields.items() if isinstance(each, str | int | float)}
    return found._replace(keys={key: each if isinstance(each, str) else json.dumps(each) for key, each in keys.items()})


def read_words(value: Any) -> Words:
    """What stands between the spaces. `spelling.py` makes words of it."""
    if words := tuple(_text(value, "the utterance").split()):
        return words
    raise InputError("the utterance is empty")


def read_scene(facts: Any) -> Scene:
    """A fact that is repeated counts once."""
    if not isinstance(facts, list | tuple):
        raise InputError("a scene must be a list of facts")
    texts = dict.fromkeys(_text(fact, "a fact") for fact in facts)
    check_facts(len(texts))
    scene = tuple(dict.fromkeys(map(read_meaning, texts)))
    if not all(map(_is_ground, scene)):
        raise InputError("a fact of a scene must be ground: it cannot bind a variable")
    return scene


def _is_ground(fact: Term) -> bool:
    return isinstance(fact, str) or (isinstance(fact, Apply) and all(map(_is_ground, fact.arguments)))


def _text(value: Any, what: str) -> str:
    if not isinstance(value, str) or NOT_TEXT.search(value):
        raise InputError(f"{what} must be text, not {json.dumps(value)[:60]}")
    return value


def _meaning(value: Any) -> Term:
    return read_meaning(_text(value, "a meaning"))


def _offers(meanings: Any, priors: Any) -> list[dict[str, Any]]:
    """Each candidate as an object, however it was written."""
    meanings = [] if meanings is None else meanings
    if not isinstance(meanings, list):
        raise InputError('"meanings" must be a list, as in ["see(adam,eve)"]')
    check_candidates(len(meanings))
    if priors is None:
        return [dict(each) if isinstance(each, dict) else {"meaning": each} for each in meanings]
    if not isinstance(priors, list) or len(priors) != len(meanings):
        count = len(priors) if isinstance(priors, list) else "no list of"
        raise InputError(f"{len(meanings)} candidates have {count} priors; give each one, or none")
    return [{"meaning": meaning, "prior": prior} for meaning, prior in zip(meanings, priors, strict=True)]


def _candidate(meaning: Any, prior: Any) -> Candidate:
    prior = _number(prior) if isinstance(prior, str) else prior
    if isinstance(prior, bool) or not isinstance(prior, int | float) or not 0 <= prior <= 1e100:
        raise InputError(f"a prior must be a number from 0 up, not {json.dumps(prior)[:60]}")
    return Candidate(_meaning(meaning), float(prior))


def _number(text: str) -> float | str:
    """The number that a text spells, or else the text."""
    text = unicodedata.normalize("NFKC", text)
    if _THOUSANDS.fullmatch(text):
        raise InputError(f"the comma in the prior {text} may mark decimals or thousands; write it without one")
    try:
        return float(text.replace(",", ".").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return text
