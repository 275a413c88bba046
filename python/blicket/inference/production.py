"""Producing: the packed forest of a meaning, from the entries of a lexicon. `ranking` reads its utterances off.

A constituent is a sign with a piece of the meaning, as in a chart it is a sign with a span of the words. Pieces are
joined by the table that parsing uses, smallest first, and kept only while they are part of the meaning.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from itertools import islice
from math import exp, log
from typing import NamedTuple

from blicket.grammar.forest import Constituent
from blicket.grammar.grammar import Grammar
from blicket.inference.chart import Leaf, roots_among
from blicket.inference.coordination import value_of
from blicket.inference.ranking import Ranking
from blicket.inference.target import UNSAID, Target
from blicket.lexicon.entries import Words
from blicket.lexicon.protocol import Lexicon, Scored
from blicket.logic.terms import Term, Value, canonical, constants, ignores_argument, reify

#: The most pieces that are kept for the same constants, in each search. A search ends at so many joins.
WRITTEN_BEAMS, LEARNED_BEAMS = (None, 12, 3, 1), (6, 2, 1)
JOINS = 12_000
#: A search is not begun if its beam, times the square of the number of constants, is above this. It would not end.
BREADTH = 250
#: The most derivations that are read off, from a written lexicon and from a learned one.
WRITTEN_DERIVATIONS, LEARNED_DERIVATIONS = 2000, 300


class Produced(NamedTuple):
    #: Each utterance with its probability, best first.
    utterances: tuple[tuple[Words, float], ...]
    #: Whether no beam or bound left an utterance out.
    complete: bool


class _Piece(NamedTuple):
    constituent: Constituent
    meaning: Term
    value: Value
    #: What it has used of the target.
    used: int


class _ExhaustedError(Exception):
    """The search has made as many joins as it may."""


def produce(meaning: Term, lexicon: Lexicon, grammar: Grammar) -> Produced:
    grammar = grammar.apart if lexicon.featured else grammar
    target = Target(meaning, grammar.declared.conjunctions)
    entries = [each for each in lexicon.voices(target.names) if len(each[0].words) <= grammar.declared.words_per_entry]
    beams = [each for each in LEARNED_BEAMS if each == 1 or each * len(target.names) ** 2 <= BREADTH]
    for attempt, beam in enumerate(beams if lexicon.noisy else WRITTEN_BEAMS):
        forest = _Forest(target, grammar, beam)
        try:
            wholes = forest.fill(entries, () if lexicon.noisy else _unsaid(entries, lexicon, grammar))
        except _ExhaustedError:
            continue
        return _read(wholes, lexicon, grammar, complete=not (attempt or forest.pruned))
    return Produced((), False)


def _unsaid(entries: list[Scored], lexicon: Lexicon, grammar: Grammar) -> list[Scored]:
    """Where a rule or an entry throws a meaning away, any entry may be said for its category alone."""
    meanings = [
        *(rule.meaning for rule in grammar.declared.combinators.values()),
        *(each.meaning for each, _ in entries),
    ]
    rows = lexicon.listing() if any(map(ignores_argument, meanings)) else ()
    return [(row.entry._replace(meaning=UNSAID), log(row.weight)) for row in rows]


def _read(wholes: list[Constituent], lexicon: Lexicon, grammar: Grammar, complete: bool) -> Produced:
    most = LEARNED_DERIVATIONS if lexicon.noisy else WRITTEN_DERIVATIONS
    found = list(islice(Ranking(grammar).rooted(roots_among(wholes, lexicon, grammar)), most + 1))
    # The same entries in the same order are one analysis, however they are bracketed.
    analyses = {tuple(leaf.entry for leaf in each.leaves): score for score, each in reversed(found[:most])}
    weights: dict[Words, float] = defaultdict(float)
    for entries, score in analyses.items():
        weights[tuple(word for entry in entries for word in entry.words)] += exp(score - found[0][0])
    total = sum(weights.values())
    shares = sorted(
        ((words, each / total) for words, each in weights.items()), key=lambda at: (-round(at[1], 12), at[0])
    )
    return Produced(tuple(shares), complete and len(found) <= most)


class _Forest:
    def __init__(self, target: Target, grammar: Grammar, beam: int | None) -> None:
        self.target, self.grammar, self.table, self.beam = target, grammar, grammar.table, beam
        self.ranking = Ranking(grammar)
        self.pruned, self.joins = False, 0
        #: The pieces of each size, by sign, meaning and what they have used; and by sign, those that are finished.
        self.waiting: dict[int, dict[tuple[int, Term, int], _Piece]] = defaultdict(dict)
        self.finished: dict[int, list[_Piece]] = defaultdict(list)

    def fill(self, entries: Iterable[Scored], unsaid: Iterable[Scored]) -> list[Constituent]:
        """The constituents that have the whole meaning."""
        for entry, score in (*entries, *unsaid):
            value = value_of(entry, self.grammar.declared.distributive)
            if found := self._piece(
                self.table.lexical(entry.category),
                value,
                self.target.word * (entry.meaning == UNSAID or not constants(entry.meaning)),
            ):
                found.leaves.append(Leaf(entry, score))
                found.best = max(found.best, score)
        frames: set[int] = set()
        lexical = [piece for size in self.waiting for piece in self._kept(self.waiting[size].values())]
        frames.update(frame for piece in lexical for frame in self.table.frames[piece.constituent.category])
        self.table.study(frames)
        while self.waiting:
            layer = self._kept(self.waiting.pop(min(self.waiting)).values())
            self.table.study(piece.constituent.category for piece in layer)
            for piece in layer:
                self._extend(piece, frames)
            if more := {each for piece in layer for each in self.table.frames[piece.constituent.category][1:]} - frames:
                self.table.study(more)
                self._lift_anew(frames, frames := frames | more)
        pieces = (piece for pieces in self.finished.values() for piece in pieces)
        return [piece.constituent for piece in pieces if piece.meaning == self.target.meaning]

    def _kept(self, pieces: Iterable[_Piece]) -> list[_Piece]:
        """Pieces compete only with those that have used the same constants."""
        rivals: dict[int, list[_Piece]] = defaultdict(list)
        for piece in pieces:
            rivals[piece.used].append(piece)
        self.pruned |= any(len(each) > (self.beam or len(each)) for each in rivals.values())
        best = (
            nlargest(self.beam or len(each), each, lambda piece: piece.constituent.best) for each in rivals.values()
        )
        return [piece for each in best for piece in each]

    def _lift_anew(self, old: set[int], frames: set[int]) -> None:
        for number, pieces in self.finished.items():
            done = self.table.lifted(number, old)
            for rule, result in self.table.lifted(number, frames):
                for piece in pieces if (rule, result) not in done else ():
                    self._join(rule, result, piece)

    def _extend(self, piece: _Piece, frames: set[int]) -> None:
        number, steps = piece.constituent.category, self.table.steps
        for rule, result in self.table.lifted(number, frames):
            self._join(rule, result, piece)
        for other, pieces in self.finished.items():
            for rule, result in steps[other].get(number, ()):
                for left in pieces:
                    self._join(rule, result, left, piece)
        self.finished[number].append(piece)
        for other, pieces in self.finished.items():
            for rule, result in steps[number].get(other, ()):
                for right in pieces:
                    self._join(rule, result, piece, right)

    def _join(self, rule: str, result: int, *parts: _Piece) -> None:
        used = sum([part.used for part in parts])
        if not self.target.affords(used):
            self.pruned |= self.target.lacks_only_words(used)
            return
        self.joins += 1
        if self.joins > JOINS:
            raise _ExhaustedError
        value, score = self.ranking.joined(rule, result, [part.value for part in parts])
        if found := self._piece(result, value, self.target.words_in(used)):
            found.steps.append((rule, tuple([part.constituent for part in parts])))
            found.best = max(found.best, score + sum([part.constituent.best for part in parts]))

    def _piece(self, sign: int, value: Value, words: int) -> Constituent | None:
        """`words` is what its entries without a constant have used."""
        meaning = canonical(reify(value), self.target.conjunctions)
        if (used := self.target.cost(meaning)) is None or not self.target.affords(used := used + words):
            return None
        layer = self.waiting[
            self.target.size(used) * (self.grammar.declared.unary_depth + 1) + self.table.signs[sign].lifted
        ]
        if (sign, meaning, used) not in layer:
            layer[sign, meaning, used] = _Piece(Constituent(sign), meaning, value, used)
        return layer[sign, meaning, used].constituent
