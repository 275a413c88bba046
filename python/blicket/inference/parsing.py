"""The readings of an utterance: its derivations, summed by meaning."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp, inf, log
from typing import Literal, NamedTuple

from blicket.errors import InputError
from blicket.grammar.grammar import Grammar
from blicket.inference.chart import Chart, fill_together
from blicket.inference.ranking import Analysis, Ranking
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Guess, Lexicon
from blicket.lexicon.words import MAX_WORDS
from blicket.logic.categories import arity
from blicket.logic.terms import Term, canonical, expand, reify

#: The beams that are tried in turn on a learned lexicon, until one gives a parse.
BEAMS = (8, 48)
#: Its beam and its most derivations, when all readings are asked for. They have no end that is worth waiting for.
WIDE, NOISY_DERIVATIONS = 20, 200


class Effort(NamedTuple):
    """The search ends after so many derivations, or at one that is so many times less likely than the best."""

    derivations: int
    odds: float


BEST = Effort(200, 1e3)
#: Past these, a learned lexicon has only noise to offer.
LIKELY = Effort(200, 1e6)
ALL = Effort(50_000, float("inf"))


class Reading(NamedTuple):
    meaning: Term
    probability: float
    #: Its best derivation.
    analysis: Analysis
    #: The derivations that its probability sums, best first: one for each choice of entries.
    summed: tuple[Analysis, ...] = ()
    #: Its meaning in canonical form, and the logarithm of the summed weight of those derivations.
    canonical: Term = ""
    weight: float = 0.0
    #: The logarithm of the factor by which a listener changes that weight, where it has rivals.
    plausibility: float = 0.0


class Parse(NamedTuple):
    words: Words
    status: Literal["parsed", "repaired", "no-parse", "limit"]
    readings: tuple[Reading, ...]
    #: Whether no beam or bound left a derivation out.
    complete: bool
    unknown: Words
    #: The words that were read as several, and those that were guessed at.
    splits: Mapping[str, Words] = {}
    guesses: Mapping[str, Guess] = {}
    #: The logarithm of the summed weight of its derivations.
    weight: float = -inf
    #: The lexicon that gave the readings.
    lexicon: Lexicon | None = None
    #: The entries in its best derivation that the grammar lacks. None if the grammar derives that reading anyway.
    doubtful: tuple[Entry, ...] | None = None
    #: The chance that the right reading is among these. Their probabilities sum to it.
    confidence: float = 1.0

    def scored(self, scores: Sequence[float]) -> Parse:
        """The readings in order, each with a probability in proportion to the exponential of its score."""
        total = log_sum(scores)
        readings = [
            each._replace(probability=exp(score - total), plausibility=score - each.weight)
            for each, score in zip(self.readings, scores, strict=True)
        ]
        readings.sort(key=lambda reading: (-round(reading.probability, 12), repr(reading.meaning)))
        return self._replace(readings=tuple(readings))

    def believed(self, confidence: float) -> Parse:
        readings = [each._replace(probability=each.probability * confidence) for each in self.readings]
        return self._replace(readings=tuple(readings), confidence=confidence)

    def is_guess(self, entry: Entry) -> bool:
        guess = self.guesses.get(entry.words[0])
        return guess is not None and any(entry is each for each, _ in guess.entries)


def parse_all(utterances: Sequence[Words], lexicon: Lexicon, grammar: Grammar, effort: Effort) -> list[Parse]:
    unknown = [tuple(dict.fromkeys(word for word in words if not lexicon.knows(word))) for words in utterances]
    parses = [Parse(words, "no-parse", (), True, new) for words, new in zip(utterances, unknown, strict=True)]
    parses = [each._replace(status="limit", complete=False) if len(each.words) > MAX_WORDS else each for each in parses]
    waiting = [index for index, parse in enumerate(parses) if parse.complete and not parse.unknown]
    everything = effort == ALL
    effort = effort._replace(derivations=NOISY_DERIVATIONS) if everything and lexicon.noisy else effort
    for beam in ((WIDE, BEAMS[-1]) if everything else BEAMS) if lexicon.noisy else (None,):
        charts = {index: Chart(utterances[index], lexicon, grammar, beam) for index in waiting}
        fill_together(list(charts.values()))
        for index, chart in charts.items():
            parses[index] = _read(chart, effort)
        waiting = [index for index in waiting if parses[index].status == "limit" and not parses[index].readings]
    return parses


def chart_of(words: Words, lexicon: Lexicon, grammar: Grammar) -> Chart:
    """The chart of one utterance, under the widest beam."""
    if not 0 < len(words) <= MAX_WORDS:
        raise InputError(f"the sentence must have from 1 to {MAX_WORDS} words")
    chart = Chart(words, lexicon, grammar, BEAMS[-1] if lexicon.noisy else None)
    fill_together([chart])
    return chart


def ranked(chart: Chart, normal_form: bool = True) -> Iterator[tuple[float, Analysis]]:
    """The derivations of the whole utterance with their scores, best first."""
    return Ranking(chart.grammar, normal_form).rooted(chart.roots())


def _read(chart: Chart, effort: Effort) -> Parse:
    found: dict[Term, tuple[Term, dict[tuple[int, ...], tuple[float, Analysis]]]] = {}
    best, exhausted = 0.0, True
    for rank, (score, analysis) in enumerate(ranked(chart)):
        best = best if rank else score
        if rank == effort.derivations or best - score > log(effort.odds):
            exhausted = False
            break
        meaning = reify(analysis.value)
        key = canonical(meaning, chart.grammar.declared.conjunctions)
        _, summed = found.get(key) or found.setdefault(key, (expand(meaning, arity(analysis.category)), {}))
        # The same entries with the same meaning are one analysis, however they are bracketed.
        summed.setdefault(tuple(map(id, analysis.leaves)), (score, analysis))
    weights = [log_sum([score for score, _ in summed.values()]) for _, summed in found.values()]
    readings = []
    for (key, (meaning, summed)), weight in zip(found.items(), weights, strict=True):
        analyses = tuple([analysis for _, analysis in summed.values()])
        readings.append(Reading(meaning, 0.0, analyses[0], analyses, key, weight))
    limited = not exhausted and effort.odds == ALL.odds if readings else chart.pruned
    status: Literal["parsed", "no-parse", "limit"] = "limit" if limited else "parsed" if readings else "no-parse"
    complete = exhausted and not chart.pruned
    parse = Parse(chart.words, status, tuple(readings), complete, (), weight=log_sum(weights), lexicon=chart.lexicon)
    return parse.scored(weights)


def log_sum(scores: Sequence[float]) -> float:
    top = max(scores, default=-inf)
    return top + log(sum([exp(score - top) for score in scores])) if scores else top
