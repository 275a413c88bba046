"""What words of one kind have in common, and so what a word may be that it was never heard to be.

A lexeme is a *head* constant, its rarest, in a *frame*: `the(plural(dog))` is `dog` in `the(plural(?))`. A word
is the head's stem, with the affixes of the frame. A head may be in the frames of its like, and a stem may take their
affixes. A word that has no known stem has a new head.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from heapq import nlargest
from itertools import chain
from math import inf, log

from blicket.learners.counts.assumptions import NOISE, OPENNESS, TELLING
from blicket.learners.counts.bearing import LIKELY
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.estimates import Estimates, smoothed
from blicket.learners.counts.morphology import Affixes, Morphology
from blicket.learners.counts.tallies import Tallies
from blicket.lexicon.entries import Lexeme, Words, lexeme_of
from blicket.logic.terms import rename

#: The most meanings that are guessed for a word, and the most frames that are lent to it.
GUESSES, FRAMES = 12, 4
#: Stands for the head in a frame. With a word after it, it is a constant that was never met.
HEAD = "?"


def _is_once(count: float) -> bool:
    return count > 0 and round(count) <= 1


def is_open(tallies: Tallies) -> bool:
    """Whether new words keep coming: many were heard just once, and they are a fair share of all that was heard."""
    once = sum(_is_once(count - tallies.alone.get(word, 0.0)) for word, count in tallies.words.items())
    return once >= max(1 / NOISE, NOISE**2 * tallies.all_words)


@lru_cache(maxsize=1 << 15)
def renamed(lexeme: Lexeme, old: str, new: str) -> Lexeme:
    return lexeme_of(rename(lexeme.meaning, {old: new}), lexeme.type)


class Paradigms:
    """A view of the counts as they stand."""

    def __init__(self, estimates: Estimates) -> None:
        self._estimates, self._tallies = estimates, estimates.tallies
        tallies = estimates.tallies
        #: For each head, the count of each word in each frame; and for each frame, its heads.
        self.forms: dict[str, dict[tuple[str, Lexeme], float]] = defaultdict(dict)
        self._heads: dict[Lexeme, dict[str, None]] = defaultdict(dict)
        rare = [(word,) for word, count in tallies.words.items() if count < TELLING]
        unsure = ((words, lexeme) for words in rare for lexeme in tallies.entries.get(words, ()))
        for words, lexeme in chain(tallies.ages, unsure):
            if len(words) == 1 and (head := self.head(lexeme)):
                count = sum(tallies.entries.get(words, {}).get(lexeme, {}).values())
                if count > TELLING * NOISE * tallies.words[words[0]]:
                    frame = renamed(lexeme, head, HEAD)
                    self.forms[head][words[0], frame] = count
                    self._heads[frame].update({head: None} if count > LIKELY else {})
        self._alike = cache(self._frames_with)

    def head(self, lexeme: Lexeme) -> str:
        names = [each for each in lexeme.constants if each not in self._estimates.grammar.conjunctions]
        return min(names, key=self._tallies.constants.__getitem__, default="")

    @cached_property
    def families(self) -> dict[str, dict[str, float]]:
        """For each head its words, each with the share of its uses in which it had that head."""
        found: dict[str, dict[str, float]] = {}
        for head, own in self.forms.items():
            found[head] = words = dict.fromkeys(sorted(word for word, _ in own), 0.0)
            for (word, _), count in own.items():
                words[word] += count / self._tallies.words[word]
        return found

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology([word for word in each if each[word] > OPENNESS] for each in self.families.values())

    def stem_of(self, head: str, senses: Iterable[tuple[Words, Lexeme]]) -> str:
        """The stem that some words for a head most likely share."""
        votes: dict[str, float] = defaultdict(float)
        for (word,), lexeme in senses:
            frame, cuts = renamed(lexeme, head, HEAD), self.morphology.cuts(word).items()
            for stem, chance in shares(
                [{stem: own * self._suits(affixes, frame) for stem, (affixes, own) in cuts}]
            ).items():
                votes[stem] += chance
        return max(votes, key=votes.__getitem__)

    def has_kin(self, word: str) -> bool:
        """Whether it is likelier to be a known stem with usual affixes than to have a new stem."""
        return sum(odds for own, odds in self._kin(word).values() if self.morphology.are_usual(own)) > len(self.forms)

    def lent(self, words: Words) -> Iterator[tuple[Lexeme, float]]:
        """P(μ)·P(φ|μ) for the head of a word's main sense, in frames that the word was not heard in."""
        senses, estimates = self._tallies.entries.get(words, {}), self._estimates
        counts = {lexeme: sum(uses.values()) for lexeme, uses in senses.items()}
        if len(words) > 1 or not counts or not (head := self.head(main := max(counts, key=counts.__getitem__))):
            return
        share = counts[main] / self._tallies.constants[head]
        for frame, chance in self._alike(renamed(main, head, HEAD)):
            if (lexeme := renamed(frame, HEAD, head)) not in senses:
                wording = estimates.words_given_meaning(0, self._tallies.lexemes.get(lexeme, 0.0), share)
                yield lexeme, estimates.meaning(lexeme) * wording * chance

    def _frames_with(self, frame: Lexeme) -> list[tuple[Lexeme, float]]:
        """The other frames that the heads of a frame have most often, each with their share."""
        heads = self._heads.get(frame, {})
        counts = Counter(
            each
            for head in heads
            for each in dict.fromkeys(own for (_, own), n in self.forms[head].items() if n > LIKELY)
        )
        others = [(each, count) for each, count in counts.items() if each is not frame and count >= TELLING]
        return [(each, count / len(heads)) for each, count in nlargest(FRAMES, others, key=lambda item: item[1])]

    @cached_property
    def _once(self) -> dict[Lexeme, float]:
        """The senses of the words that were heard once. Where the head was new too, it is the frame."""
        found: dict[Lexeme, float] = defaultdict(float)
        for word in filter(lambda word: _is_once(self._tallies.words[word]), self._tallies.words):
            for lexeme, uses in self._tallies.entries.get((word,), {}).items():
                if head := self.head(lexeme):
                    new = _is_once(self._tallies.constants[head])
                    found[renamed(lexeme, head, HEAD) if new else lexeme] += sum(uses.values())
        return found

    def silence(self) -> float:
        """The score of a new word as meaning nothing, or as a mere part of a phrase."""
        count = sum(filter(_is_once, self._tallies.words.values())) - sum(self._once.values())
        return log(count / self._tallies.all_words) if count > 0 else -inf

    def meanings(self, word: str) -> list[tuple[Lexeme, float]]:
        """P(μ)·P(word|μ) for the likeliest meanings of a new word, relative to the chance of its spelling."""
        counts, cuts = defaultdict(float, self._once), self.morphology.cuts(word)
        familiar = (sum(count for each, count in counts.items() if HEAD not in each.constants) + 1) / len(
            self.forms or "1"
        )
        for frame in [each for each in counts if HEAD in each.constants]:
            counts[frame] *= sum(chance * self._suits(affixes, frame) for affixes, chance in cuts.values())
        for head, (affixes, odds) in self._kin(word).items():
            total = sum(self.forms[head].values())
            frames: dict[Lexeme, float] = defaultdict(float)
            for (_, frame), count in self.forms[head].items():
                frames[frame] += count / (total + 1)
                for other, chance in self._alike(frame):
                    frames[other] += count / total * chance / (total + 1)
            for frame, chance in frames.items():
                counts[renamed(frame, HEAD, head)] += familiar * odds * chance * self._suits(affixes, frame)
        return [
            (renamed(each, HEAD, HEAD + word), count / (self._tallies.results[each.result] + 1))
            for each, count in nlargest(GUESSES, counts.items(), key=lambda item: item[1])
            if count
        ]

    def _kin(self, word: str) -> dict[str, tuple[Affixes, float]]:
        """For each head whose stem a word may have: the word's affixes, and P(word | head) / P(word)."""
        morphology, found = self.morphology, dict[str, tuple[Affixes, float]]()
        for stem, (affixes, chance) in sorted(morphology.cuts(word).items(), key=lambda item: item[1][1]):
            for head in [head for head, letters in self._roots.items() if stem in letters]:
                family = {each: share for each, share in self.families[head].items() if each != word}
                shared = sum(morphology.cuts(each).get(stem, (affixes, 0.0))[1] * family[each] for each in family)
                if shared:
                    odds = chance * shared / max(sum(family.values()), 1) / morphology.spelling(stem)
                    found[head] = affixes, found.get(head, (affixes, 0.0))[1] + odds
        return found

    @cached_property
    def _roots(self) -> dict[str, str]:
        return {head: self.morphology.root(" ".join(words)) for head, words in self.families.items()}

    @cached_property
    def _affixed(self) -> Counter[tuple[Lexeme | None, int, str | None]]:
        """How many forms have each affix, in each frame. None stands for any."""
        found = Counter[tuple[Lexeme | None, int, str | None]]()
        for word, frame in (each for own in self.forms.values() for each in own):
            for kind, affix in enumerate(self.morphology.related[word][1]) if word in self.morphology.related else ():
                found.update((each, kind, own) for each in (frame, None) for own in (affix, None))
        return found

    def _suits(self, affixes: Affixes, frame: Lexeme) -> float:
        """P(affixes | frame) / P(affixes)"""
        counts, ratio = self._affixed, 1.0
        for kind, affix in enumerate(affixes):
            if usual := counts[None, kind, affix] / (counts[None, kind, None] or 1):
                total = counts[frame, kind, None]
                ratio *= smoothed(counts[frame, kind, affix], total, usual, TELLING + OPENNESS * total) / usual
        return ratio
