"""A bounded memory of scenes, from which a failing lexicon is learned again."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blicket.corpus.records import Candidate, Scene
from blicket.learners.hypotheses import Interpreter
from blicket.learners.perceptron.induction import Claims
from blicket.learners.perceptron.situations import Chunk, Situation, Verdict, chunks, think_over
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry, Words
from blicket.logic.terms import Term
from blicket.logic.types import ENTITY

#: Rehearsal waits for so many observations, and then until so many times as many have been heard.
FIRST = 10
GROWTH = 1.35
#: With a starting lexicon it waits longer, since induction alone is likely to do.
AIDED = 30
#: It happens only if, of late, the lexicon has failed on this share of observations.
FAILING = 0.15
#: A lexicon that had no start is rehearsed anyway after this much growth: it can be wrong and never fail.
OVERDUE = 2.5
#: How much of the failure rate each observation makes up.
RECENCY = 0.1
#: The most candidates that are considered for each scene.
CONSIDERED = 300
#: A candidate is rehearsed if its posterior is at least this share of the best one's.
CREDIBLE = 0.1


class Lesson(NamedTuple):
    """A remembered utterance, with what it now seems to have meant."""

    words: Words
    candidates: list[Candidate]
    claims: Claims


class Memory:
    def __init__(self, interpreter: Interpreter, settings: Settings) -> None:
        self.interpreter, self.settings = interpreter, settings
        self.episodes: list[tuple[Words, Scene]] = []
        self.heard = 0
        self.failure_rate = 0.0
        self.rehearsed = 0

    def remember(self, words: Words, scene: Scene, failed: bool, unaided: bool) -> bool:
        """Keep an observation, and say whether it is time to rehearse."""
        self.heard += 1
        self.failure_rate += RECENCY * (failed - self.failure_rate)
        self.episodes.append((words, scene))
        if self.heard % self.settings.memory == 0:
            self._forget()
        if unaided and self.heard >= max(FIRST, self.rehearsed * OVERDUE):
            return True
        return (
            failed
            and self.heard >= max(int(self.rehearsed * GROWTH), FIRST if unaided else AIDED)
            and self.failure_rate >= FAILING
        )

    def lessons(self, given: list[Entry]) -> Iterator[Lesson]:
        """The remembered observations that seem to be about their scenes, the clearest first."""
        self.rehearsed = self.heard
        listings = self.interpreter.judge.listings([(scene, len(words)) for words, scene in self.episodes])
        situations = [
            Situation(words, listing.candidates[:CONSIDERED])
            for (words, _), listing in zip(self.episodes, listings, strict=True)
        ]
        chunked = lru_cache(maxsize=None)(self._chunks)
        hints = [(word, entry.meaning) for entry in given for word in entry.words]
        generator = np.random.default_rng([abs(self.settings.seed), self.heard])
        verdict = think_over(situations, chunked, hints, generator)
        for index in np.argsort([-each.max() for each in verdict.posteriors], kind="stable").tolist():
            (words, candidates), posterior = situations[index], verdict.posteriors[index]
            if posterior.sum() > 0.5:
                credible = np.flatnonzero(posterior >= CREDIBLE * posterior.max()).tolist()
                found = [Candidate(candidates[each].meaning, float(posterior[each])) for each in credible]
                yield Lesson(words, sorted(found, key=lambda each: -each.prior), self._claims(words, verdict))

    def _claims(self, words: Words, verdict: Verdict) -> Claims:
        def claims(meaning: Term, word: str) -> dict[str, float]:
            found: dict[str, float] = {}
            for chunk in self._chunks(meaning):
                share = verdict.rate(chunk, word) / max(verdict.rate(chunk, each) for each in words)
                found.update({name: max(share, found.get(name, 0.0)) for name in chunk})
            return found

        return claims

    def _chunks(self, meaning: Term) -> tuple[Chunk, ...]:
        grammar, signature = self.interpreter.grammar.declared, self.interpreter.signature

        def stands_alone(name: str) -> bool:
            kind = signature.declared.get(name) or signature.perceived.get(name, ENTITY)
            return name in grammar.connectives or name in grammar.types or kind == ENTITY

        return tuple(sorted(filter(None, chunks(meaning, stands_alone))))

    def _forget(self) -> None:
        """An observation stays while it is among the latest few of one of its words."""
        uses, kept = Counter[str](), []
        for words, scene in reversed(self.episodes):
            if any(uses[word] < self.settings.memory for word in words):
                kept.append((words, scene))
            uses.update(set(words))
        self.episodes = kept[::-1]
