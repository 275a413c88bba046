"""What the `counts` learner makes of one observation, or of all: counts that can be added and taken back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict

from blicket.learners.counts.bearing import Filled, Use
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.lexicon.protocol import Position
from blicket.logic.categories import Category
from blicket.logic.plain import Count, Number, SavedCategory, SavedTerm, SavedType, SavedWords

#: Some attributes, each with its value.
Values = tuple[tuple[str, str], ...]
#: A category, with the features that are assigned to it.
Place = tuple[Category, Values]
#: A word and its template.
Marker = tuple[str, Template | None]
#: An entry, the number of a primitive in its category, and the marker that the phrase there had.
Selection = tuple[Words, Lexeme, Template, int, Marker]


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
    #: For each word, how often each constant was in the meaning.
    claims: dict[str, dict[str, float]] = field(default_factory=dict)
    #: The same for pairs of words too, and for the features of constants.
    hints: dict[str, dict[str, float]] = field(default_factory=dict)
    #: How often each place had each marker.
    marking: dict[tuple[Place, Marker], float] = field(default_factory=_counter)
    #: Over the times that each was likely, the sum of how many words had been heard.
    selections: dict[Selection, float] = field(default_factory=_counter)
    #: How often each word was a whole utterance.
    alone: dict[str, float] = field(default_factory=_counter)
    #: How often each entry was the likely one, with some features.
    featured: dict[Use, float] = field(default_factory=_counter)
    #: For each sense, the sum over those uses of how often its word had been heard.
    ages: dict[tuple[Words, Lexeme], float] = field(default_factory=_counter)
    #: How often each link of `links.py` was in the meaning.
    links: dict[tuple[str, str, str], float] = field(default_factory=_counter)

    def of_derivations(self, likely: bool = True) -> Evidence:
        """Without what rests on no derivation; and unless `likely`, without what is noted of the likeliest."""
        own = replace(self, associations={}, claims={}, hints={}, links={})
        return own if likely else replace(own, selections={}, featured={}, ages={})


class SavedEvidence(TypedDict):
    """Templates and lexemes are numbered, so that each is spelled out once."""

    entries: list[tuple[SavedWords, Number, list[tuple[Number, Count]]]]
    empty: dict[str, Count]
    roots: list[tuple[SavedCategory, Count]]
    positions: list[tuple[Number, Position, Count]]
    associations: dict[str, dict[str, Count]]
    links: list[tuple[str, str, str, Count]]
    claims: dict[str, dict[str, Count]]
    hints: dict[str, dict[str, Count]]
    marking: list[tuple[tuple[SavedCategory, Values], str, Number | None, Count]]
    selections: list[tuple[SavedWords, Number, Number, Number, str, Number | None, Count]]
    alone: dict[str, Count]
    featured: list[tuple[SavedWords, Number, Number, tuple[Filled, ...], tuple[tuple[Number, str], ...], Count]]
    ages: list[tuple[SavedWords, Number, Count]]


class Saved(SavedEvidence):
    heard: int
    chances: Number
    listener: Any
    foresight: dict[str, dict[str, float]]
    tests: Sequence[tuple[bool, float, tuple[float, ...]]]
    witnesses: list[tuple[Number, int, SavedTerm]]
    unreviewed: list[tuple[SavedWords, Sequence[tuple[SavedTerm, Count]], Any, SavedEvidence]]
    templates: list[tuple[SavedType, SavedCategory, SavedTerm]]
    lexemes: list[tuple[SavedTerm, SavedType]]


class Codes:
    def __init__(self) -> None:
        self.templates: dict[Template, int] = {}
        self.lexemes: dict[Lexeme, int] = {}

    def template(self, each: Template) -> int:
        return self.templates.setdefault(each, len(self.templates))

    def lexeme(self, each: Lexeme) -> int:
        return self.lexemes.setdefault(each, len(self.lexemes))

    def dump(self, evidence: Evidence) -> SavedEvidence:
        number = self.template

        def side(each: Template | None) -> int | None:
            return None if each is None else number(each)

        return {
            "entries": [
                (words, self.lexeme(lexeme), [(number(each), n) for each, n in uses.items()])
                for words, lexeme, uses in evidence.entries
            ],
            "empty": evidence.empty,
            "roots": list(evidence.roots.items()),
            "positions": [(number(each), position, count) for (each, position), count in evidence.positions.items()],
            "associations": evidence.associations,
            "links": [(*link, count) for link, count in evidence.links.items()],
            "claims": evidence.claims,
            "hints": evidence.hints,
            "marking": [(place, word, side(each), count) for (place, (word, each)), count in evidence.marking.items()],
            "selections": [
                (words, self.lexeme(lexeme), number(each), at, word, side(own), count)
                for (words, lexeme, each, at, (word, own)), count in evidence.selections.items()
            ],
            "alone": evidence.alone,
            "featured": [
                (words, self.lexeme(lexeme), number(each), features, rules, count)
                for (words, lexeme, each, features, rules), count in evidence.featured.items()
            ],
            "ages": [(words, self.lexeme(lexeme), count) for (words, lexeme), count in evidence.ages.items()],
        }


def read_evidence(saved: SavedEvidence, templates: Sequence[Template], lexemes: Sequence[Lexeme]) -> Evidence:
    def marker(word: str, side: int | None) -> Marker:
        return word, None if side is None else templates[side]

    return Evidence(
        [(words, lexemes[each], {templates[at]: n for at, n in uses}) for words, each, uses in saved["entries"]],
        saved["empty"],
        dict(saved["roots"]),
        {(templates[each], position): count for each, position, count in saved["positions"]},
        saved["associations"],
        saved["claims"],
        saved["hints"],
        {(place, marker(word, side)): count for place, word, side, count in saved["marking"]},
        {
            (words, lexemes[lexeme], templates[each], at, marker(word, side)): count
            for words, lexeme, each, at, word, side, count in saved["selections"]
        },
        saved["alone"],
        {Use(words, lexemes[at], templates[each], own, by): n for words, at, each, own, by, n in saved["featured"]},
        {(words, lexemes[at]): count for words, at, count in saved["ages"]},
        {(kind, first, second): count for kind, first, second, count in saved["links"]},
    )
