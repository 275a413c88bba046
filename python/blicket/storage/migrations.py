"""Bringing a model file of an earlier format version up to the present one."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from blicket.lexicon.words import fold

Document = dict[str, Any]


def _from_1(document: Document) -> None:
    """Version 2 has binders, supertypes, links, unfinished runs, and fewer spellings of one word."""
    document["settings"] = {"fold_case": True, "passes": 1, "plausibility": False} | document["settings"]
    document["signature"] = {"binders": [], "supertypes": {}} | document["signature"]
    document["progress"] = None
    document["heard"] = {fold(utterance): meanings for utterance, meanings in document["heard"].items()}
    learned = document["learned"]
    phrases = [entry[0] for entry, _ in document["given"]["entries"]]
    if learned and document["settings"]["learner"] == "counts":
        phrases += [words for words, _, _ in learned["entries"]]
        learned["links"], learned["unreviewed"] = [], []
        learned["empty"] = _by_folded_word(learned["empty"])
        learned["associations"] = {name: _by_folded_word(each) for name, each in learned["associations"].items()}
    elif learned:
        phrases += [entry[0] for entry, _ in learned["entries"] + learned["witnesses"]]
        phrases += [words for words, _ in learned["episodes"]]
    for words in phrases:
        words[:] = map(fold, words)


def _by_folded_word(counts: dict[str, Any]) -> Counter[str]:
    merged = Counter[str]()
    for word, count in counts.items():
        merged[fold(word)] += count
    return merged


#: The steps from version 1 to 2, from 2 to 3, and so on. Each changes a document in place.
STEPS: list[Callable[[Document], None]] = [_from_1]
VERSION = len(STEPS) + 1


def migrate(document: Document) -> Document:
    for step in STEPS[document["version"] - 1 :]:
        step(document)
    return document | {"version": VERSION}
