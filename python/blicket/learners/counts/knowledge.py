"""The grammar that a learner has arrived at, as a lexicon. It has no entry that is noise, and passes over no word."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import log

from blicket.grammar.matching import tidy
from blicket.inference.coordination import generalised
from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.bearing import Use
from blicket.learners.counts.choices import Choices
from blicket.learners.counts.establishing import established
from blicket.learners.counts.estimates import Estimates
from blicket.learners.counts.featuring import Featuring
from blicket.learners.counts.modes import modes_of, with_modes
from blicket.lexicon.entries import Entry, Lexeme, Template, Words
from blicket.lexicon.protocol import Lexicon
from blicket.lexicon.written import Written
from blicket.logic.categories import Category
from blicket.logic.terms import Term


class Known(Written):
    """An entry weighs P(lexeme | result) · P(template | lexeme) · P(form | lexeme, template, features)."""

    featured = True

    def __init__(
        self,
        estimates: Estimates,
        uses: Mapping[Use, float],
        given: Written,
        entry_of: Callable[[Words, Lexeme, Template], Entry],
    ) -> None:
        super().__init__()
        tallies, grammar, self._estimates = estimates.tallies, estimates.grammar, estimates
        #: For each entry as it was counted, the entries that it is in the grammar.
        self.variants: dict[Entry, dict[Entry, None]] = defaultdict(dict)
        senses = established(uses, estimates)
        uses = {use: count for use, count in uses.items() if use.template in senses.get(use[:2], ())}
        choices = Choices(uses, estimates.marking, tallies.words, grammar)
        featuring = Featuring(uses, choices, grammar)
        modes = modes_of(uses, grammar)
        totals: dict[Lexeme, dict[Template, float]] = defaultdict(lambda: defaultdict(float))
        for (_, lexeme), templates in senses.items():
            for template, count in templates.items():
                totals[lexeme][template] += count
        explained = 0.0
        for (words, lexeme), templates in senses.items():
            meant = tallies.lexemes[lexeme] / tallies.results[lexeme.result] / sum(totals[lexeme].values())
            for template, count in templates.items():
                entry, total = entry_of(words, lexeme, template), totals[lexeme][template]
                explained += len(words) * tallies.entries[words][lexeme].get(template, 0.0)
                for category, chance in featuring.of_entry(words, lexeme, template, count / total):
                    general = generalised(entry._replace(category=with_modes(category, modes[template])), grammar)
                    self._enter(entry, general, meant * total * chance)
        #: The markers, which are counted apart from other entries, with their counts.
        self.markers: dict[Entry, float] = {}
        for name, markers in choices.markers.items():
            for (word, template), count in markers.items():
                self.markers[entry := Entry((word,), template.category, template.fitting)] = count
                explained += count
                for category, chance in featuring.of_marker(name, word, template):
                    self._enter(entry, entry._replace(category=category), chance)
        for entry, weight in given.weighted():
            unheard = entry._replace(category=featuring.of_unheard(entry.category))
            self._enter(entry, unheard, weight / (tallies.all_constants + 1))
        self.coverage = min(explained / (tallies.all_words + 1), 1.0)
        least = min(NOISE * sum(tallies.roots.values()), TELLING)
        roots = [*given.starts, *(each for each, count in tallies.roots.items() if count >= least)]
        self._roots = dict(zip(map(featuring.of_root, roots), map(log, estimates.roots(roots)), strict=True))

    def roots(self) -> Mapping[Category, float]:
        return self._roots

    def plausibility(self, words: Words, meanings: Sequence[Term]) -> Sequence[float]:
        return self._estimates.plausibility(words, meanings)

    def normalised(self) -> Lexicon:
        return self

    def _enter(self, counted: Entry, entry: Entry, weight: float) -> None:
        entry = entry._replace(category=tidy(entry.category))
        self.variants[counted][entry] = None
        self.add(entry, self.entries.get(entry.words, {}).get(entry, 0.0) + weight)
