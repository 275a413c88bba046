"""Producing: the utterances that a lexicon gives a meaning.

Phrases are built from entries by the table that parsing uses, fewest entries first. A phrase is kept only
while its meaning could still be part of the one to be said.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from heapq import nlargest
from itertools import product
from math import exp, inf
from operator import itemgetter
from typing import NamedTuple

from blicket.grammar.grammar import Grammar
from blicket.inference.chart import rule_values
from blicket.inference.coordination import coordinated
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Lexicon
from blicket.logic.terms import Apply, Lambda, Term, call, canonical, constants, evaluate, reify
from blicket.logic.unification import subsumes

#: The most wordings kept for one phrase, and the most phrases that a learned lexicon keeps for the same constants.
WORDINGS = 50
RIVALS = 12
#: The most entries without a constant in one utterance, besides one for each conjunction.
EMPTY_ENTRIES = 3

#: A category, a meaning, and how much of each constant the entries have used.
Phrase = tuple[int, Term, int]
#: The score of each sequence of entries that makes a phrase.
Wordings = dict[tuple[int, ...], float]
Level = dict[Phrase, Wordings]

_BITS = 10


class Produced(NamedTuple):
    #: Each utterance with its probability, best first.
    utterances: tuple[tuple[Words, float], ...]
    #: Whether no bound on wordings or rivals left an utterance out.
    complete: bool


def produce(meaning: Term, lexicon: Lexicon, grammar: Grammar) -> Produced:
    return _Producer(meaning, lexicon, grammar).run()


class _Producer:
    def __init__(self, meaning: Term, lexicon: Lexicon, grammar: Grammar) -> None:
        self.lexicon, self.grammar, self.table = lexicon, grammar, grammar.table
        self.target = _Target(meaning, grammar.declared.conjunctions)
        self.entries: list[Entry] = []
        self.complete = True

    def run(self) -> Produced:
        """Level n holds the phrases of n entries."""
        first = self._single_entries()
        frames = {frame for category, _, _ in first for frame in self.table.frames[category]}
        levels = [self._finished(first, frames)]
        while len(levels) < self.target.most_entries:
            level: Level = defaultdict(dict)
            for lefts, rights in zip(levels, reversed(levels), strict=True):
                self._combine(lefts, rights, level)
            levels.append(self._finished(level, frames))
        return Produced(self._utterances(levels), self.complete)

    def _single_entries(self) -> Level:
        level: Level = defaultdict(dict)
        for entry, score in self.lexicon.voices(self.target.names):
            used = self.target.cost(entry.meaning)
            if len(entry.words) <= self.grammar.declared.words_per_entry and self.target.admits(used, entry.meaning):
                meaning = canonical(entry.meaning, self.target.conjunctions)
                level[self.table.lexical(entry.category), meaning, used][len(self.entries),] = score
                self.entries.append(entry)
        return level

    def _combine(self, lefts: Level, rights: Level, level: Level) -> None:
        for left, right in product(lefts, rights):
            used = left[2] + right[2]
            for rule, result in self.table.steps[left[0]].get(right[0], ()) if self.target.affords(used) else ():
                self._add(level, rule, result, used, [(left, lefts[left]), (right, rights[right])])

    def _finished(self, level: Level, frames: set[int]) -> Level:
        """The best of a level, with what they can be lifted to."""
        level = self._pruned(level)
        self.table.study([*frames, *(category for category, _, _ in level)])
        for phrase, wordings in list(level.items()):
            for rule, result in self.table.raised(phrase[0], frames):
                self._add(level, rule, result, phrase[2], [(phrase, wordings)])
        self.table.study(category for category, _, _ in level)
        return level

    def _add(self, level: Level, rule: str, result: int, used: int, parts: list[tuple[Phrase, Wordings]]) -> None:
        function, cost = rule_values(self.grammar)[rule]
        value = call(function, *[evaluate(phrase[1]) for phrase, _ in parts])
        value = coordinated(value, self.table.categories[result], self.entries, self.grammar.declared.connectives)
        meaning = canonical(reify(value), self.target.conjunctions)
        if self.target.admits(used, meaning):
            wordings = level[result, meaning, used]
            for leaves, score in self._joined(*[each for _, each in parts]):
                wordings[leaves] = max(score + cost, wordings.get(leaves, -inf))

    def _joined(self, firsts: Wordings, seconds: Wordings | None = None) -> Iterator[tuple[tuple[int, ...], float]]:
        """The concatenations that could be among the best. Each part is in order, best first."""
        endings = list((seconds or {(): 0.0}).items())
        self.complete &= len(firsts) * len(endings) <= WORDINGS
        for rank, (first, score) in enumerate(firsts.items(), 1):
            yield from ((first + second, score + more) for second, more in endings[: WORDINGS // rank])

    def _pruned(self, level: Level) -> Level:
        """Phrases compete only with those that have used the same constants."""
        rivals: dict[int, list[Phrase]] = defaultdict(list)
        for phrase in level:
            rivals[phrase[2]].append(phrase)
        kept: Level = defaultdict(dict)
        for phrases in rivals.values():
            best = (
                nlargest(RIVALS, phrases, key=lambda each: max(level[each].values())) if self.lexicon.noisy else phrases
            )
            kept.update({each: dict(nlargest(WORDINGS, level[each].items(), key=itemgetter(1))) for each in best})
        self.complete &= sum(map(len, kept.values())) == sum(map(len, level.values()))
        return kept

    def _utterances(self, levels: list[Level]) -> tuple[tuple[Words, float], ...]:
        scores = []
        for (category, meaning, _), wordings in (item for level in levels for item in level.items()):
            roots = self.lexicon.roots().items() if meaning == self.target.meaning else ()
            if fitting := [score for root, score in roots if subsumes(root, self.table.categories[category])]:
                scores += [(leaves, score + max(fitting)) for leaves, score in wordings.items()]
        best = max((score for _, score in scores), default=0.0)
        weights: dict[Words, float] = defaultdict(float)
        for leaves, score in scores:
            weights[tuple(word for leaf in leaves for word in self.entries[leaf].words)] += exp(score - best)
        total = sum(weights.values())
        shares = [(words, weight / total) for words, weight in weights.items()]
        return tuple(sorted(shares, key=lambda each: (-round(each[1], 12), each[0])))


class _Target:
    """The meaning to be said, and two quick tests that a phrase could be part of it."""

    def __init__(self, meaning: Term, conjunctions: Set[str]) -> None:
        self.conjunctions = conjunctions
        self.meaning = canonical(meaning, conjunctions)
        self._parts = list(_subterms(self.meaning))
        self.names = set(constants(self.meaning))
        supply = Counter(name for name in constants(self.meaning) if name not in conjunctions)
        joins = sum(
            len(part.arguments) - 1 for part in self._parts if isinstance(part, Apply) and part.head in conjunctions
        )
        supply[""] = EMPTY_ENTRIES + joins
        self.most_entries = supply.total()
        # The counts of all constants are packed into one integer, each under a guard bit that an excess clears.
        self._units = {name: 1 << _BITS * place for place, name in enumerate(supply)}
        self._guards = sum(self._units.values()) << _BITS - 1
        self._supply = self._guards + sum(self._units[name] * count for name, count in supply.items())

    def cost(self, meaning: Term) -> int:
        return sum(self._units[name] for name in constants(meaning) if name not in self.conjunctions) or self._units[""]

    def affords(self, used: int) -> bool:
        return (self._supply - used) & self._guards == self._guards

    def admits(self, used: int, meaning: Term) -> bool:
        return self.affords(used) and self._occurs(meaning)

    def _occurs(self, pattern: Term) -> bool:
        return any(self._matches(pattern, part) for part in self._parts)

    def _matches(self, pattern: Term, part: Term) -> bool:
        """A variable matches anything. This may accept too much, and never refuses what could fit."""
        if isinstance(pattern, Lambda):
            return self._occurs(pattern.body)
        head, arguments = pattern if isinstance(pattern, Apply) else (pattern, ())
        if isinstance(head, int):
            return all(map(self._occurs, arguments))
        while isinstance(part, Lambda):
            part = part.body
        other, others = part if isinstance(part, Apply) else (part, ())
        if head in self.conjunctions:
            return head == other and all(any(self._matches(one, each) for each in others) for one in arguments)
        return head == other and all(map(self._matches, arguments, others))


def _subterms(term: Term) -> Iterator[Term]:
    yield term
    for part in term.arguments if isinstance(term, Apply) else term if isinstance(term, Lambda) else ():
        yield from _subterms(part)
