"""From a candidate meaning to its learning graph, with the meaning's own constants in each piece."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from blicket.corpus.records import Candidate, Observation
from blicket.errors import ObservationError
from blicket.grammar.grammar import Grammar
from blicket.grammar.graph import Graph, Piece
from blicket.grammar.shapes import Instance, instances
from blicket.grammar.signature import Signature
from blicket.lexicon.entries import Lexeme, lexeme_of
from blicket.logic.terms import Term, canonical, rename
from blicket.scenes.judging import Judge


class Hypothesis(NamedTuple):
    meaning: Term
    #: P(I|S) before the words are considered. The hypotheses of an observation sum to 1.
    prior: float
    graph: Graph
    #: What each piece of the graph is, in this meaning.
    lexemes: list[Lexeme]


class Interpreter:
    def __init__(self, grammar: Grammar, signature: Signature) -> None:
        self.grammar = grammar
        self.signature = signature
        self.judge = Judge(grammar, signature)
        self._lexeme = lru_cache(maxsize=1 << 16)(self._fill)

    def instances(self, meaning: Term) -> list[Instance]:
        return instances(meaning, self.signature, self.grammar.declared, self.grammar.rules.quoted)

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

    def hypotheses(self, candidates: Sequence[Candidate]) -> list[Hypothesis]:
        """A candidate that repeats a subterm has two readings, with and without sharing, which halve its prior."""
        total = sum(candidate.prior for candidate in candidates)
        found = []
        for meaning, prior in candidates:
            readings = self.instances(meaning)
            for shape, names in readings:
                graph = self.grammar.graph(shape)
                lexemes = [self._lexeme(piece, *[names[node] for node in piece.nodes]) for piece in graph.pieces]
                found.append(Hypothesis(meaning, prior / total / len(readings), graph, lexemes))
        return found

    def canonical(self, meaning: Term) -> Term:
        return canonical(meaning, self.grammar.declared.conjunctions)

    def _fill(self, piece: Piece, *names: str) -> Lexeme:
        meaning = rename(piece.term, dict(zip(map(str, piece.nodes), names, strict=True)))
        ordered = self.grammar.declared.conjunctions.isdisjoint(names)  # The piece is canonical but for that.
        return lexeme_of(meaning if ordered else self.canonical(meaning), piece.type)
