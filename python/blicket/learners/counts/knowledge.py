"""The grammar that a learner has arrived at, as a lexicon. It has no entry that is noise, and passes over no word."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from math import inf, log

from blicket.grammar.matching import tidy
from blicket.inference.coordination import generalised
from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.bearing import Use
from blicket.learners.counts.choices import Choices
from blicket.learners.counts.establishing import established
from blicket.learners.counts.estimates import Estimates
from blicket.learners.counts.featuring import Featuring
from blicket.learners.counts.inflecting import Inflecting
from blicket.learners.counts.modes import modes_of, with_modes
from blicket.learners.counts.paradigms import Paradigms
from blicket.learners.counts.selecting import Selecting
from blicket.learners.counts.tallies import Tallies
from blicket.lexicon.entries import Entry, Lexeme, Template, Words
from blicket.lexicon.protocol import Lexicon, Listed, Position, Scored
from blicket.lexicon.written import Written
from blicket.logic.categories import Category
from blicket.logic.terms import constants


def is_noisy(tallies: Tallies, coverage: Callable[[], float]) -> bool:
    """A learner that keeps meeting new words has yet to hear much, unless its grammar accounts for nearly all."""
    return tallies.is_open() and (tallies.all_empty > NOISE * tallies.all_words or coverage() < 1 - NOISE)


class Known(Lexicon):
    """The model's P(μ) · P(σ|μ) · P(φ|μ,σ), among established entries, with the form conditioned on features.

    The categories of some words are written when they are first asked for.
    """

    featured = True

    def __init__(
        self,
        estimates: Estimates,
        paradigms: Paradigms,
        uses: Mapping[Use, float],
        given: Written,
        entry_of: Callable[[Words, Lexeme, Template], Entry],
        lenient: bool = False,
    ) -> None:
        """If `lenient`, a word may have any category that another of its kind has, and need not agree."""
        tallies, grammar = estimates.tallies, estimates.grammar
        self._estimates, self._given, self._entry_of = estimates, given, entry_of
        senses = established(uses, estimates, lenient)
        uses = {use: count for use, count in uses.items() if use.template in senses.get(use[:2], ())}
        self._inflecting = inflecting = Inflecting(senses, paradigms)
        senses = senses | inflecting.unheard
        selecting = Selecting(tallies.selections, senses.keys(), tallies)
        self._featuring = Featuring(uses, Choices(uses, inflecting, grammar, lenient), selecting, grammar)
        self._modes = modes_of(uses, grammar)
        self._senses: dict[Words, dict[Lexeme, dict[Template, float]]] = {words: {} for words in given.entries}
        self._totals: dict[Lexeme, dict[Template, float]] = defaultdict(lambda: defaultdict(float))
        self._variants: dict[Words, dict[Entry, dict[Entry, float]]] = {}
        explained = 0.0
        for (words, lexeme), templates in senses.items():
            self._senses.setdefault(words, {})[lexeme] = templates
            for template, count in templates.items():
                self._totals[lexeme][template] += count
                explained += len(words) * tallies.entries.get(words, {}).get(lexeme, {}).get(template, 0.0)
        #: The markers, which are counted apart from other entries, with their counts.
        self.markers: dict[Entry, float] = {}
        self._markers: dict[Words, list[Template]] = defaultdict(list)
        for (word, template), count in selecting.markers.items():
            self.markers[Entry((word,), template.category, template.fitting)] = count
            self._markers[word,].append(template)
            self._senses.setdefault((word,), {})
        self._vocabulary = {word for words in self._senses for word in words}
        self.coverage = min((explained + sum(self.markers.values())) / (tallies.all_words + 1), 1.0)
        self.noisy = given.noisy or is_noisy(tallies, lambda: self.coverage)
        least = min(NOISE * sum(tallies.roots.values()), TELLING)
        roots = [*given.starts, *(each for each, count in tallies.roots.items() if count >= least)]
        self._roots = dict(zip(map(self._featuring.of_root, roots), map(log, estimates.roots(roots)), strict=True))

    def variants(self, words: Words) -> dict[Entry, dict[Entry, float]]:
        """For each entry of some words as it was counted, the entries that it is in the grammar, with their weights."""
        if words not in self._variants and words in self._senses:
            found = self._variants[words] = {}
            for counted, entry, weight in self._written(words):
                own, entry = found.setdefault(counted, {}), entry._replace(category=tidy(entry.category))
                own[entry] = own.get(entry, 0.0) + weight
        return self._variants.get(words, {})

    def parts(self, word: str) -> Words:
        senses = self._senses.get((word,), {})
        main = max(senses, key=lambda each: sum(senses[each].values()), default=None)
        return self._inflecting.parts(((word,), main)) if main else ()

    def knows(self, word: str) -> bool:
        return word in self._vocabulary

    def lookup(self, words: Words, position: Position) -> Sequence[Scored]:
        return sorted(((entry, log(each)) for entry, each in self._weights(words).items()), key=lambda each: -each[1])

    def silence(self, word: str) -> float:
        return -inf

    def roots(self) -> Mapping[Category, float]:
        return self._roots

    def voices(self, names: Set[str]) -> Iterable[Scored]:
        for words, senses in self._senses.items():
            if (
                words in self._markers
                or words in self._given.entries
                or any(names >= {*each.constants} for each in senses)
            ):
                weights = self._weights(words).items()
                yield from ((entry, log(each)) for entry, each in weights if names >= {*constants(entry.meaning)})

    def listing(self, words: Words | None = None) -> Iterable[Listed]:
        return Written(item for each in self._senses for item in self._weights(each).items()).listing(words)

    def normalised(self) -> Lexicon:
        return self

    def _weights(self, words: Words) -> dict[Entry, float]:
        weights: dict[Entry, float] = defaultdict(float)
        for own in self.variants(words).values():
            for entry, weight in own.items():
                weights[entry] += weight
        return weights

    def _written(self, words: Words) -> Iterator[tuple[Entry, Entry, float]]:
        """Each entry as it was counted, as the grammar has it, and its weight."""
        estimates, featuring = self._estimates, self._featuring
        for lexeme, templates in self._senses[words].items():
            totals = self._totals[lexeme]
            for template, count in templates.items():
                entry = self._entry_of(words, lexeme, template)
                weight = estimates.meaning(lexeme) * totals[template] / sum(totals.values())
                for category, chance in featuring.of_entry(words, lexeme, template, count / totals[template]):
                    own = entry._replace(category=with_modes(category, self._modes[template]))
                    yield entry, generalised(own, estimates.grammar), weight * chance
        for template in self._markers.get(words, ()):  # Its chance is in the entries that select it.
            entry = Entry(words, template.category, template.fitting)
            yield entry, entry._replace(category=featuring.of_marker(words[0], template)), 1.0
        for entry, weight in self._given.entries.get(words, {}).items():
            unheard = entry._replace(category=featuring.of_unheard(entry.category))
            yield entry, unheard, weight / (estimates.tallies.all_constants + 1)
