"""Records as the lines of a native corpus, which reads back as the same records."""

import json
from typing import Any

from blicket.corpus.fields import GROUPS
from blicket.corpus.records import Declaration, Example
from blicket.logic.names import escape_controls
from blicket.logic.notation import show_meaning


def native_line(record: Example | Declaration) -> str:
    text = json.dumps(_example(record) if isinstance(record, Example) else _declaration(record), ensure_ascii=False)
    return escape_controls(text) + "\n"


def _example(example: Example) -> dict[str, Any]:
    words, candidates, scene = example.observation
    fields: dict[str, Any] = {"utterance": " ".join(words)}
    if any(prior != 1 for _, prior in candidates):
        fields["meanings"] = [{"meaning": show_meaning(meaning), "prior": prior} for meaning, prior in candidates]
    elif candidates:
        fields["meanings"] = [show_meaning(meaning) for meaning, _ in candidates]
    if scene is not None:
        fields["scene"] = list(map(show_meaning, scene))
    if example.gold is not None and [example.gold] != [meaning for meaning, _ in candidates]:
        fields["gold"] = show_meaning(example.gold)
    return fields | {key: value for key, value in example.keys.items() if key in GROUPS}


def _declaration(declaration: Declaration) -> dict[str, Any]:
    others = {
        "subject": declaration.subject,
        "results": {f"{name}/{count}": str(kind) for (name, count), kind in declaration.results.items()},
        "binders": {f"{name}/{count}": str(kind) for (name, count), kind in declaration.binders.items()},
        "supertypes": dict(declaration.supertypes),
        "lemmas": declaration.lemmas and declaration.lemmas._asdict(),
    }
    signature = {name: str(kind) for name, kind in declaration.declared.items()}
    return {"signature": signature} | {key: value for key, value in others.items() if value}
