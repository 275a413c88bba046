"""Model files. `docs/models.md` describes the format."""

import json
import re
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

from blicket.errors import InputError, Place
from blicket.files import PathLike, lines_of, pieces_of
from blicket.grammar.grammar import Grammar
from blicket.learners.settings import Settings
from blicket.lexicon.entries import read_entry
from blicket.lexicon.reading import read_lexicon
from blicket.lexicon.written import Written
from blicket.logic import plain
from blicket.model import Model, Progress
from blicket.saving import MODEL, write_file
from blicket.solver.rules import Rules
from blicket.storage.migrations import OLDEST, VERSION, migrate, rules_of

FORMAT = "blicket model"

_BEGINNING = f'{{"format":"{FORMAT}"'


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
    given = Written(
        [(read_entry(entry), plain.count(weight)) for entry, weight in document["given"]["entries"]],
        [plain.category(start) for start in document["given"]["starts"]],
    )
    grammar = grammar or Grammar(rules_of(document))
    migrate(document, grammar.declared.conjunctions if document["version"] < VERSION else ())
    model, signature = Model(settings, grammar, given), document["signature"]
    model.signature.subject = signature["subject"]
    model.signature.declared.update({name: plain.kind(kind) for name, kind in signature["declared"].items()})
    model.signature.perceived.update({name: plain.kind(kind) for name, kind in signature["perceived"].items()})
    model.signature.results.update({tuple(use): plain.kind(kind) for use, kind in signature["results"]})
    model.signature.binders.update({tuple(use): plain.kind(kind) for use, kind in signature["binders"]})
    model.signature.place(signature["supertypes"])
    model.signature.inferred.update({tuple(use): plain.kind(kind) for use, kind in signature["inferred"]})
    model.spelling = model.spelling._replace(punctuated={**document["punctuated"], **model.spelling.punctuated})
    for entry in document["written"]:
        model.interpreter.expect(read_entry(entry))
    model.rote.heard, model.rote.questions = dict(document["heard"]), int(document["questions"])
    model.learned_from = int(document["learned_from"])
    if document["learned"]:
        model.start(settings.learner).restore(document["learned"])
    if progress := document["progress"]:
        skipped = {reason: int(count) for reason, count in progress["skipped"].items()}
        model.progress = Progress(**progress | {"records": abs(int(progress["records"])), "skipped": skipped})
    return model
