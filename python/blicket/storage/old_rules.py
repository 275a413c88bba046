"""The rules in a model of format version 2: today's grammar, with the edits that its user had made.

`version_2_rules.json` has a digest of each statement of the grammar that was released with that version.
"""

import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path

from blicket.errors import Place, note
from blicket.solver.rules import RuleFile, Rules
from blicket.solver.spelling import slips
from blicket.solver.statements import Statement


def digest(statement: Statement) -> str:
    return hashlib.sha256(statement.text.replace(" ", "").encode()).hexdigest()[:10]


def renewed(saved: Rules) -> Rules:
    """A statement that the user had deleted is left out, and one that they had added or changed is kept."""
    released: dict[str, str] = json.loads(Path(__file__).with_name("version_2_rules.json").read_bytes())
    today, had = Rules.read(), set(map(digest, saved.statements))
    own = [file for file in saved.files if not released.keys() >= set(map(digest, file.statements()))]
    own = [_commented(file, lambda each: digest(each) in released) for file in own]
    settings = {atom.arguments[0] for each in today.statements for atom in each.heads if atom.name == "default"}
    own = [_setting(file, settings) for file in own]
    deleted = {key: name for key, name in released.items() if name and key not in had}
    rules = Rules((*own, *(_commented(file, lambda each: digest(each) in deleted) for file in today.files)))
    if rewritten := {deleted[key] for key in deleted.keys() - set(map(digest, today.statements))} - {"default/2"}:
        note(
            f"the model's rules changed {', '.join(sorted(rewritten))}, which today's grammar states in its own way",
            Place(saved.files[0].name),
        )
    while broken := {each.error.place for each in slips(rules, rules.edits) if not each.harmless}:
        for place in sorted(filter(None, broken)):
            note("this rule of the model uses a predicate that today's grammar lacks, and is now a comment", place)
        rules = Rules(tuple(_commented(file, lambda each: each.place in broken) for file in rules.files))
    return rules


def _commented(file: RuleFile, unwanted: Callable[[Statement], bool]) -> RuleFile:
    return _changed(file, unwanted, lambda text: f"%* {text} *%")


def _setting(file: RuleFile, settings: set[str]) -> RuleFile:
    """A default that was edited in place now overrides today's."""

    def overrides(statement: Statement) -> bool:
        return any(atom.predicate == ("default", 2) and atom.arguments[0] in settings for atom in statement.heads)

    return _changed(file, overrides, lambda text: re.sub("^default", "set", text))


def _changed(file: RuleFile, chosen: Callable[[Statement], bool], change: Callable[[str], str]) -> RuleFile:
    text = file.text
    for each in filter(chosen, reversed(file.statements())):
        text = text[: each.start] + change(text[each.start : each.end]) + text[each.end :]
    return file._replace(text=text)
