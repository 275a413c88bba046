"""Bringing a model file of an earlier format version up to the present one."""

import re
from collections import defaultdict
from collections.abc import Callable, Set
from functools import partial
from typing import Any

from blicket.learners.counts.claims import Claims, claimed_in
from blicket.learners.counts.links import OUTLINE, PART, Link, links_of, sort_of
from blicket.learners.counts.tallies import quantised
from blicket.learners.rote import Rote
from blicket.lexicon.words import QUESTION_MARK, Spelling
from blicket.logic.names import in_quotes
from blicket.logic.notation import read_meaning
from blicket.logic.terms import canonical, constants
from blicket.solver.rules import RuleFile, Rules
from blicket.storage.old_rules import renewed

Document = dict[str, Any]

#: Version 2 wrote any name bare that had no space or ASCII punctuation.
_NAME = re.compile(r'("(?:[^"\\]|\\.)*")|[^\s(),.\\]+')


def _from_2(document: Document, conjunctions: Set[str]) -> None:
    """Version 3 has digests for the text that was heard, and lists the words that have punctuation in them."""
    rote, learned = Rote(), document["learned"] or {"heard": 0}
    claims, hints, habits, signature = Claims(), Claims(), defaultdict[Link, float](float), document["signature"]
    kinds = {name: kind for name, kind in signature["declared"].items() if isinstance(kind, str)}
    for utterance, meanings in document["heard"].items():
        texts = (_NAME.sub(lambda found: found[1] or in_quotes(found[0]), text) for text in meanings)
        terms = list(
            zip((canonical(read_meaning(text), conjunctions) for text in texts), meanings.values(), strict=True)
        )
        rote.add(tuple(utterance.split()), terms)
        for term, count in terms:
            claims.absorb(claimed_in(constants(term), tuple(utterance.split()), count), 1)
            hints.absorb(claimed_in(constants(term), tuple(utterance.split()), min(count, 1)), 1)
            for link in links_of(term, conjunctions, partial(sort_of, kinds, signature["supertypes"])):
                habits[link] += quantised(min(count, 1)) * (link[0] in (OUTLINE, PART))
    words = dict.fromkeys(word for utterance in document["heard"] for word in utterance.split())
    # These marks were cut off the end of an utterance, so a word that ends in one never stood there.
    marks = (*".!…。؟", QUESTION_MARK)
    document["punctuated"] = {word: not word.endswith(marks) for word in Spelling().knowing(words).punctuated}
    document["heard"], document["questions"] = rote.heard, rote.questions
    document["written"], signature["lemmas"] = [], ("", "")
    for counts in [learned, *(each[-1] for each in learned["unreviewed"])] if "unreviewed" in learned else ():
        # It counted no features and no markers. An entry that was used at all may be established without them.
        uses = ((words, lexeme, *use) for words, lexeme, each in counts["entries"] for use in each)
        featured = [
            (words, lexeme, template, (), (), round(count)) for words, lexeme, template, count in uses if count > 0.5
        ]
        counts.update(claims={}, hints={}, marking=[], selections=[], alone={}, ages=[], featured=featured)
    if "unreviewed" in learned:  # What a listener needs is found from the text that version 2 kept.
        learned["claims"], learned["hints"] = dict(claims.counts), dict(hints.counts)
        learned["links"] += [(*link, count) for link, count in habits.items() if count]
    learned.update({"chances": 0, "tests": [], "listener": None, "foresight": {}} if "unreviewed" in learned else {})
    document["learned_from"] = (learned.get("memory") or learned)["heard"]


#: For each version, the step to the next. It changes a document in place.
STEPS: dict[int, Callable[[Document, Set[str]], None]] = {2: _from_2}
OLDEST, VERSION = min(STEPS), max(STEPS) + 1


def rules_of(document: Document) -> Rules:
    rules = Rules(tuple(RuleFile(*file) for file in document["rules"]))
    return renewed(rules) if document["version"] == 2 else rules


def migrate(document: Document, conjunctions: Set[str]) -> None:
    for version in range(document["version"], VERSION):
        STEPS[version](document, conjunctions)
