"""Parsing: the packed chart of an utterance, over categories alone. Meanings come later, in `ranking`."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import inf, log
from typing import NamedTuple
from weakref import WeakKeyDictionary

from blicket.grammar.forest import Constituent
from blicket.grammar.grammar import Grammar
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Lexicon, Position
from blicket.lexicon.words import stretches
from blicket.logic.terms import Value, evaluate
from blicket.logic.unification import subsumes

Cell = dict[int, Constituent]


class Leaf(NamedTuple):
    """An entry in its place, with the words around it that mean nothing."""

    entry: Entry
    score: float
    before: Words = ()
    after: Words = ()


_values: WeakKeyDictionary[Grammar, dict[str, tuple[Value, float]]] = WeakKeyDictionary()


def rule_values(grammar: Grammar) -> dict[str, tuple[Value, float]]:
    """For each combinator, its meaning and the score of using it."""
    if grammar not in _values:
        rules = grammar.declared.combinators.items()
        _values[grammar] = {name: (evaluate(rule.meaning), log(rule.weight)) for name, rule in rules}
    return _values[grammar]


class Chart:
    def __init__(self, words: Words, lexicon: Lexicon, grammar: Grammar, beam: int | None) -> None:
        """`beam` is the most categories that a span keeps, and the most entries that it looks up."""
        self.words, self.lexicon, self.grammar, self.beam = words, lexicon, grammar, beam
        self.table = grammar.table
        self.cells: dict[tuple[int, int], Cell] = {}
        #: Whether the beam dropped anything.
        self.pruned = False
        self._rules = rule_values(grammar)

    def fill(self) -> Iterator[list[int]]:
        """Fill the chart one width at a time. It yields the categories that the table must study first."""
        length = len(self.words)
        self.cells = {(start, end): {} for start in range(length) for end in range(start + 1, length + 1)}
        self._look_up()
        frames = {frame for cell in self.cells.values() for number in cell for frame in self.table.frames[number]}
        for width in range(1, length + 1):
            row = [(start, start + width) for start in range(length - width + 1)]
            for start, end in row:
                self._combine(start, end)
            if width < length:
                row = [span for span in row if self.cells[span]]
                for span in row:
                    self._prune(span)
                yield [number for span in row for number in self.cells[span]] + (list(frames) if width == 1 else [])
                yield [number for span in row for number in self._lift(self.cells[span], frames)]

    def roots(self) -> list[tuple[Constituent, float]]:
        """The constituents that span the utterance and may stand alone, each with the score of doing so."""
        found = []
        allowed = self.lexicon.roots()
        for number, constituent in self.cells.get((0, len(self.words)), {}).items():
            category = self.table.categories[number]
            scores = [allowed[category]] if category in allowed else []
            if not scores and self.table.unifying:
                scores = [score for root, score in allowed.items() if subsumes(root, category)]
            if scores:
                found.append((constituent, max(scores)))
        return found

    def _look_up(self) -> None:
        words, declared = self.words, self.grammar.declared
        silent = [self.lexicon.silence(word) if declared.empty_words else -inf for word in words]
        padded = any(score > -inf for score in silent)
        for start, end in self.cells:
            if end - start > declared.words_per_entry:
                continue
            entries = self.lexicon.lookup(words[start:end], Position(start == 0, end == len(words)))
            if self.beam and len(entries) > self.beam:
                entries, self.pruned = entries[: self.beam], True
            if not entries:
                continue
            numbered = [(self.table.lexical(entry.category), entry, score) for entry, score in entries]
            for first, last in stretches(start, end, len(words)) if padded else [(start, end)]:
                cell, padding = self.cells[first, last], sum(silent[first:start]) + sum(silent[end:last])
                before, after = words[first:start], words[end:last]
                for number, entry, score in numbered if padding > -inf else ():
                    constituent = cell.get(number) or cell.setdefault(number, Constituent(number))
                    constituent.leaves.append(Leaf(entry, score := score + padding, before, after))
                    if score > constituent.best:
                        constituent.best = score

    def _combine(self, start: int, end: int) -> None:
        cells, steps, rules = self.cells, self.table.steps, self._rules
        cell = cells[start, end]
        for middle in range(start + 1, end):
            rights = cells[middle, end]
            for number, left in cells[start, middle].items() if rights else ():
                partners = steps[number]
                for partner in filter(partners.__contains__, rights):
                    right = rights[partner]
                    for rule, result in partners[partner]:
                        made = cell.get(result) or cell.setdefault(result, Constituent(result))
                        made.steps.append((rule, (left, right)))
                        if (score := left.best + right.best + rules[rule][1]) > made.best:
                            made.best = score

    def _prune(self, span: tuple[int, int]) -> None:
        cell = self.cells[span]
        if self.beam and len(cell) > self.beam:
            least = nlargest(self.beam, [each.best for each in cell.values()])[-1]
            self.cells[span] = {number: each for number, each in cell.items() if each.best >= least}
            self.pruned = True

    def _lift(self, cell: Cell, frames: set[int]) -> Cell:
        for number, constituent in list(cell.items()):
            for rule, result in self.table.raised(number, frames):
                made = cell.get(result) or cell.setdefault(result, Constituent(result))
                made.steps.append((rule, (constituent,)))
                made.best = max(made.best, constituent.best + self._rules[rule][1])
        return cell


def fill_together(charts: Sequence[Chart]) -> None:
    """Fill charts in step, so that one question to clingo serves them all."""
    if len(charts) == 1:
        for numbers in charts[0].fill():
            charts[0].table.study(numbers)
        return
    filling = [chart.fill() for chart in charts]
    while wanted := [(each, wants) for each in filling if (wants := next(each, None)) is not None]:
        filling = [each for each, _ in wanted]
        charts[0].table.study(number for _, numbers in wanted for number in numbers)
