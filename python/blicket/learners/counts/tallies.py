"""The counts f of equation (1), and the sums of them that the other equations need."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from blicket.learners.counts.assumptions import NOISE, VOCABULARY
from blicket.learners.counts.evidence import Evidence, Selection
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.lexicon.protocol import Position
from blicket.logic.categories import Category
from blicket.logic.types import Type

#: Counts are multiples of this. Their sums are then exact, so they do not depend on the order of adding,
#: and a model that is saved and resumed goes on exactly as one that never stopped.
QUANTUM = 2.0**-10

#: An entry counts no more than this towards P(σ|τ), so one frequent and irregular verb does not set the rule.
MOST_LENT = VOCABULARY


def quantised(count: float) -> float:
    return round(count / QUANTUM) * QUANTUM


def is_once(count: float) -> bool:
    return count > 0 and round(count) <= 1


def add_counts[Key](counts: dict[Key, float], more: Mapping[Key, float], sign: float) -> None:
    for key, count in more.items():
        if total := counts.get(key, 0.0) + sign * count:
            counts[key] = total
        else:
            counts.pop(key, None)


class Tallies:
    """The first seven fields are the state, as in `Evidence`. The rest are sums of them."""

    def __init__(self) -> None:
        self.entries: dict[Words, dict[Lexeme, dict[Template, float]]] = {}
        self.empty: dict[str, float] = {}
        self.roots: dict[Category, float] = {}
        self.positions: dict[tuple[Template, Position], float] = {}
        self.ages: dict[tuple[Words, Lexeme], float] = {}
        self.selections: dict[Selection, float] = {}
        self.alone: dict[str, float] = {}
        self.lexemes: dict[Lexeme, float] = defaultdict(float)
        self.templates: dict[Template, float] = defaultdict(float)
        self.frames: dict[tuple[Lexeme, Template], float] = defaultdict(float)
        self.types: dict[Type, float] = defaultdict(float)
        self.results: dict[str, float] = defaultdict(float)
        self.words: dict[str, float] = defaultdict(float)
        self.constants: dict[str, float] = defaultdict(float)
        self.all_words = self.all_empty = 0.0
        self.all_constants = 0.0

    def add(self, words: Words, lexeme: Lexeme, counts: dict[Template, float]) -> None:
        """Count some uses of one pairing of words with a meaning. A negative count takes uses back."""
        senses = self.entries.setdefault(words, {})
        uses = senses.setdefault(lexeme, {})
        for template, count in counts.items():
            uses[template] = (before := uses.get(template, 0.0)) + count
            if lent := min(before + count, MOST_LENT) - min(before, MOST_LENT):
                self.templates[template] += lent
                self.types[lexeme.type] += lent
            self.frames[lexeme, template] += count
            if not uses[template]:
                del uses[template]
        if not uses:
            del senses[lexeme]
            if not senses:
                del self.entries[words]
        total = sum(counts.values())
        result, names = lexeme.result, lexeme.constants
        self.lexemes[lexeme] += total
        self.results[result] += total
        for word in words:
            self.words[word] += total
        for name in names:
            self.constants[name] += total
        self.all_words += total * len(words)
        self.all_constants += total * len(names)

    def absorb(self, evidence: Evidence, sign: float) -> None:
        """The counts are multiplied by `sign`. With -1 they are taken back, as far as they have not been forgotten."""
        for words, lexeme, counts in evidence.entries:
            if sign < 0:
                left = self.entries.get(words, {}).get(lexeme, {})
                counts = {each: -min(count, left[each]) for each, count in counts.items() if each in left}
            elif sign != 1:
                counts = {each: sign * count for each, count in counts.items()}
            self.add(words, lexeme, counts)
        add_counts(self.empty, evidence.empty, sign)
        add_counts(self.words, evidence.empty, sign)
        self.all_words += (empty := sign * sum(evidence.empty.values()))
        self.all_empty += empty
        for (_, (word, _)), count in evidence.marking.items():
            if word:
                self.words[word] += sign * count
                self.all_words += sign * count
        add_counts(self.ages, evidence.ages, sign)
        add_counts(self.selections, evidence.selections, sign)
        add_counts(self.alone, evidence.alone, sign)
        add_counts(self.roots, evidence.roots, sign)
        add_counts(self.positions, evidence.positions, sign)

    def is_open(self) -> bool:
        """Whether new words keep coming: many were heard just once, and they are a fair share of all that was heard."""
        once = sum([is_once(count - self.alone.get(word, 0.0)) for word, count in self.words.items()])
        return once >= max(1 / NOISE, NOISE**2 * self.all_words)

    def evidence(self) -> Evidence:
        entries = [(words, lexeme, uses) for words, senses in self.entries.items() for lexeme, uses in senses.items()]
        others: dict[str, Any] = {"ages": self.ages, "selections": self.selections, "alone": self.alone}
        return Evidence(entries, self.empty, self.roots, self.positions, **others)

    def prune(self, least: float) -> None:
        """Forget the entries with a count below `least`."""
        for words, lexeme, template, count in list(self):
            if count < least:
                self.add(words, lexeme, {template: -count})

    def limit(self, words: Words, most: int) -> None:
        """Forget all but the most frequent entries of some words."""
        senses = self.entries.get(words, {})
        entries = [(count, lexeme, template) for lexeme, uses in senses.items() for template, count in uses.items()]
        for count, lexeme, template in sorted(entries, key=lambda entry: -entry[0])[most:]:
            self.add(words, lexeme, {template: -count})

    def __iter__(self) -> Iterator[tuple[Words, Lexeme, Template, float]]:
        for words, senses in self.entries.items():
            for lexeme, uses in senses.items():
                for template, count in uses.items():
                    yield words, lexeme, template, count
