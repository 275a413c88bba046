"""From a candidate meaning to its learning graph, with the meaning's own constants in each piece."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from blicket.corpus.records import Candidate, Observation
from blicket.errors import ObservationError
from blicket.grammar.anchoring import with_entries
from blicket.grammar.grammar import Grammar
from blicket.grammar.graph import Graph, Weights
from blicket.grammar.shapes import Instance, instances
from blicket.grammar.signature import Signature
from blicket.grammar.windows import Cut, cut
from blicket.lexicon.entries import Entry, Lexeme, Template, lexeme_of
from blicket.logic.categories import arity
from blicket.logic.terms import Term, apply, canonical, constants, rename
from blicket.logic.types import Type
from blicket.scenes.judging import Judge

#: The most meanings whose analyses are remembered.
REMEMBERED = 4096

#: For a meaning, the constants that one word may say together with the outermost one. No cut comes between them.
Ties = Callable[[Term], frozenset[str]]


@dataclass(frozen=True, eq=False)
class Pieces:
    """A meaning's graph, and what each of its pieces is in this meaning."""

    graph: Graph
    lexemes: list[Lexeme]

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for lexeme in self.lexemes for name in lexeme.constants))

    @cached_property
    def counts(self) -> Weights:
        """For each piece and each of `names`, how often it has that constant."""
        rows = [list(map(each.constants.count, self.names)) for each in self.lexemes]
        return np.array(rows, dtype=float).reshape(len(self.lexemes), len(self.names))

    @cached_property
    def shares(self) -> Weights:
        shares: Weights = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        return shares

    @cached_property
    def places(self) -> dict[Lexeme, list[int]]:
        """The pieces that each lexeme is."""
        found: dict[Lexeme, list[int]] = {}
        for index, lexeme in enumerate(self.lexemes):
            found.setdefault(lexeme, []).append(index)
        return found


class Hypothesis(NamedTuple):
    meaning: Term
    #: P(I|S) before the words are considered. The hypotheses of an observation sum to 1.
    prior: float
    pieces: Pieces

    @property
    def graph(self) -> Graph:
        return self.pieces.graph

    @property
    def lexemes(self) -> list[Lexeme]:
        return self.pieces.lexemes


