"""Which words and frames each lemma was heard with, and so which others it may have."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache, cached_property
from itertools import chain

from blicket.learners.counts.assumptions import NOISE, OPENNESS, TELLING
from blicket.learners.counts.bearing import LIKELY
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.estimates import Estimates, smoothed
from blicket.learners.counts.frames import filled, framed
from blicket.learners.counts.morphology import Affixes, Morphology
from blicket.learners.counts.tallies import is_once
from blicket.lexicon.entries import Lexeme, Words
from blicket.logic.names import lemma_in

#: The most frames that are lent to a word.
FRAMES = 8


class Alternations:
    """The frames that go together in one owner: in a word, or in a lemma."""

    def __init__(self) -> None:
        self._frames: dict[Hashable, dict[Lexeme, float]] = defaultdict(dict)
        self._owners: dict[Lexeme, dict[Hashable, None]] = defaultdict(dict)
        self.others = cache(self._others)

    def add(self, owner: Hashable, frame: Lexeme, count: float) -> None:
        self._frames[owner][frame], self._owners[frame][owner] = count, None

    def _others(self, frame: Lexeme) -> list[tuple[Lexeme, float]]:
        """The other frames of a frame's owners, the commonest first, each with the share of owners that have it.

        An owner that was heard just once had no chance to show another.
        """
        heard = [own for each in self._owners.get(frame, ()) if not is_once(sum((own := self._frames[each]).values()))]
        counts = Counter(each for own in heard for each in own if each is not frame)
        return [(each, count / len(heard)) for each, count in counts.most_common() if count > 1]


class Paradigms:
    """A view of the counts as they stand."""

    def __init__(self, estimates: Estimates) -> None:
        self.estimates, tallies = estimates, estimates.tallies
        #: For each lemma, the count of each word in each frame.
        self.forms: dict[str, dict[tuple[str, Lexeme], float]] = defaultdict(dict)
        self.in_words, self.in_lemmas = Alternations(), Alternations()
        rare = [(word,) for word, count in tallies.words.items() if count < TELLING]
        unsure = ((words, lexeme) for words in rare for lexeme in tallies.entries.get(words, ()))
        for words, lexeme in chain(tallies.ages, unsure):
            count = sum(tallies.entries.get(words, {}).get(lexeme, {}).values()) if len(words) == 1 else 0
            if count > TELLING * NOISE * tallies.words[words[0]] and (found := self.split(lexeme)):
                lemma, frame = found
                self.forms[lemma][words[0], frame] = count
                if count > LIKELY:
                    self.in_words.add((words, lemma), frame, count)
                    self.in_lemmas.add(lemma, frame, count)

    def head(self, lexeme: Lexeme) -> str:
        """Its rarest constant."""
        names = [each for each in lexeme.constants if each not in self.estimates.grammar.conjunctions]
        return min(names, key=lambda name: self.estimates.tallies.constants.get(name, 0.0), default="")

    def split(self, lexeme: Lexeme) -> tuple[str, Lexeme] | None:
        return framed(lexeme, head, self.estimates.signature.lemmas) if (head := self.head(lexeme)) else None

    def stand_in(self, name: str) -> str:
        """A constant that was never heard goes with the words that the commonest one with its lemma does."""
        if self.estimates.tallies.constants.get(name):
            return name
        own = self.forms.get(lemma := lemma_in(name, self.estimates.signature.lemmas)[0])
        return self.head(filled(max(own, key=own.__getitem__)[1], lemma)) if own else name

    def lent(self, words: Words) -> Iterator[tuple[Lexeme, float]]:
        """P(μ)·P(φ|μ) for the lemma of a word's main sense, in frames that the word was not heard in.

        The next use of a word is a new one with the chance 1 / (n + 1).
        """
        estimates, tallies = self.estimates, self.estimates.tallies
        counts = {lexeme: sum(uses.values()) for lexeme, uses in tallies.entries.get(words, {}).items()}
        if len(words) > 1 or not counts or not (found := self.split(main := max(counts, key=counts.__getitem__))):
            return
        weight = estimates.meaning(main) * estimates.wording(main, tallies.entries[words][main])
        for frame, chance in self.in_words.others(found[1])[:FRAMES]:
            if (lexeme := filled(frame, found[0])) not in counts:
                yield lexeme, weight * chance / (counts[main] + 1)

    @cached_property
    def families(self) -> dict[str, dict[str, float]]:
        """For each lemma its words, each with the share of its uses in which it had that lemma."""
        found: dict[str, dict[str, float]] = {}
        for lemma, own in self.forms.items():
            found[lemma] = words = dict.fromkeys(sorted(word for word, _ in own), 0.0)
            for (word, _), count in own.items():
                words[word] += count / self.estimates.tallies.words[word]
        return found

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology([word for word in each if each[word] > OPENNESS] for each in self.families.values())

    def stem_of(self, forms: Iterable[tuple[str, Lexeme]]) -> str:
        """The stem that some words, each in its frame, most likely share."""
        votes = shares(
            shares(
                [
                    {
                        stem: own * self.suits(affixes, frame)
                        for stem, (affixes, own) in self.morphology.cuts(word).items()
                    }
                ]
            )
            for word, frame in forms
        )
        return max(votes, key=votes.__getitem__)

    def suits(self, affixes: Affixes, frame: Lexeme) -> float:
        """P(affixes | frame) / P(affixes)"""
        own, everywhere, ratio = self._affixed[frame], self._affixed[None], 1.0
        for key in enumerate(affixes) if own else ():
            if usual := everywhere[key] / everywhere[None]:
                ratio *= smoothed(own[key], own[None], usual, TELLING + NOISE * own[None]) / usual
        return ratio

    @cached_property
    def _affixed(self) -> dict[Lexeme | None, Counter[tuple[int, str] | None]]:
        """In each frame, how many forms have each affix of each kind. None stands for any."""
        found: dict[Lexeme | None, Counter[tuple[int, str] | None]] = defaultdict(Counter)
        for word, frame in (each for own in self.forms.values() for each in own):
            for each in (frame, None) if word in self.morphology.related else ():
                found[each].update([None, *enumerate(self.morphology.related[word][1])])
        return found
