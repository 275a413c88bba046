"""Writing features on categories, so that each entry fits just the places in which its language has it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain, product
from math import prod

from blicket.grammar.declarations import Declarations
from blicket.learners.counts.assumptions import NOISE
from blicket.learners.counts.bearing import Filled, Slot, Use
from blicket.learners.counts.choices import Choices, Fixed
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.establishing import Sense, kind_of
from blicket.learners.counts.selecting import UNMARKED, Selecting, value_of
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.logic.categories import Category, primitives, spine, with_features

#: How often each value filled each slot of a template.
Fillings = Mapping[Filled, float]


class Featuring:
    """Every primitive of one name gets the same attributes, each with a class or a variable."""

    def __init__(
        self, uses: Mapping[Use, float], choices: Choices, selecting: Selecting, grammar: Declarations
    ) -> None:
        self._choices, self._selecting, self._grammar = choices, selecting, grammar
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
        markings = [self._markings((words, lexeme, template), at, fillings).items() for at in range(len(atoms))]
        for (fixed, chance), place in product(forms, self._places.get(template, [{}])):
            if any(fixed.get(slot, value) != value for slot, value in place.items()):
                continue
            features = [
                {
                    name: self._value((at, name), (words, lexeme), template, fillings, fixed | place)
                    for name in self._attributes[each.name]
                }
                for at, each in enumerate(atoms)
            ]
            for chosen in product(*markings):
                slots = zip(atoms, features, chosen, strict=True)
                marked = [own | self._marking(each.name, value) for each, own, (value, _) in slots]
                yield with_features(template.category, marked), chance * prod(odds for _, odds in chosen)

    def of_marker(self, word: str, template: Template) -> Category:
        """It marks an argument, or gives a functor the marker that it needs. It passes all other features on."""
        atoms = primitives(spine(template.category)[1])
        passed = [
            {name: f"?{at}{name}" for name in (*self._attributes[each.name], *self._marking(each.name, ""))}
            for at, each in enumerate(atoms)
        ]
        values = (UNMARKED, value_of(word)) if atoms[1:] else (value_of(word), UNMARKED)
        sides = [[passed[0] | self._marking(atoms[0].name, each), *passed[1:]] for each in values]
        return with_features(template.category, list(chain(*sides)))

    def of_root(self, category: Category) -> Category:
        (top, *rest), at_root = primitives(category), self._grammar.at_root.items()
        own = {
            name: self._choices.class_of(name, value) for name, value in at_root if name in self._attributes[top.name]
        }
        return with_features(category, [own | self._marking(top.name, UNMARKED), *[{} for _ in rest]])

    def of_unheard(self, category: Category) -> Category:
        """An entry that was given, and never heard, may have any features. It is no marker."""
        features = []
        for at, each in enumerate(primitives(category)):
            features.append({name: f"?{at}{name}" for name in self._attributes[each.name]})
            features[-1] |= self._marking(each.name, f"?{at}" if at else UNMARKED)
        return with_features(category, features)

    def _value(self, slot: Slot, sense: Sense, template: Template, fillings: Fillings, fixed: Fixed) -> str:
        """An entry assigns some attributes to its arguments. The others it has of itself, or passes up from them."""
        name, (source, value) = slot[1], self._source(slot, template, fillings)
        variable = f"?{source}{name}"
        if (source, name) in fixed:
            return fixed[source, name]
        if name in self._grammar.assigned:
            return value if source and value else variable
        passed = any(each.attribute == name and each.at and not each.source for each in fillings)
        return variable if source or passed or value is None else self._choices.own_class(name, sense)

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

    def _markings(self, entry: tuple[Words, Lexeme, Template], at: int, fillings: Fillings) -> dict[str, float]:
        """The marker of the phrase at a primitive: each possibility, with its chance.

        Where none could be heard, the entry passes on what its argument asks for. Or there is a gap, whose marker is
        seldom left unsaid.
        """
        template, atoms = entry[2], primitives(entry[2].category)
        if atoms[at].name not in self._selecting.marked:
            return {UNMARKED: 1.0}
        if chances := self._selecting.chances(*entry, at):
            return chances
        names = [
            min({each.attribute for each in fillings if each.at == own} & self._grammar.assigned, default="")
            for own in range(len(atoms))
        ]
        sources = [self._source(slot, template, fillings)[0] for slot in enumerate(names)]
        if sources[at] and sources.count(sources[at]) > 1:
            return {f"?{sources[at]}": 1.0}
        heads = [0, *(len(primitives(each)) for each in spine(template.category))]
        return {UNMARKED: 1.0} if at in heads else {UNMARKED: 1 - NOISE, f"?{at}": NOISE}

    def _marking(self, name: str, value: str) -> dict[str, str]:
        """The feature for a marker, if primitives of this name have one."""
        return {self._grammar.marker_attribute: value} if name in self._selecting.marked else {}
