"""Writing features on categories, so that each entry fits just the places in which its language has it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain, product
from math import prod

from blicket.grammar.declarations import Declarations
from blicket.learners.counts.assumptions import NOISE
from blicket.learners.counts.bearing import Filled, Slot, Use, name_of
from blicket.learners.counts.choices import ONLY, Choices, Fixed
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.establishing import kind_of
from blicket.learners.counts.marking import MET
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.logic.categories import Category, primitives, with_features

#: The value of the marker attribute, where there is no marker.
UNMARKED = "no"

#: How often each value filled each slot of a template.
Fillings = Mapping[Filled, float]


class Featuring:
    """Every primitive of one name gets the same attributes, each with a class or a variable."""

    def __init__(self, uses: Mapping[Use, float], choices: Choices, grammar: Declarations) -> None:
        self._choices, self._grammar = choices, grammar
        #: For a template, with one lexeme and with any of its kind.
        self._fillings: dict[tuple[Hashable, Template], dict[Filled, float]] = defaultdict(lambda: defaultdict(float))
        for (_, lexeme, template, features, _), count in uses.items():
            for each in features:
                self._fillings[lexeme, template][each] += count
                self._fillings[kind_of(lexeme), template][each] += count
        self._places = {each: choices.places(each) for each in dict.fromkeys(use.template for use in uses)}
        fixed = [cell for entry in dict.fromkeys(use[:3] for use in uses) for cell, _ in choices.forms(*entry)]
        marked = {attribute for cell in chain(fixed, *self._places.values()) for _, attribute in cell}
        #: The attributes of each primitive: those that it bears, if they restrict some entry.
        self._attributes: dict[str, set[str]] = defaultdict(set)
        for (_, template), fillings in self._fillings.items():
            for at, attribute, *_ in fillings:
                self._attributes[primitives(template.category)[at].name] |= {attribute} & marked

    def of_entry(
        self, words: Words, lexeme: Lexeme, template: Template, share: float
    ) -> Iterator[tuple[Category, float]]:
        """Each category of an entry, with P(form | lexeme, template, features). `share` is that without features."""
        fillings = self._fillings.get((lexeme, template)) or self._fillings[kind_of(lexeme), template]
        atoms, forms = primitives(template.category), self._choices.forms(words, lexeme, template) or [({}, share)]
        markings = [self._markings(at, template, fillings) for at in range(len(atoms))]
        for (fixed, chance), place in product(forms, self._places.get(template, [{}])):
            if any(fixed.get(slot, value) != value for slot, value in place.items()):
                continue
            features = [
                {
                    name: self._value((at, name), name_of(words, lexeme), template, fillings, fixed | place)
                    for name in self._attributes[each.name]
                }
                for at, each in enumerate(atoms)
            ]
            for chosen in product(*markings):
                marked = [own | marking for own, (marking, _) in zip(features, chosen, strict=True)]
                yield with_features(template.category, marked), chance * prod(odds for _, odds in chosen)

    def of_marker(self, name: str, word: str, template: Template) -> Iterator[tuple[Category, float]]:
        """Each category of a marker, with its chance among those of its place. It passes all other features on."""
        passed = {each: f"?{each}" for each in self._attributes[name]}
        for value, chances in self._choices.marking(name).items():
            if chance := chances.get((word, template)):
                sides = [passed | {self._grammar.marker_attribute: each} for each in (value, UNMARKED)]
                yield with_features(template.category, sides), chance / (1 - chances.get(MET, 0.0))

    def of_root(self, category: Category) -> Category:
        (top, *rest), at_root = primitives(category), self._grammar.at_root.items()
        own = {
            name: self._choices.class_of(name, value) for name, value in at_root if name in self._attributes[top.name]
        }
        own |= {self._grammar.marker_attribute: UNMARKED} if top.name in self._choices.markers else {}
        return with_features(category, [own, *[{} for _ in rest]])

    def of_unheard(self, category: Category) -> Category:
        """An entry that was given, and never heard, may have any features. It is no marker."""
        features = []
        for at, each in enumerate(primitives(category)):
            features.append({name: f"?{at}{name}" for name in self._attributes[each.name]})
            if each.name in self._choices.markers:
                features[-1][self._grammar.marker_attribute] = f"?{at}" if at else UNMARKED
        return with_features(category, features)

    def _value(self, slot: Slot, sense: str, template: Template, fillings: Fillings, fixed: Fixed) -> str:
        """An entry assigns some attributes to its arguments. The others it has of itself, or passes up from them."""
        name, (source, value) = slot[1], self._source(slot, template, fillings)
        variable = f"?{source}{name}"
        if (source, name) in fixed:
            return fixed[source, name]
        if name in self._grammar.assigned:
            return value if source and value else variable
        passed = any(each.attribute == name and each.at and not each.source for each in fillings)
        return variable if source or passed or value is None else self._choices.class_of(name, sense)

    def _source(self, slot: Slot, template: Template, fillings: Fillings) -> tuple[int, str | None]:
        """The first primitive that shares a slot's value; and its class, "" if it has several, or None if it has none.

        Like primitives that have none share a variable, as those of a modifier do.
        """
        own = [(each, count) for each, count in fillings.items() if each[:2] == slot]
        if not own:
            atoms, filled = primitives(template.category), {each.at for each in fillings if each.attribute == slot[1]}
            return next(at for at, each in enumerate(atoms) if each == atoms[slot[0]] and at not in filled), None
        sources = shares({each.source: count} for each, count in own)
        values = shares({self._choices.class_of(slot[1], each.value): count} for each, count in own)
        value = max(values, key=values.__getitem__)
        return max(sources, key=sources.__getitem__), value if values[value] > 1 - 2 * NOISE else ""

    def _markings(self, at: int, template: Template, fillings: Fillings) -> list[tuple[dict[str, str], float]]:
        """Whether the phrase at a primitive has a marker: each possibility, with its chance."""
        name, attribute = primitives(template.category)[at].name, self._grammar.marker_attribute
        if name not in self._choices.markers:
            return [({}, 1.0)]
        assigned = {each.attribute for each in fillings if each.at == at} & self._grammar.assigned
        source, value = self._source((at, min(assigned, default="")), template, fillings)
        if not at or not value:
            return [({attribute: f"?{source}" if source else UNMARKED}, 1.0)]
        table = self._choices.marking(name)
        value = value if value in table else ONLY
        chances = table.get(value) or {MET: 1.0}
        odds = {UNMARKED: chances.get(MET, 0.0), value: sum(chances[each] for each in chances if each != MET)}
        return [({attribute: each}, chance) for each, chance in odds.items() if chance]
