"""Bringing a model file of an earlier format version up to the present one."""

import re
from collections.abc import Callable, Container
from typing import Any

from blicket.learners.rote import Rote
from blicket.lexicon.words import QUESTION_MARK, Spelling
from blicket.logic.names import in_quotes
from blicket.logic.notation import read_meaning
from blicket.logic.terms import canonical
from blicket.solver.rules import RuleFile, Rules
from blicket.storage.old_rules import renewed

Document = dict[str, Any]

#: Version 2 wrote any name bare that had no space or ASCII punctuation.
_NAME = re.compile(r'("(?:[^"\\]|\\.)*")|[^\s(),.\\]+')


def _from_2(document: Document, conjunctions: Container[str]) -> None:
    """Version 3 has digests for the text that was heard, and lists the words that have punctuation in them."""
    rote, learned = Rote(), document["learned"] or {"heard": 0}
    for utterance, meanings in document["heard"].items():
        texts = (_NAME.sub(lambda found: found[1] or in_quotes(found[0]), text) for text in meanings)
        terms = (canonical(read_meaning(text), conjunctions) for text in texts)
        rote.add(tuple(utterance.split()), zip(terms, meanings.values(), strict=True))
    words = dict.fromkeys(word for utterance in document["heard"] for word in utterance.split())
    # These marks were cut off the end of an utterance, so a word that ends in one never stood there.
    marks = (*".!…。؟", QUESTION_MARK)
    document["punctuated"] = {word: not word.endswith(marks) for word in Spelling().knowing(words).punctuated}
    document["heard"], document["questions"] = rote.heard, rote.questions
    document["written"] = []
    for counts in [learned, *(each[-1] for each in learned["unreviewed"])] if "unreviewed" in learned else ():
        # It counted no features and no markers. An entry that was used at all may be established without them.
        uses = ((words, lexeme, *use) for words, lexeme, each in counts["entries"] for use in each)
        featured = [
            (words, lexeme, template, (), (), round(count)) for words, lexeme, template, count in uses if count > 0.5
        ]
        counts.update(claims={}, marking=[], selections=[], alone={}, ages=[], featured=featured)
    learned.update({"chances": 0, "tests": [], "listener": None, "foresight": {}} if "unreviewed" in learned else {})
    document["learned_from"] = (learned.get("memory") or learned)["heard"]


#: For each version, the step to the next. It changes a document in place.
STEPS: dict[int, Callable[[Document, Container[str]], None]] = {2: _from_2}
OLDEST, VERSION = min(STEPS), max(STEPS) + 1


def rules_of(document: Document) -> Rules:
    rules = Rules(tuple(RuleFile(*file) for file in document["rules"]))
    return renewed(rules) if document["version"] == 2 else rules


def migrate(document: Document, conjunctions: Container[str]) -> None:
    for version in range(document["version"], VERSION):
        STEPS[version](document, conjunctions)
