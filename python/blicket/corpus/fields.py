"""The parts of an observation, as every format has them, and the limits on their number."""

import json
from collections.abc import Sequence
from typing import Any

from blicket.corpus.records import Candidate, Example, Observation, Scene
from blicket.errors import InputError, ObservationError, Place
from blicket.lexicon.entries import Words
from blicket.lexicon.words import tokenise
from blicket.logic.notation import NOT_TEXT, read_meaning
from blicket.logic.terms import Apply, Term

MAX_CANDIDATES = 1000
MAX_FACTS = 1000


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


def read_example(fields: Any, place: Place) -> Example:
    """One observation from the keys `utterance`, `meanings`, `scene` and `gold`."""
    if not isinstance(fields, dict) or not isinstance(fields.get("utterance"), str):
        raise InputError('an observation must be an object with the text "utterance"')
    words, candidates = read_words(fields["utterance"]), _candidates(fields.get("meanings"))
    scene = None if fields.get("scene") is None else read_scene(fields["scene"])
    gold = None if fields.get("gold") is None else _meaning(fields["gold"])
    if not candidates and scene is None and gold is None:
        raise InputError('an observation needs "meanings" or a "scene"')
    return example(Observation(words, candidates, scene), place, gold)


def read_words(value: Any) -> Words:
    """The words, in the letter case in which they are written."""
    words = tokenise(_text(value, "the utterance"), fold_case=False)
    if not words:
        raise InputError("the utterance is empty")
    return words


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


def _candidates(values: Sequence[Any] | None) -> tuple[Candidate, ...]:
    if not isinstance(values, list | None):
        raise InputError('"meanings" must be a list')
    check_candidates(len(values or ()))
    return tuple(map(_candidate, values or ()))


def _candidate(value: Any) -> Candidate:
    if not isinstance(value, dict):
        return Candidate(_meaning(value))
    prior = value.get("prior", 1.0)
    if isinstance(prior, bool) or not isinstance(prior, int | float) or not 0 <= prior <= 1e100:
        raise InputError(f"a prior must be a number from 0 up, not {json.dumps(prior)[:60]}")
    return Candidate(_meaning(value.get("meaning")), float(prior))
