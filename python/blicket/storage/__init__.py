"""Model files. `docs/models.md` describes the format."""

import json
import re
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any, Literal, TypedDict

from blicket.errors import InputError, Place
from blicket.files import PathLike, lines_of, pieces_of
from blicket.grammar.grammar import Grammar
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry
from blicket.lexicon.reading import read_lexicon
from blicket.lexicon.written import Written
from blicket.logic import plain
from blicket.logic.names import LemmaMarks
from blicket.model import Model, Progress
from blicket.saving import MODEL, write_file
from blicket.solver.rules import Rules
from blicket.storage.migrations import OLDEST, VERSION, migrate, rules_of

FORMAT = "blicket model"

_BEGINNING = f'{{"format":"{FORMAT}"'


Use = tuple[str, int]


class SavedSignature(TypedDict):
    subject: Literal["first", "last"]
    lemmas: LemmaMarks
    declared: dict[str, plain.SavedType]
    perceived: dict[str, plain.SavedType]
    results: list[tuple[Use, plain.SavedType]]
    binders: list[tuple[Use, plain.SavedType]]
    supertypes: dict[str, str]
    inferred: list[tuple[Use, plain.SavedType]]


class SavedLexicon(TypedDict):
    starts: list[plain.SavedCategory]
    entries: list[tuple[plain.SavedEntry, plain.Count]]


class Saved(TypedDict):
    """The parts of a model file that come after its settings and rules."""

    signature: SavedSignature
    given: SavedLexicon
    written: list[plain.SavedEntry]
    punctuated: dict[str, bool]
    heard: dict[str, dict[str, float]]
    questions: int
    learned_from: int
    learned: Any
    progress: Any


def save(model: Model, path: PathLike, force: bool = False) -> None:
    """Write a model to one file. It replaces only a model, unless forced, and leaves it whole if writing fails."""
    write_file(path, text_of(model), MODEL, force)


def text_of(model: Model) -> str:
    return json.dumps(dump(model), ensure_ascii=False, separators=(",", ":")) + "\n"


def dump(model: Model) -> dict[str, Any]:
    signature = model.signature
    return {
        "format": FORMAT,
        "version": VERSION,
        "settings": asdict(model.settings),
        "rules": [[Path(name).name, text] for name, text in model.grammar.rules.files],
        "signature": {
            "subject": signature.subject,
            "lemmas": signature.lemmas,
            "declared": signature.declared,
            "perceived": signature.perceived,
            "results": list(signature.results.items()),
            "binders": list(signature.binders.items()),
            "supertypes": signature.supertypes,
            "inferred": list(signature.inferred.items()),
        },
        "given": {"starts": model.given.starts, "entries": model.given.weighted()},
        "written": sorted((entry for entries in model.interpreter.written.values() for entry in entries), key=repr),
        "punctuated": model.spelling.punctuated,
        "heard": model.rote.heard,
        "questions": model.rote.questions,
        "learned_from": model.learned_from,
        "learned": model.learner.dump() if model.learner else None,
        "progress": model.progress._asdict() if model.progress else None,
    }


def load(path: PathLike, rules: PathLike | None = None, **settings: Any) -> Model:
    """Open a saved model, or a lexicon in NLTK's or SPF's syntax. `rules` and `settings` replace its own."""
    text, place = _text(path), Place(str(path), 1)
    grammar = None if rules is None else Grammar(Rules.read(rules))
    if not re.match(r"\s*\{", text):
        chosen = Settings().changed(**settings)
        return Model(chosen, grammar, read_lexicon(text, str(path), chosen.spelling))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT in text[:100] or _BEGINNING.startswith(text.strip()):
            raise InputError(
                "the model is cut short or damaged", place._replace(line=getattr(error, "lineno", 1))
            ) from None
        document = {}
    if document.get("format") != FORMAT:
        raise InputError("this is neither a blicket model nor a lexicon", place)
    if (version := document.get("version")) not in range(OLDEST, VERSION + 1):
        advice = "learn it again" if version in range(OLDEST) else "upgrade blicket"
        cause = f"the model has format version {version}, and this blicket reads {OLDEST} to {VERSION}; {advice}"
        raise InputError(cause, place)
    try:
        return restore(document, grammar, **settings)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged: {type(error).__name__}: {error}", place) from None
    except InputError as error:
        raise InputError(error.cause, error.place or place) from None


def _text(path: PathLike) -> str:
    """A model is one line of any length. A lexicon's lines are cut where they pass the limit."""
    first = next(pieces := pieces_of(path), "")
    whole = chain([first], pieces)
    return "".join(whole if first.lstrip()[:1] in ("{", "") else lines_of(whole))


def restore(document: dict[str, Any], grammar: Grammar | None = None, **changes: Any) -> Model:
    """The model of which `document` is the JSON."""
    saved = Settings(**document["settings"])
    settings = saved.changed(**changes)
    for name in ("learner", "preset", "fold_case", "language") if document["learned"] else ():
        if getattr(settings, name) != getattr(saved, name):
            old = str(getattr(saved, name)) or "not set"
            raise InputError(f"the model's {name} is {old}, and cannot become {getattr(settings, name)}")
    grammar = grammar or Grammar(rules_of(document))
    migrate(document, grammar.declared.conjunctions if document["version"] < VERSION else set())
    state = plain.read(document, Saved)
    given = Written([(Entry(*entry), weight) for entry, weight in state["given"]["entries"]], state["given"]["starts"])
    model, signature = Model(settings, grammar, given), state["signature"]
    model.signature.subject, model.signature.lemmas = signature["subject"], signature["lemmas"]
    for table in ("declared", "perceived", "results", "binders", "inferred"):
        getattr(model.signature, table).update(signature[table])
    model.signature.place(signature["supertypes"])
    model.spelling = model.spelling._replace(punctuated={**state["punctuated"], **model.spelling.punctuated})
    for entry in state["written"]:
        model.interpreter.expect(Entry(*entry))
    model.rote.heard, model.rote.questions = state["heard"], state["questions"]
    model.learned_from = state["learned_from"]
    if state["learned"]:
        model.start(settings.learner).restore(state["learned"])
    if state["progress"]:
        model.progress = plain.read([state["progress"].get(name) for name in Progress._fields], Progress)
    return model
