"""The named rules of a grammar: its combinators and its settings, each with the comment above it."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from blicket.errors import Place
from blicket.files import BUNDLED, PathLike
from blicket.grammar.grammar import Grammar
from blicket.lab.grammars import grammars
from blicket.logic.notation import show_meaning
from blicket.solver.rules import DEFAULT_RULES, Rules
from blicket.views.text import printable, table


class NamedRule(NamedTuple):
    name: str
    #: For a combinator, "on" or "off". For a setting, its value.
    value: str
    description: str
    place: Place
    #: Only a combinator has these.
    symbol: str = ""
    meaning: str = ""


@dataclass(frozen=True)
class Listing:
    #: For each grammar, its rules.
    rules: dict[str, list[NamedRule]]

    def json(self) -> dict[str, Any]:
        return {
            "rules": [
                {"grammar": grammar, **rule._asdict(), "place": str(rule.place)}
                for grammar, rules in self.rules.items()
                for rule in rules
            ]
        }

    def __str__(self) -> str:
        parts = []
        for grammar, rules in self.rules.items():
            combinators = [
                (each.name, each.symbol, each.value, each.description, each.meaning, _short(each.place))
                for each in rules
                if each.meaning
            ]
            settings = [
                (each.name, each.value, _short(each.place), each.description) for each in rules if not each.meaning
            ]
            parts += [printable(grammar)] if len(self.rules) > 1 else []
            parts.append(table(("combinator", "symbol", "state", "description", "meaning", "place"), combinators))
            parts.append(table(("setting", "value", "place", "description"), settings))
        return "\n\n".join(parts)


def list_rules(source: PathLike = DEFAULT_RULES) -> Listing:
    return Listing({name: _named_rules(rules) for name, rules in grammars([source])})


def _named_rules(rules: Rules) -> list[NamedRule]:
    grammar = Grammar(rules)
    declared, combinators, settings = grammar.declared, [], []
    for name, symbol, meaning, _ in declared.combinators.values():
        place, state = _stated(rules, "combinator", name), "off" if name in declared.disabled else "on"
        combinators.append(NamedRule(name, state, _comment(rules, place), place, symbol, show_meaning(meaning)))
    changed = {name for name, _ in grammar.solver.ask([], {"set": 2})["set"]}
    for name, value in declared.settings.items():
        default = _stated(rules, "default", name)
        place = _stated(rules, "set", name) if name in changed else default
        settings.append(NamedRule(name, value, _comment(rules, default), place))
    files = [file.name for file in rules.files]
    return [
        rule
        for group in (combinators, settings)
        for rule in sorted(group, key=lambda each: (files.index(each.place.file), each.place.line))
    ]


def _stated(rules: Rules, predicate: str, name: str) -> Place:
    """Where a predicate is derived for a name, outright or through a variable."""
    for statement in rules.statements:
        for first in (atom.arguments[0] for atom in statement.heads if atom.name == predicate and atom.arguments):
            if re.fullmatch(re.sub(r'(?<![\w"])[A-Z]\w*', ".+", re.escape(first)), name):
                return statement.place
    return rules.find(f"{predicate}({name.partition('(')[0]}", name)


def _comment(rules: Rules, place: Place) -> str:
    """The first sentence of the nearest comment above a line, within its paragraph."""
    text = next(file.text for file in rules.files if file.name == place.file)
    above = takewhile(str.strip, reversed(text.split("\n")[: place.line - 1]))
    lines = takewhile(_is_comment, dropwhile(lambda line: not _is_comment(line), above))
    comment = " ".join(line.strip("%*! \t") for line in reversed(list(lines)))
    return re.split(r"(?<=\.) ", comment)[0]


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("%")


def _short(place: Place) -> str:
    """A place in the project's own files is named from their root."""
    path = Path(place.file)
    inside = path.is_absolute() and path.resolve().is_relative_to(BUNDLED)
    return str(place._replace(file=str(path.resolve().relative_to(BUNDLED))) if inside else place)