class Interpreter:
    def __init__(self, grammar: Grammar, signature: Signature) -> None:
        self.grammar = grammar
        self.signature = signature
        self.judge = Judge(grammar, signature)
        self._analyses: dict[tuple[Term, frozenset[str], int], list[Pieces]] = {}
        #: The entries that the model was given to start from, under a constant of each, or under "".
        self.written: dict[str, dict[Entry, None]] = {}
        self._lexeme = lru_cache(maxsize=1 << 16)(self._fill)

    def expect(self, entry: Entry) -> None:
        """From now on a written entry is in the graph of any meaning that it is a piece of, offered or not."""
        self.written.setdefault(min(constants(entry.meaning), default=""), {})[entry] = None
        self._analyses.clear()

    def instances(self, meaning: Term) -> list[Instance]:
        return instances(meaning, self.signature, self.grammar.declared, self.grammar.named)

    def cuts(self, meaning: Term, tied: Set[str] = frozenset()) -> list[Cut]:
        return [cut(each, self.grammar.declared, tied) for each in self.instances(meaning)]

    def offered(self, meanings: Set[Term], ties: Ties = lambda _: frozenset()) -> set[tuple[Template, int]]:
        """Each template that the rules offer to a piece of some meanings, with the piece's number of constants."""
        cuts = [each for meaning in meanings for each in self.cuts(meaning, ties(meaning))]
        shapes = {shape for each in cuts for shape in each.layout.shapes()}
        found = {each for shape in shapes for each in self.grammar.templates(shape)}
        for meaning in meanings:  # A meaning that was cut is still one piece, which no shape shows.
            for pieces in self._analyse(meaning):
                for piece in pieces.graph.holophrases:
                    size = len(pieces.lexemes[piece].constants)
                    found.update((each, size) for each in pieces.graph.piece_options[piece])
        return found

    def candidates(self, observation: Observation) -> Sequence[Candidate]:
        """What an utterance may mean. A scene supplies the candidates, or else rules out the false ones."""
        words, offered, scene = observation
        if scene is not None and not offered:
            self.judge.perceive(scene)
            found = self.judge.listing(scene, len(words)).candidates
            if not found:
                raise ObservationError("nothing true", "the rules find nothing true to say of the scene")
            return found
        found = tuple(candidate for candidate in offered if candidate.prior)
        if not found:
            raise ObservationError("no meaning", "the observation has no scene, and no candidate with a prior above 0")
        if scene is not None and len(found) > 1:
            (verdicts,) = self.judge.truth([(scene, [candidate.meaning for candidate in found])])
            found = tuple(compress(found, verdicts)) or found
        return found

    def hypotheses(self, candidates: Sequence[Candidate], ties: Ties = lambda _: frozenset()) -> list[Hypothesis]:
        """A candidate that repeats a subterm has two readings, with and without sharing, which halve its prior."""
        total = sum(candidate.prior for candidate in candidates)
        analysed = [(meaning, prior / total, self._analyse(meaning, ties(meaning))) for meaning, prior in candidates]
        return [Hypothesis(meaning, prior / len(found), each) for meaning, prior, found in analysed for each in found]

    def _analyse(self, meaning: Term, tied: frozenset[str] = frozenset()) -> list[Pieces]:
        key, inferred = (meaning, tied, self.signature.revision), len(self.signature.inferred)
        if key in self._analyses:
            return self._analyses[key]
        found = [self._pieces(meaning, each) for each in self.cuts(meaning, tied)]
        if len(self._analyses) == REMEMBERED:
            self._analyses.clear()
        if inferred == len(self.signature.inferred):  # New types could make a second analysis differ.
            self._analyses[key] = found
        return found

    def _pieces(self, meaning: Term, cut: Cut) -> Pieces:
        """The rules are told of the written entries that fit a meaning, unless those are primitives that they offer."""
        present = dict.fromkeys(["", *constants(meaning)] if self.written else ())
        entries = [each for name in present for each in self.written.get(name, ())]
        entries = [each for each in entries if present.keys() >= {*constants(each.meaning)}]
        if not any(arity(each.category) for each in entries):
            pieces = self._filled(meaning, cut)
            if all(self.options_for(each, pieces) for each in entries):
                return pieces
        layout = with_entries(cut.layout, iter(cut.names), entries, self.grammar.declared)
        return self._filled(meaning, cut._replace(layout=layout))

    def _filled(self, meaning: Term, cut: Cut) -> Pieces:
        graph, names = self.grammar.stitched(cut.layout), cut.names
        lexemes = [
            lexeme_of(self.canonical(meaning), each.type)
            if each.holophrase
            else self._lexeme(each.term, each.type, each.nodes, *map(names[each.part].__getitem__, each.nodes))
            for each in graph.pieces
        ]
        return Pieces(graph, lexemes)

    def options_for(self, entry: Entry, pieces: Pieces) -> list[tuple[Lexeme, Template]]:
        """What a written entry is in a meaning's graph."""
        meaning, graph = self.canonical(entry.meaning), pieces.graph
        options = zip(map(pieces.lexemes.__getitem__, graph.option_piece.tolist()), graph.templates, strict=True)
        return [
            (lexeme, each)
            for lexeme, each in dict.fromkeys(option for option in options if option[1].category == entry.category)
            if self.canonical(apply(each.fitting, lexeme.meaning)) == meaning
        ]

    def canonical(self, meaning: Term) -> Term:
        return canonical(meaning, self.grammar.declared.conjunctions)

    def _fill(self, term: Term, kind: Type, nodes: tuple[int, ...], *names: str) -> Lexeme:
        meaning = rename(term, dict(zip(map(str, nodes), names, strict=True)))
        ordered = self.grammar.declared.conjunctions.isdisjoint(names)  # The piece is canonical but for that.
        return lexeme_of(meaning if ordered else self.canonical(meaning), kind)
