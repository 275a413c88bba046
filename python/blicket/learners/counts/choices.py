"""The choices that a speaker makes, and the features on which each was found to depend.

There are three kinds: of a form for a lexeme, of a template for a place, and of a marker for a place.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Set
from typing import Any

from blicket.grammar.declarations import Declarations
from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.bearing import Filled, Slot, Use, name_of
from blicket.learners.counts.contrasts import Cell, cells, classes, shares
from blicket.learners.counts.evidence import Marker, Place
from blicket.learners.counts.marking import MET, Marking
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.logic.categories import primitives

#: The class of every value, where an attribute makes no difference.
ONLY = "yes"

#: How often each outcome of a choice came with some features.
Heard = dict[tuple[tuple[Filled, ...], Any], float]
#: Some slots, each with its class.
Fixed = dict[Slot, str]


class Choices:
    def __init__(self, uses: Mapping[Use, float], marking: Marking, words: Mapping[str, float], grammar: Declarations):
        """`uses` are those of established entries, and `words` is how often each word was heard."""
        heard: dict[Hashable, Heard] = defaultdict(lambda: defaultdict(float))
        assigned, self._at_root = grammar.assigned, grammar.at_root
        for (form, lexeme, template, features, _), count in uses.items():
            # A form is not chosen by the class that it has itself.
            heard[lexeme, template][tuple(each for each in features if each.value != name_of(form, lexeme)), form] += (
                count
            )
            own = tuple(each for each in features if not each.at and each.attribute in assigned)
            heard[_placing(template)][own, template] += count
        #: For each primitive that has markers, how often each was heard.
        self.markers: dict[str, dict[tuple[str, Template], float]] = defaultdict(lambda: defaultdict(float))
        marked, uses_of = defaultdict[Place, float](float), defaultdict[Marker, float](float)
        # A use counts in proportion to how late it came. Steady use keeps its count, and an early mistake fades.
        likely = {key: 2 * ages / (words[key[1][0]] + 1) for key, ages in marking.likely.items()}
        for (place, marker), count in likely.items():
            marked[place] += count
            uses_of[marker] += count
        for (place, (word, side)), expected in marking.counts.items():
            name, features = primitives(place[0])[0].name, tuple(Filled(0, *each, 0) for each in place[1])
            if side is None and (unmarked := expected - max(marked[place], marking.marked[place])) > 0:
                heard["marker", name][features, MET] += unmarked
            count = likely.get((place, (word, side)), 0.0)
            often = count >= max(NOISE * marking.counts.get((place, MET), 0.0), TELLING)
            if side and often and uses_of[word, side] >= NOISE * words[word]:
                heard["marker", name][features, (word, side)] += count
                self.markers[name][word, side] += count
        self._classes = _classified(heard, assigned)
        self._cells = {choice: cells(self._classed(each)) for choice, each in heard.items()}

    def class_of(self, attribute: str, value: str) -> str:
        """A value that bore on no choice is in the largest class."""
        known = self._classes.get(attribute, {"": ONLY})
        return known.get(value) or known[""]

    def forms(self, words: Words, lexeme: Lexeme, template: Template) -> list[tuple[Fixed, float]]:
        """The features with which a form is heard, and its chance with each. None are listed if it has any."""
        table = self._cells.get((lexeme, template), {})
        found = [(dict(cell), shares([counts]).get(words, 0.0)) for cell, counts in table.items() if cell]
        overall = shares(table.values()).get(words, 0.0) if found else 0.0
        allowed = [(cell, share) for cell, share in found if share > overall / TELLING]
        return allowed if len(allowed) < len(found) else []

    def places(self, template: Template) -> list[Fixed]:
        """The places that a template is not kept out of.

        Where no other template says the same, a gap is only in what was said, so clauses embed without end.
        But a modifier that was never heard under its like does not go there, and a word that never headed
        an utterance does not do so.
        """
        table, atoms = self._cells.get(_placing(template), {}), primitives(template.category)
        share = shares(table.values()).get(template, 0.0)

        def shuns(cell: Cell[Slot], counts: Mapping[Template, float]) -> bool:
            expected = share * sum(counts.values())
            absent = expected >= TELLING and counts.get(template, 0.0) <= 2 * NOISE * expected
            rivalled = any(each.type == template.type and each is not template for each in counts)
            whole = any(
                self.class_of(name, self._at_root[name]) == own for (_, name), own in cell if name in self._at_root
            )
            return absent and (rivalled or whole or atoms == atoms[:1] * 2)

        allowed = [dict(cell) for cell, counts in table.items() if not shuns(cell, counts)]
        return allowed if len(allowed) < len(table) else [{}]

    def marking(self, name: str) -> dict[str, dict[Any, float]]:
        """For each class of a primitive's places, the chance of each marker that it takes. `MET` is that of none."""
        return {
            cell[0][1] if cell else ONLY: {
                each: share for each, share in shares([counts]).items() if share >= 2 * NOISE
            }
            for cell, counts in self._cells["marker", name].items()
        }

    def _classed(self, heard: Heard) -> dict[tuple[Cell[Slot], Any], float]:
        found: dict[tuple[Cell[Slot], Any], float] = defaultdict(float)
        for (features, outcome), count in heard.items():
            own = (each for each in features if each.attribute in self._classes and each.at == each.source)
            found[tuple(((at, name), self.class_of(name, value)) for at, name, value, _ in own), outcome] += count
        return found


def _placing(template: Template) -> tuple[str, str]:
    return "template", primitives(template.category)[0].name


def _classified(heard: Mapping[Hashable, Heard], assigned: Set[str]) -> dict[str, dict[str, str]]:
    """For each attribute that makes some difference, the class of each value. The largest class is under ""."""
    profiles: dict[str, Any] = defaultdict(lambda: defaultdict(lambda: defaultdict(Counter)))
    for choice, counts in heard.items():
        for (features, outcome), count in counts.items() if len({outcome for _, outcome in counts}) > 1 else ():
            for at, attribute, value, source in features:
                if at == source:
                    profiles[attribute][value][choice, at][outcome] += count
    found = {}
    for attribute, profile in sorted(profiles.items()):
        if len(groups := classes(profile)) > 1:
            names = [group[0] if attribute in assigned else str(number) for number, group in enumerate(groups, 1)]
            found[attribute] = {value: name for name, group in zip(names, groups, strict=True) for value in group}
            found[attribute][""] = names[0]
    return found
