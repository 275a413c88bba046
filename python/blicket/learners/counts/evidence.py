"""What the `counts` learner makes of one observation, or of all: counts that can be added and taken back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from blicket.lexicon.entries import Lexeme, Template, Words, lexeme_of, template
from blicket.lexicon.protocol import Position
from blicket.logic import plain
from blicket.logic.categories import Category


def _counter() -> dict[Any, float]:
    return defaultdict(float)


@dataclass
class Evidence:
    #: f(φ,σ,μ)
    entries: list[tuple[Words, Lexeme, dict[Template, float]]] = field(default_factory=list)
    #: How often each word meant nothing.
    empty: dict[str, float] = field(default_factory=_counter)
    #: How often each category was a whole utterance.
    roots: dict[Category, float] = field(default_factory=_counter)
    #: How often each template stood in each position.
    positions: dict[tuple[Template, Position], float] = field(default_factory=_counter)
    #: For each constant, how often each word expressed it.
    associations: dict[str, dict[str, float]] = field(default_factory=dict)
    #: How often each link of `links.py` was in the meaning.
    links: dict[tuple[str, str, str], float] = field(default_factory=_counter)


class Codes:
    """Numbers for templates and lexemes, so that JSON spells each out once."""

    def __init__(self) -> None:
        self._templates: dict[Template, int] = {}
        self._lexemes: dict[Lexeme, int] = {}

    def template(self, each: Template) -> int:
        return self._templates.setdefault(each, len(self._templates))

    def dump(self, evidence: Evidence) -> dict[str, Any]:
        lexemes, number = self._lexemes, self.template
        return {
            "entries": [
                [words, lexemes.setdefault(lexeme, len(lexemes)), [[number(each), n] for each, n in uses.items()]]
                for words, lexeme, uses in evidence.entries
            ],
            "empty": evidence.empty,
            "roots": list(evidence.roots.items()),
            "positions": [[number(each), position, count] for (each, position), count in evidence.positions.items()],
            "associations": evidence.associations,
            "links": [[*link, count] for link, count in evidence.links.items()],
        }

    def tables(self) -> dict[str, Any]:
        return {
            "templates": [[each.type, each.category, each.fitting] for each in self._templates],
            "lexemes": [[each.meaning, each.type] for each in self._lexemes],
        }


def read_tables(state: dict[str, Any]) -> tuple[list[Template], list[Lexeme]]:
    return (
        [template(plain.kind(kind), plain.category(each), plain.term(fit)) for kind, each, fit in state["templates"]],
        [lexeme_of(plain.term(meaning), plain.kind(kind)) for meaning, kind in state["lexemes"]],
    )


def read_evidence(state: dict[str, Any], templates: Sequence[Template], lexemes: Sequence[Lexeme]) -> Evidence:
    count = plain.count
    return Evidence(
        [
            (tuple(words), lexemes[lexeme], {templates[each]: count(n) for each, n in uses})
            for words, lexeme, uses in state["entries"]
        ],
        {word: count(n) for word, n in state["empty"].items()},
        {plain.category(each): count(n) for each, n in state["roots"]},
        {(templates[each], Position(*at)): count(n) for each, at, n in state["positions"]},
        {name: {word: count(n) for word, n in words.items()} for name, words in state["associations"].items()},
        {(kind, first, second): count(n) for kind, first, second, n in state["links"]},
    )
