"""The counts f of equation (1), and the sums of them that the other equations need."""

from collections import defaultdict
from collections.abc import Iterator

from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.lexicon.protocol import Position
from blicket.logic.categories import Category
from blicket.logic.types import Type

#: Counts are multiples of this. Their sums are then exact, so they do not depend on the order of adding,
#: and a model that is saved and resumed goes on exactly as one that never stopped.
QUANTUM = 2.0**-10


def quantised(count: float) -> float:
    return round(count / QUANTUM) * QUANTUM


class Tallies:
    """`entries`, `empty`, `roots` and `positions` are the state. The rest are sums of them."""

    def __init__(self) -> None:
        #: f(φ,σ,μ)
        self.entries: dict[Words, dict[Lexeme, dict[Template, float]]] = {}
        #: How often each word meant nothing.
        self.empty: dict[str, float] = defaultdict(float)
        #: How often each category was a whole utterance.
        self.roots: dict[Category, float] = defaultdict(float)
        #: How often each template stood in each position.
        self.positions: dict[tuple[Template, Position], float] = defaultdict(float)
        self.lexemes: dict[Lexeme, float] = defaultdict(float)
        self.templates: dict[Template, float] = defaultdict(float)
        self.types: dict[Type, float] = defaultdict(float)
        self.results: dict[str, float] = defaultdict(float)
        self.words: dict[str, float] = defaultdict(float)
        self.constants: dict[str, float] = defaultdict(float)
        self.all_words = 0.0
        self.all_constants = 0.0

    def add(self, words: Words, lexeme: Lexeme, counts: dict[Template, float]) -> None:
        """Count some uses of one pairing of words with a meaning. A negative count takes uses back."""
        senses = self.entries.setdefault(words, {})
        uses = senses.setdefault(lexeme, {})
        for template, count in counts.items():
            uses[template] = uses.get(template, 0.0) + count
            self.templates[template] += count
            if not uses[template]:
                del uses[template]
        if not uses:
            del senses[lexeme]
            if not senses:
                del self.entries[words]
        total = sum(counts.values())
        result, names = lexeme.result, lexeme.constants
        self.lexemes[lexeme] += total
        self.types[lexeme.type] += total
        self.results[result] += total
        for word in words:
            self.words[word] += total
        for name in names:
            self.constants[name] += total
        self.all_words += total * len(words)
        self.all_constants += total * len(names)

    def add_empty(self, word: str, count: float) -> None:
        self.empty[word] += count
        self.words[word] += count
        self.all_words += count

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
