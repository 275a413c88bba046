"""Parsing: the packed chart of an utterance, over categories alone. Meanings come later, in `ranking`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from math import inf, log
from typing import NamedTuple

from blicket.grammar.forest import Constituent
from blicket.grammar.grammar import Grammar
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Lexicon, Position
from blicket.lexicon.words import stretches
from blicket.logic.categories import Category

Cell = dict[int, Constituent]


class Leaf(NamedTuple):
    """An entry in its place, with the words around it that mean nothing."""

    entry: Entry
    score: float
    before: Words = ()
    after: Words = ()


def root_score(category: Category, roots: Mapping[Category, float], grammar: Grammar) -> float | None:
    """The score of a category as that of a whole utterance, if it can be."""
    if category in roots or not grammar.table.unifying:
        return roots.get(category)
    return max(
        (score for root, score in roots.items() if grammar.declared.matcher.accepts(root, category)), default=None
    )


def roots_among(wholes: Iterable[Constituent], lexicon: Lexicon, grammar: Grammar) -> list[tuple[Constituent, float]]:
    """The constituents that may stand alone, each with the score of doing so."""
    roots, signs = lexicon.roots(), grammar.table.signs
    return [
        (each, score)
        for each in wholes
        if (score := root_score(signs[each.category].category, roots, grammar)) is not None
    ]


class Chart:
    def __init__(self, words: Words, lexicon: Lexicon, grammar: Grammar, beam: int | None) -> None:
        """`beam` is the most categories that a span keeps, and the most entries that it looks up."""
        self.words, self.lexicon, self.beam = words, lexicon, beam
        self.grammar = grammar = grammar.apart if lexicon.featured else grammar
        self.table = grammar.table
        self.cells: dict[tuple[int, int], Cell] = {}
        #: Whether the beam dropped anything.
        self.pruned = False
        self._rules = {name: log(rule.weight) for name, rule in grammar.declared.combinators.items()}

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
            row = [span for span in row if self.cells[span]]
            for span in row if width < length else ():
                self._prune(span)
            yield from self._lift_all([self.cells[span] for span in row], frames, frames if width == 1 else set())
            left_over = {frame for span in row for each in self.cells[span] for frame in self.table.frames[each][1:]}
            if width < length and (more := left_over - frames):
                frames |= more
                yield from self._lift_all([cell for (a, b), cell in self.cells.items() if b - a <= width], more, more)

    def _lift_all(self, cells: list[Cell], frames: set[int], unstudied: set[int]) -> Iterator[list[int]]:
        layer, wanted = [(cell, list(cell)) for cell in cells], list(unstudied)
        while layer := [(cell, numbers) for cell, numbers in layer if numbers]:
            yield [number for _, numbers in layer for number in numbers] + wanted
            layer, wanted = [(cell, self._lift(cell, numbers, frames)) for cell, numbers in layer], []

    def roots(self) -> list[tuple[Constituent, float]]:
        return roots_among(self.cells.get((0, len(self.words)), {}).values(), self.lexicon, self.grammar)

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
            for first, last in (
                stretches(start, end, len(words), declared.empty_words_follow) if padded else [(start, end)]
            ):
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
                        if (score := left.best + right.best + rules[rule]) > made.best:
                            made.best = score

    def _prune(self, span: tuple[int, int]) -> None:
        cell = self.cells[span]
        if self.beam and len(cell) > self.beam:
            least = nlargest(self.beam, [each.best for each in cell.values()])[-1]
            self.cells[span] = {number: each for number, each in cell.items() if each.best >= least}
            self.pruned = True

    def _lift(self, cell: Cell, numbers: list[int], frames: set[int]) -> list[int]:
        """Apply each unary rule once to some signs of a cell. Those that it makes for the first time are returned."""
        found: Cell = {}
        for number in numbers:
            for rule, result in self.table.lifted(number, frames):
                made = cell.get(result) or found.get(result) or found.setdefault(result, Constituent(result))
                if (step := (rule, (cell[number],))) not in made.steps:
                    made.steps.append(step)
                made.best = max(made.best, cell[number].best + self._rules[rule])
        cell.update(found)
        return list(found)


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
