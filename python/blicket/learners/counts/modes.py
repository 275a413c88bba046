"""The narrowest mode that each slash can have, given the rules that it has needed. See `asp/theory/modes.lp`."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from blicket.grammar.declarations import Declarations
from blicket.learners.counts.assumptions import NOISE
from blicket.learners.counts.bearing import Use
from blicket.lexicon.entries import Template
from blicket.logic.categories import Category, Functor, primitives, spine


def modes_of(uses: Mapping[Use, float], grammar: Declarations) -> dict[Template, dict[int, str]]:
    """For each template, the mode of some slashes. A slash goes by the number of the primitive that follows it."""
    heard, excluded = Counter[Template](), Counter[tuple[Template, int, str]]()
    for use, count in uses.items():
        heard[use.template] += round(count)
        for at, rule in use.rules:
            excluded.update({(use.template, at, mode): count for mode, own in grammar.excludes.items() if rule in own})
    found: dict[Template, dict[int, str]] = defaultdict(dict)
    for template, count in heard.items():
        atoms = primitives(template.category)
        for at in (len(primitives(result)) for result in spine(template.category)[1:]):
            if atoms[at].name in grammar.moded:
                for mode in grammar.excludes:  # Of several that fit, it takes the last by name.
                    if excluded[template, at, mode] < NOISE * count:
                        found[template][at] = mode
    return found


def with_modes(category: Category, modes: Mapping[int, str]) -> Category:
    """A slash that has a mode of its own keeps it."""
    if not modes or not isinstance(category, Functor):
        return category
    own = category.mode != Functor._field_defaults["mode"]
    mode = category.mode if own else modes.get(len(primitives(category.result)), category.mode)
    return category._replace(result=with_modes(category.result, modes), mode=mode)
