"""The choices that a speaker makes, and the features on which each was found to depend.

There are two kinds: of a form for a lexeme, and of a template for a place.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Set
from typing import Any

from blicket.grammar.declarations import Declarations
from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.bearing import Filled, Slot, Use, name_of
from blicket.learners.counts.contrasts import Cell, cells, classes, shares
from blicket.learners.counts.establishing import Sense
from blicket.learners.counts.inflecting import Inflecting
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.logic.categories import Functor, primitives, spine
from blicket.logic.terms import roles_in
from blicket.logic.types import Type

#: The class of every value, where an attribute makes no difference.
ONLY = "yes"

#: How often each outcome of a choice came with some features.
Heard = dict[tuple[tuple[Filled, ...], Any], float]
#: Some slots, each with its class.
Fixed = dict[Slot, str]


class Choices:
    def __init__(self, uses: Mapping[Use, float], inflecting: Inflecting, grammar: Declarations, lenient: bool) -> None:
        """`uses` are those of established entries. If `lenient`, only modifiers are kept out of any place."""
        self._lenient, self._inflecting = lenient, inflecting
        #: Where a lexeme lacks a form, the choice is among affixes, as it is for all stems in that frame.
        self._defective = {lexeme for _, lexeme in inflecting.unheard}
        pooled: dict[Hashable, Heard] = defaultdict(lambda: defaultdict(float))
        frames = {inflecting.cells[sense][0] for sense in inflecting.unheard}
        heard: dict[Hashable, Heard] = defaultdict(lambda: defaultdict(float))
        assigned, self._at_root = grammar.assigned, grammar.at_root
        for (form, lexeme, template, features, _), count in uses.items():
            # A form is not chosen by the class that it has itself.
            others = tuple(each for each in features if each.value != name_of(form, lexeme))
            heard[lexeme, template][others, form] += count
            if (cell := inflecting.cells.get((form, lexeme))) and cell[0] in frames:
                pooled[cell[0], template][others, cell[1]] += count
            own = tuple(each for each in features if not each.at and each.attribute in assigned)
            heard[_placing(template)][own, template] += count
        self._classes = _classified(heard, assigned)
        self._cells = {choice: cells(self._classed(each)) for choice, each in (heard | pooled).items()}

    def class_of(self, attribute: str, value: str) -> str:
        """A value that bore on no choice is in the largest class."""
        known = self._classes.get(attribute, {"": ONLY})
        return known.get(value) or known[""]

    def own_class(self, attribute: str, sense: Sense) -> str:
        """An unheard form has the class of the same form of a stem like its own."""
        if sense in self._inflecting.analogies:
            heard, pairs = self._inflecting.analogies[sense]
            own = self.own_class(attribute, heard)
            sense = next((model for anchor, model in pairs if self.own_class(attribute, anchor) == own), heard)
        return self.class_of(attribute, name_of(*sense))

    def forms(self, words: Words, lexeme: Lexeme, template: Template) -> list[tuple[Fixed, float]]:
        """The features with which a form is heard, and its chance with each. None are listed if it has any."""
        cell = self._inflecting.cells.get((words, lexeme)) if lexeme in self._defective else None
        choice, form = cell or (lexeme, words)
        table = {} if self._lenient else self._cells.get((choice, template), {})
        found = [(dict(cell), shares([counts]).get(form, 0.0)) for cell, counts in table.items() if cell]
        overall = shares(table.values()).get(form, 0.0) if found else 0.0
        allowed = [(cell, share) for cell, share in found if share > overall / TELLING]
        return allowed if len(allowed) < len(found) else []

    def places(self, template: Template) -> list[Fixed]:
        """The places that a template is not kept out of.

        Where no other template says the same, a gap is only in what was said, so clauses embed without end.
        But a modifier that was never heard under its like does not go there, and a word that never headed
        an utterance does not do so.
        """
        table, last = self._cells.get(_placing(template), {}), spine(template.category)[-2:][0]
        modifies = isinstance(last, Functor) and last.result == last.argument
        share = shares(table.values()).get(template, 0.0)

        def shuns(cell: Cell[Slot], counts: Mapping[Template, float]) -> bool:
            expected = share * sum(counts.values())
            absent = expected >= TELLING and counts.get(template, 0.0) <= 2 * NOISE * expected
            rivalled = any(_says(each) == _says(template) and each is not template for each in counts)
            whole = any(
                self.class_of(name, self._at_root[name]) == own for (_, name), own in cell if name in self._at_root
            )
            return absent and (modifies or ((rivalled or whole) and not self._lenient))

        allowed = [dict(cell) for cell, counts in table.items() if not shuns(cell, counts)]
        return allowed if len(allowed) < len(table) else [{}]

    def _classed(self, heard: Heard) -> dict[tuple[Cell[Slot], Any], float]:
        found: dict[tuple[Cell[Slot], Any], float] = defaultdict(float)
        for (features, outcome), count in heard.items():
            own = (each for each in features if each.attribute in self._classes and each.at == each.source)
            found[tuple(((at, name), self.class_of(name, value)) for at, name, value, _ in own), outcome] += count
        return found


def _says(template: Template) -> tuple[Type, list[str]]:
    return template.type, sorted(roles_in(template.fitting))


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
