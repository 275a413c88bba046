"""Which markers an entry selects: on each of its arguments, and on the phrase that it heads."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Set

from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.estimates import smoothed
from blicket.learners.counts.evidence import Marker, Selection
from blicket.learners.counts.tallies import Tallies
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.logic.categories import primitives

#: The value of the marker attribute, where there is no marker.
UNMARKED = "none"
#: A slot has a marker, or goes without, only if it does so this often.
LEAST = 2 * NOISE


def value_of(word: str) -> str:
    """A marker as the value of a feature. A letter that cannot stand there is given by its number."""
    return re.sub(rf"\W|^(?={UNMARKED})", lambda found: f"_{found[0] and ord(found[0])}", word) or UNMARKED


class Selecting:
    def __init__(self, selections: Mapping[Selection, float], senses: Set[Hashable], tallies: Tallies) -> None:
        """A use counts in proportion to how late it came. Steady use keeps its count, and an early mistake fades."""
        heard = {key: 2 * age / tallies.all_words for key, age in selections.items() if key[:2] in senses}
        totals, slots = Counter[Marker](), defaultdict[Hashable, Counter[Marker]](Counter)
        for (*entry, template, at, marker), count in heard.items():
            totals.update({marker: count})
            slots[template, at].update({marker: count})
            slots[*entry, template, at].update({marker: count})
        usual = {each for own in slots.values() for each, n in own.items() if n >= max(TELLING, LEAST * own.total())}
        #: The established markers, with their counts.
        self.markers = {
            (word, side): count
            for (word, side), count in totals.items()
            if side and (word, side) in usual and count >= NOISE * tallies.words[word]
        }
        #: The primitives that they mark.
        self.marked = {primitives(side.category)[0].name for _, side in self.markers}
        self._slots: dict[Hashable, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for slot, own in slots.items():
            for marker, count in own.items():
                if marker in self.markers or not marker[0]:
                    self._slots[slot][value_of(marker[0])] += count

    def chances(self, words: Words, lexeme: Lexeme, template: Template, at: int) -> dict[str, float]:
        """The chance of each marker in a slot, backed off to all entries of the template. Empty if none could be."""
        general, own = shares([self._slots.get((template, at), {})]), self._slots.get((words, lexeme, template, at), {})
        found = {each: smoothed(own.get(each, 0), sum(own.values()), share, TELLING) for each, share in general.items()}
        return shares([{each: chance for each, chance in found.items() if chance >= min(LEAST, max(found.values()))}])
