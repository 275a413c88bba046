"""A table of counts, as a lexicon to parse and produce with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from copy import copy
from functools import cache, cached_property, lru_cache
from heapq import nlargest
from math import inf, log
from typing import Any

from blicket.learners.counts.assumptions import NOISE
from blicket.learners.counts.bearing import Use
from blicket.learners.counts.estimates import Estimates
from blicket.learners.counts.guessing import Guesser
from blicket.learners.counts.knowledge import Known, is_noisy
from blicket.learners.counts.morphology import joined
from blicket.learners.counts.paradigms import Paradigms
from blicket.lexicon.entries import Entry, Lexeme, Template, Words
from blicket.lexicon.protocol import Guess, Lexicon, Listed, Position, Scored
from blicket.lexicon.written import Written, uniform_over_words
from blicket.logic.categories import Category, bare
from blicket.logic.terms import Term
from blicket.logic.types import Type

#: The most entries that a chart is offered for some words, and the most that are guessed for a word.
OFFERED, GUESSED = 49, 8

#: Templates of equal counts are put in the order of this, which is the same in every run.
_spelled = cache(repr)


class Counted(Lexicon):
    """A view of the counts as they stand. It must be made anew once they change."""

    noisy = True

    def __init__(
        self,
        estimates: Estimates,
        given: Written,
        featured: Mapping[Use, float],
        fitted: Callable[[Lexeme, Template], Term],
    ) -> None:
        """`given` holds the entries of a starting lexicon that no observation has used yet."""
        self.estimates, self.tallies, self.given = estimates, estimates.tallies, given
        self._featured, self._fitted = featured, fitted
        self._found: dict[tuple[Words, Position], list[Scored]] = {}
        self._position = lru_cache(maxsize=None)(estimates.position)

    @cached_property
    def grammar(self) -> Known:
        return Known(self.estimates, self.paradigms, self._featured, self.given, self.entry)

    @cached_property
    def trusted(self) -> Sequence[Lexicon]:  # type: ignore[override]
        if is_noisy(self.tallies, lambda: self.grammar.coverage):
            return ()
        return self.grammar, Known(self.estimates, self.paradigms, self._featured, self.given, self.entry, lenient=True)

    def normalised(self) -> Lexicon:
        """The factor for position is a ratio, and no probability."""
        other = copy(self)
        other._found, other._position = {}, lambda template, position: 1.0  # type: ignore[assignment]
        return other

    def establishes(self, entry: Entry) -> bool:
        own = (
            each for counted, variants in self.grammar.variants(entry.words).items() for each in (counted, *variants)
        )
        return any((bare(each.category), each.meaning) == (bare(entry.category), entry.meaning) for each in own)

    def shown(self, words: Words | None = None) -> tuple[list[Listed], list[Listed]]:
        """An entry that has several categories in the grammar shares its count among them."""
        rows = list(self.listing(words))
        for entry, count in self.grammar.markers.items():
            if words in (None, entry.words):
                rows.append(Listed(entry, count, min(count / self.tallies.words[entry.words[0]], 1), 1.0))
        if not rows:  # A form that was never heard may be in the grammar.
            rows = [Listed(each, 0.0, 0.0, 0.0) for each in self.grammar.variants(words or ())]
        variants = {
            row.entry: found for row in rows if (found := self.grammar.variants(row.entry.words).get(row.entry))
        }
        own = [
            Listed(each, weight / len(variants[entry]), probability / len(variants[entry]), production)
            for entry, weight, probability, production in rows
            for each in variants.get(entry, ())
        ]
        return own, [row for row in rows if row.entry not in variants]

    def knows(self, word: str) -> bool:
        return self.tallies.words.get(word, 0.0) > 0 or self.given.knows(word)

    def parts(self, word: str) -> Words:
        if self.grammar.knows(word) or self.knows(word):
            return self.grammar.parts(word)
        stem, (affixes, _) = max(self.paradigms.morphology.cuts(word).items(), key=lambda item: item[1][1])
        return self.paradigms.morphology.parts(stem, affixes) if any(affixes) and self.inflects(word) else ()

    def inflects(self, word: str) -> bool:
        return self._guesser.has_kin(word)

    def morphs(self, words: Words) -> Words:
        if not self.estimates.grammar.syntactic_affixes:
            return words
        return tuple(part for word in words for part in self.paradigms.morphology.segments(word))

    def spoken(self, morphs: Words) -> Words:
        return joined(morphs) if self.estimates.grammar.syntactic_affixes else morphs

    def lookup(self, words: Words, position: Position) -> Sequence[Scored]:
        if words not in self.tallies.entries and words not in self.given.entries:
            return ()
        if (words, position) not in self._found:
            weighed = [
                (weight * self.placed(template, position), lexeme, template)
                for lexeme in self.tallies.entries.get(words, ())
                for template, weight in self.weigh(words, lexeme)
            ]
            weighed += [
                (weight * self.category({}, template) * self.placed(template, position), lexeme, template)
                for lexeme, weight in self.lent(words)
                for template in self._lent[lexeme.type]
            ]
            weighed.sort(key=lambda each: -each[0])
            found = [
                (self.entry(words, lexeme, template), log(weight)) for weight, lexeme, template in weighed[:OFFERED]
            ]
            found += self._as_counted(self.given.lookup(words, position))
            self._found[words, position] = sorted(found, key=lambda each: -each[1])
        return self._found[words, position]

    def silence(self, word: str) -> float:
        share = self.estimates.idleness(word)
        return log(share * self.estimates.word(word)) if share > self.estimates.settings.floor else -inf

    def roots(self) -> Mapping[Category, float]:
        categories = list(dict.fromkeys((*self.given.starts, *self.tallies.roots)))
        return dict(zip(categories, map(log, self.estimates.roots(categories)), strict=True))

    def doubts(self, word: str) -> bool:
        return NOISE * (self.tallies.words.get(word, 0.0) + 1) < 1 and self._is_open

    def guess(self, word: str) -> Guess:
        novelty = log(NOISE / (self.tallies.words.get(word, 0.0) + 1)) if self.knows(word) else 0.0
        weighed = [
            (weight * count / self.tallies.types[lexeme.type], lexeme, template)
            for lexeme, weight in self._guesser.meanings(word)
            for template, count in self._lent[lexeme.type].items()
        ]
        entries = [
            (self.entry((word,), lexeme, template), log(weight) + novelty)
            for weight, lexeme, template in nlargest(GUESSED, weighed, key=lambda each: each[0])
        ]
        return Guess(entries, self._guesser.silence() + novelty)

    def voices(self, names: Set[str]) -> Iterable[Scored]:
        for words, senses in self.tallies.entries.items():
            for lexeme in senses:
                if set(lexeme.constants) <= names:
                    for template, weight in self.weigh_to_say(words, lexeme):
                        yield self.entry(words, lexeme, template), log(weight)
        yield from self._as_counted(self.given.voices(names))

    def listing(self, words: Words | None = None) -> Iterable[Listed]:
        for phrase in self.tallies.entries if words is None else [words]:
            senses = self.tallies.entries.get(phrase, {})
            total = sum(sum(uses.values()) for uses in senses.values())
            rows: dict[Entry, Listed] = {}  # Meanings of different types may be written alike.
            for lexeme, uses in senses.items():
                heard = sum(uses.values())
                for template, count in uses.items():
                    probability = heard / total * self.category(uses, template)  # Equations (5) and (6).
                    row = Listed(
                        self.entry(phrase, lexeme, template), count, probability, self.production(phrase, lexeme)
                    )
                    if same := rows.get(row.entry):
                        production = max(same, row, key=lambda each: each.weight).production
                        row = Listed(row.entry, count + same.weight, probability + same.probability, production)
                    rows[row.entry] = row
            yield from rows.values()
        yield from self.given.listing(words)

    def entry(self, words: Words, lexeme: Lexeme, template: Template) -> Entry:
        return Entry(words, template.category, self._fitted(lexeme, template))

    def weigh(self, words: Words, lexeme: Lexeme) -> Iterator[tuple[Template, float]]:
        """P(φ,σ,μ) for each category that the words have had with this meaning, or that its type lends them."""
        uses = self.tallies.entries[words][lexeme]
        weight = self.estimates.meaning(lexeme) * self.estimates.wording(lexeme, uses)
        for template in uses | self._lent[lexeme.type]:
            yield template, weight * self.category(uses, template)

    def lent(self, words: Words) -> Iterable[tuple[Lexeme, float]]:
        return self.paradigms.lent(words)

    def weigh_to_say(self, words: Words, lexeme: Lexeme) -> Iterator[tuple[Template, float]]:
        return self.weigh(words, lexeme)

    def category(self, uses: Mapping[Template, float], template: Template) -> float:
        """P(σ|μ,φ)"""
        return float(self.estimates.category(template, uses))

    def production(self, words: Words, lexeme: Lexeme) -> float:
        """P(φ|μ), equation (8) with P(φ)."""
        return sum(self.tallies.entries[words][lexeme].values()) / self.tallies.lexemes[lexeme]

    def placed(self, template: Template, position: Position) -> float:
        return self._position(template, position)

    @cached_property
    def paradigms(self) -> Paradigms:
        return Paradigms(self.estimates)

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.paradigms)

    @cached_property
    def _is_open(self) -> bool:
        return self.tallies.is_open()

    @cached_property
    def _lent(self) -> dict[Type, dict[Template, float]]:
        lent: dict[Type, dict[Template, float]] = defaultdict(dict)
        for template, count in sorted(self.tallies.templates.items(), key=lambda item: (-item[1], _spelled(item[0]))):
            if count and count >= self.estimates.settings.floor * self.tallies.types[template.type]:
                lent[template.type][template] = count
        return lent

    def _as_counted(self, entries: Iterable[Scored]) -> list[Scored]:
        """A given entry weighs as much as one that was heard once."""
        return [(entry, score - log(self.tallies.all_constants + 1)) for entry, score in entries]


class Attested(Counted):
    """The lexicon of the paper's tables (11) and (13): relative frequencies of the entries that were heard."""

    def weigh(self, words: Words, lexeme: Lexeme) -> Iterator[tuple[Template, float]]:
        """P(σ,μ|φ)"""
        return (
            (template, count / self._heard[words]) for template, count in self.tallies.entries[words][lexeme].items()
        )

    def weigh_to_say(self, words: Words, lexeme: Lexeme) -> Iterator[tuple[Template, float]]:
        """P(φ|μ)·P(σ|μ,φ)"""
        uses = self.tallies.entries[words][lexeme]
        return ((template, self.production(words, lexeme) * self.category(uses, template)) for template in uses)

    def category(self, uses: Mapping[Template, float], template: Template) -> float:
        return uses[template] / sum(uses.values())

    def production(self, words: Words, lexeme: Lexeme) -> float:
        """Equation (8) as printed, without P(φ)."""
        return sum(self.tallies.entries[words][lexeme].values()) / self._heard[words] / self._meant[lexeme]

    def placed(self, template: Template, position: Position) -> float:
        return 1.0

    def lent(self, words: Words) -> Iterable[tuple[Lexeme, float]]:
        return ()

    trusted = ()

    def parts(self, word: str) -> Words:
        return ()

    @property
    def grammar(self) -> Any:
        return self

    def normalised(self) -> Lexicon:
        return uniform_over_words(self)

    def establishes(self, entry: Entry) -> bool:
        return True

    def shown(self, words: Words | None = None) -> tuple[list[Listed], list[Listed]]:
        return list(self.listing(words)), []

    def doubts(self, word: str) -> bool:
        return False

    @cached_property
    def _heard(self) -> dict[Words, float]:
        return {
            words: sum(sum(uses.values()) for uses in senses.values()) for words, senses in self.tallies.entries.items()
        }

    @cached_property
    def _meant(self) -> dict[Lexeme, float]:
        """For each μ, the sum over all φ of P(μ|φ)."""
        sums: dict[Lexeme, float] = defaultdict(float)
        for words, lexeme, _, count in self.tallies:
            sums[lexeme] += count / self._heard[words]
        return sums
