"""What a word that was never heard may be: a form of a known stem, or else like the words that were heard once."""

from collections import defaultdict
from functools import cache, cached_property
from heapq import nlargest
from math import inf, log

from blicket.learners.counts.frames import filled, is_frame, with_new
from blicket.learners.counts.morphology import Affixes
from blicket.learners.counts.paradigms import Paradigms
from blicket.learners.counts.tallies import is_once
from blicket.lexicon.entries import Lexeme

#: The most meanings that are guessed for a word, and the most lemmas that it is taken to be a form of.
GUESSES, KIN = 12, 5


class Guesser:
    def __init__(self, paradigms: Paradigms) -> None:
        self._paradigms, self._tallies = paradigms, paradigms.estimates.tallies
        self._kin = cache(self._find_kin)

    def has_kin(self, word: str) -> bool:
        """Whether it is likelier to be a known stem with usual affixes than to have a new stem."""
        usual = self._paradigms.morphology.are_usual
        return sum(odds for own, odds in self._kin(word).values() if usual(own)) > len(self._paradigms.forms)

    def silence(self) -> float:
        """The score of a new word as meaning nothing, or as a mere part of a phrase."""
        count = sum(filter(is_once, self._tallies.words.values())) - sum(self._once.values())
        return log(count / self._tallies.all_words) if count > 0 else -inf

    def meanings(self, word: str) -> list[tuple[Lexeme, float]]:
        """P(μ)·P(word|μ) for the likeliest meanings of a word, relative to the chance of its spelling."""
        paradigms, counts = self._paradigms, defaultdict(float, self._once)
        familiar = (sum(count for each, count in counts.items() if not is_frame(each)) + 1) / (
            len(paradigms.forms) or 1
        )
        cuts = paradigms.morphology.cuts(word).values()
        for frame in filter(is_frame, nlargest(2 * GUESSES, counts, key=counts.__getitem__)):
            counts[frame] *= sum(chance * paradigms.suits(affixes, frame) for affixes, chance in cuts)
        for lemma, (affixes, odds) in self._kin(word).items():
            for frame, chance in self._frames(lemma).items():
                counts[filled(frame, lemma)] += familiar * odds * chance * paradigms.suits(affixes, frame)
        return [
            (with_new(each, word), count / (self._tallies.results[each.result] + 1))
            for each, count in nlargest(GUESSES, counts.items(), key=lambda item: item[1])
            if count
        ]

    def _frames(self, lemma: str) -> dict[Lexeme, float]:
        """The chance of each frame for a new form of a lemma: one that it had, or one that goes with those."""
        forms, found = self._paradigms.forms[lemma], defaultdict[Lexeme, float](float)
        total = sum(forms.values())
        for (_, frame), count in forms.items():
            found[frame] += count / total / 2
            for other, chance in self._paradigms.in_lemmas.others(frame):
                found[other] += count / total * chance
        return found

    def _find_kin(self, word: str) -> dict[str, tuple[Affixes, float]]:
        """For the lemmas whose stem a word may have: the word's affixes, and P(word | lemma) / P(word)."""
        morphology, found = self._paradigms.morphology, dict[str, tuple[Affixes, float]]()
        for stem, (affixes, chance) in sorted(morphology.cuts(word).items(), key=lambda item: item[1][1]):
            for lemma in [lemma for lemma, letters in self._roots.items() if stem in letters]:
                family = {each: share for each, share in self._paradigms.families[lemma].items() if each != word}
                if shared := sum(morphology.cuts(each).get(stem, (affixes, 0.0))[1] * family[each] for each in family):
                    odds = chance * shared / max(sum(family.values()), 1) / morphology.spelling(stem)
                    found[lemma] = affixes, found.get(lemma, (affixes, 0.0))[1] + odds
        return dict(nlargest(KIN, found.items(), key=lambda item: item[1][1]))

    @cached_property
    def _roots(self) -> dict[str, str]:
        root = self._paradigms.morphology.root
        return {lemma: root(" ".join(words)) for lemma, words in self._paradigms.families.items()}

    @cached_property
    def _once(self) -> dict[Lexeme, float]:
        """The senses of the words that were heard once. Where the constant was new too, it is the frame."""
        tallies, found = self._tallies, defaultdict[Lexeme, float](float)
        for word in [word for word, count in tallies.words.items() if is_once(count)]:
            for lexeme, uses in tallies.entries.get((word,), {}).items():
                if split := self._paradigms.split(lexeme):
                    found[split[1] if is_once(tallies.constants[self._paradigms.head(lexeme)]) else lexeme] += sum(
                        uses.values()
                    )
        return found
