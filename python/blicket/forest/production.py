"""Producing: the utterances that a lexicon gives a meaning.

Phrases are built from entries by the table that parsing uses, fewest entries first. A phrase is kept only
while its meaning could still be part of the one to be said.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from heapq import nlargest
from math import exp, log

from blicket.forest.coordination import coordinated
from blicket.grammar.grammar import Grammar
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
#: For each phrase, the score of each sequence of entries that makes it.
Level = dict[Phrase, dict[tuple[int, ...], float]]

_BITS = 10


def produce(meaning: Term, lexicon: Lexicon, grammar: Grammar) -> list[tuple[Words, float]]:
    """Each utterance with its probability, best first."""
    target = _Target(meaning, grammar.declared.conjunctions)
    table, rules = grammar.table, grammar.declared.combinators
    entries: list[Entry] = []
    levels: list[Level] = [{}, defaultdict(dict)]
    for entry, score in lexicon.voices(target.names):
        used = target.cost(entry.meaning)
        if len(entry.words) <= grammar.declared.words_per_entry and target.admits(used, entry.meaning):
            phrase = (table.lexical(entry.category), canonical(entry.meaning, target.conjunctions), used)
            levels[1][phrase][len(entries),] = score
            entries.append(entry)
    frames = {frame for category, _, _ in levels[1] for frame in table.frames[category]}

    def add(level: Level, rule: str, result: int, used: int, *parts: tuple[Phrase, Level]) -> None:
        value = call(evaluate(rules[rule].meaning), *[evaluate(phrase[1]) for phrase, _ in parts])
        value = coordinated(value, table.categories[result], entries, grammar.declared.connectives)
        made = canonical(reify(value), target.conjunctions)
        if target.admits(used, made):
            wordings = level[result, made, used]
            for leaves, score in _joined([source[phrase] for phrase, source in parts], log(rules[rule].weight)):
                wordings[leaves] = max(score, wordings.get(leaves, score))

    for size in range(1, target.most_entries + 1):
        if size > 1:
            levels.append(defaultdict(dict))
        for lefts, rights in ((levels[part], levels[size - part]) for part in range(1, size)):
            by_category = defaultdict(list)
            for right in rights:
                by_category[right[0]].append(right)
            for left in lefts:
                steps = table.steps[left[0]]
                for right in (each for category, group in by_category.items() if category in steps for each in group):
                    for rule, result in steps[right[0]] if target.affords(left[2] + right[2]) else ():
                        add(levels[size], rule, result, left[2] + right[2], (left, lefts), (right, rights))
        levels[size] = level = _pruned(levels[size], lexicon.noisy)
        table.study([*frames, *(category for category, _, _ in level)])
        for phrase in list(level):
            for rule, result in table.raised(phrase[0], frames):
                add(level, rule, result, phrase[2], (phrase, level))
        table.study(category for category, _, _ in level)

    scores = [
        (tuple(word for leaf in leaves for word in entries[leaf].words), score + max(roots))
        for level in levels
        for (category, made, _), wordings in level.items()
        if made == target.meaning
        and (roots := [each for root, each in lexicon.roots().items() if subsumes(root, table.categories[category])])
        for leaves, score in wordings.items()
    ]
    best = max((score for _, score in scores), default=0.0)
    weights: dict[Words, float] = defaultdict(float)
    for words, score in scores:
        weights[words] += exp(score - best)
    total = sum(weights.values())
    return sorted(
        ((words, weight / total) for words, weight in weights.items()),
        key=lambda each: (-round(each[1], 12), each[0]),
    )


def _joined(parts: list[dict[tuple[int, ...], float]], score: float) -> Iterator[tuple[tuple[int, ...], float]]:
    """The concatenations that could be among the best. Each part is in order, best first."""
    for rank, (first, first_score) in enumerate(parts[0].items(), 1):
        seconds = list(parts[1].items())[: WORDINGS // rank] if parts[1:] else [((), 0.0)]
        yield from ((first + second, score + first_score + second_score) for second, second_score in seconds)


def _pruned(level: Level, noisy: bool) -> Level:
    """Phrases compete only with those that have used the same constants."""
    rivals: dict[int, list[Phrase]] = defaultdict(list)
    for phrase in level:
        rivals[phrase[2]].append(phrase)
    kept: Level = defaultdict(dict)
    for phrases in rivals.values():
        for phrase in nlargest(RIVALS, phrases, key=lambda each: max(level[each].values())) if noisy else phrases:
            kept[phrase] = dict(nlargest(WORDINGS, level[phrase].items(), key=lambda item: item[1]))
    return kept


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
