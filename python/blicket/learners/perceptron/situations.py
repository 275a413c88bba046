"""Thinking remembered scenes over together, without syntax.

A meaning is taken as a bag of chunks: its logical constants, its referents, and each event description as a
whole. Each chunk gives off each word at its own Poisson rate. Expectation–maximisation, from several
starts, finds the rates under which the remembered utterances are likeliest, given their scenes.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from blicket.corpus.records import Candidate
from blicket.grammar.graph import Indices, Weights
from blicket.lexicon.entries import Words
from blicket.logic.terms import Apply, Lambda, Term

STARTS = 8
#: The iterations for each start, and then for the best of them.
TRIAL = 15
FINISH = 15
#: The prior that an utterance is about nothing in its scene.
NOISE = 0.05
#: Added to every count of a chunk with a word.
SMOOTHING = 0.01
#: How many uses a word of the starting lexicon counts for.
GIVEN = 5.0

#: The constants of a part of a meaning, from the top down.
Chunk = tuple[str, ...]


class Situation(NamedTuple):
    words: Words
    candidates: Sequence[Candidate]


class Verdict(NamedTuple):
    #: For each situation, the posterior of each candidate. What is missing from 1 is the chance of noise.
    posteriors: list[Weights]
    rate: Callable[[Chunk, str], float]


def chunks(term: Term, stands_alone: Callable[[str], bool]) -> list[Chunk]:
    """The first chunk is that of the term's head."""
    if isinstance(term, Lambda):
        return chunks(term.body, stands_alone)
    head, arguments = term if isinstance(term, Apply) else (term, ())
    own = [head] if isinstance(head, str) else []
    others: list[Chunk] = []
    for first, *rest in (chunks(argument, stands_alone) for argument in arguments):
        if own and first and not stands_alone(own[0]) and not stands_alone(first[0]):
            own += first
        else:
            rest.append(first)
        others += filter(None, rest)
    return [tuple(own), *others]


def think_over(
    situations: Sequence[Situation],
    chunked: Callable[[Term], Sequence[Chunk]],
    given: Sequence[tuple[str, Term]],
    generator: np.random.Generator,
) -> Verdict:
    """`given` pairs the words of a starting lexicon with their meanings."""
    data = _Data(situations, chunked)
    prior = np.full((len(data.chunks) + 1, len(data.words)), SMOOTHING)
    for word, meaning in given:
        for chunk in chunked(meaning):
            if word in data.words and chunk in data.chunks:
                prior[data.chunks[chunk], data.words[word]] += GIVEN

    def run(rates: Weights, iterations: int) -> tuple[float, Weights, Weights]:
        for _ in range(iterations):
            likelihood, posterior, rates = data.iterate(rates, prior)
        return likelihood, posterior, rates

    even = data.frequencies * (prior / SMOOTHING) ** 0.5
    starts = [even * generator.gamma(2.0, 0.5, prior.shape) if index else even for index in range(STARTS)]
    best = max((run(start / start.sum(axis=1, keepdims=True), TRIAL) for start in starts), key=lambda found: found[0])
    _, posterior, rates = run(best[2], FINISH)

    def rate(chunk: Chunk, word: str) -> float:
        return float(rates[data.chunks[chunk], data.words[word]])

    return Verdict([posterior[pairs] * shares for pairs, shares in data.candidates], rate)


class _Data:
    """The situations as arrays. A *pair* is a situation with a bag, and a *cell* is a bag with a word."""

    def __init__(self, situations: Sequence[Situation], chunked: Callable[[Term], Sequence[Chunk]]) -> None:
        self.words: dict[str, int] = {}
        self.chunks: dict[Chunk, int] = {}
        #: For each situation, the pair of each candidate and its share of that pair's prior.
        self.candidates: list[tuple[Indices, Weights]] = []
        bags: dict[Sequence[Chunk], int] = {}
        pairs: dict[tuple[int, int], int] = {}
        spoken = [[self.words.setdefault(word, len(self.words)) for word in words] for words, _ in situations]
        owners = [
            np.array(
                [
                    pairs.setdefault((index, bags.setdefault(chunked(each.meaning), len(bags))), len(pairs))
                    for each in found
                ]
            )
            for index, (_, found) in enumerate(situations)
        ]
        priors = [np.array([each.prior for each in found]) for _, found in situations]
        self.prior = np.bincount(np.concatenate(owners), np.concatenate(priors))
        self.candidates = [(own, prior / self.prior[own]) for own, prior in zip(owners, priors, strict=True)]
        self.situation, self.bag = np.array(list(pairs)).T

        members = [[self.chunks.setdefault(chunk, len(self.chunks)) for chunk in bag] for bag in bags]
        # Bags are padded to one width with a chunk that gives off nothing.
        width = max(map(len, members))
        self.members = np.array([bag + [len(self.chunks)] * (width - len(bag)) for bag in members])
        self.token_pair = np.repeat(np.arange(len(pairs)), np.array(list(map(len, spoken)))[self.situation])
        token_word = np.array([word for index in self.situation.tolist() for word in spoken[index]])
        cells, self.token_cell = np.unique(
            self.bag[self.token_pair] * len(self.words) + token_word, return_inverse=True
        )
        #: For each cell and each chunk of its bag, the place of their rate in the flattened table.
        self.links = self.members[cells // len(self.words)] * len(self.words) + (cells % len(self.words))[:, None]

        self.frequencies = np.bincount(np.concatenate(spoken)) / len(situations)
        self.noise = np.array([np.log(self.frequencies[words]).sum() for words in spoken]) - self.frequencies.sum()

    def iterate(self, rates: Weights, prior: Weights) -> tuple[float, Weights, Weights]:
        """The log-likelihood of the rates, the posterior of each pair under them, and better rates."""
        rates[-1] = 0
        parts = rates.ravel()[self.links]
        totals = parts.sum(axis=1)
        logs = np.bincount(self.token_pair, np.log(totals)[self.token_cell])
        logs -= rates.sum(axis=1)[self.members].sum(axis=1)[self.bag]
        odds = self.prior * np.exp(np.minimum(logs - self.noise[self.situation], 300))
        evidence = np.bincount(self.situation, odds) + NOISE
        posterior = odds / evidence[self.situation]

        heard = np.bincount(self.token_cell, posterior[self.token_pair]) / totals
        given_off = np.bincount(self.links.ravel(), (parts * heard[:, None]).ravel(), rates.size).reshape(rates.shape)
        meant = np.bincount(
            self.members.ravel(), np.bincount(self.bag, posterior).repeat(self.members.shape[1]), len(rates)
        )
        better = (given_off + prior) / (meant + np.maximum(prior.sum(axis=1), 1))[:, None]
        return float(np.log(evidence).sum()), posterior, better
