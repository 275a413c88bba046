"""The basic word orders that a grammar names, and how a lexicon's transitive verbs divide among them."""

from collections.abc import Iterable
from typing import NamedTuple

from blicket.grammar.grammar import Grammar
from blicket.grammar.options import template_of
from blicket.grammar.shapes import transitive
from blicket.lexicon.entries import Words
from blicket.lexicon.protocol import Listed
from blicket.logic.categories import Category, bare
from blicket.logic.terms import Term, apply, constants
from blicket.logic.types import ENTITY, TRUTH, curry

#: The weight of the grammar's priors, which decide while no verb is known.
PRIOR_VOTE = 0.01

_MARKS = (" first", " second")


class Orders(NamedTuple):
    """P(σ|τ) over the transitive categories, most probable first."""

    #: Each word divides one vote by P(σ,μ|φ), and is heeded as far as it is a transitive verb.
    #: One frequent, irregular verb cannot then outvote the rest.
    by_verb: dict[str, float]
    #: Each use has one vote, as in equation (7).
    by_use: dict[str, float]


def word_orders(entries: Iterable[Listed], grammar: Grammar, subject: str) -> Orders:
    answer = grammar.solver.ask(list(transitive(subject).facts()), {"order": 3, "entry": 3})
    weights = {category: int(weight) for _, category, weight in answer["entry"]}
    names: dict[tuple[Category, tuple[str, ...]], str] = {}
    priors: dict[str, float] = {}
    for piece, category, name in sorted(answer["order"]):
        template = template_of(curry([ENTITY, ENTITY], TRUTH), piece, category)
        names[template.category, _roles(apply(template.fitting, "verb"))] = name.upper()
        priors[name.upper()] = priors.get(name.upper(), 0) + weights.get(category, 0)

    categories = {category for category, _ in names}
    by_verb = {name: PRIOR_VOTE * prior / (sum(priors.values()) or 1) for name, prior in priors.items()}
    by_use = dict(by_verb)
    verbs: dict[Words, list[tuple[str, float]]] = {}
    for entry, weight, probability, _ in entries:
        frame = bare(entry.category)
        if len(entry.words) == 1 and frame in categories and (order := names.get((frame, _roles(entry.meaning)))):
            verbs.setdefault(entry.words, []).append((order, probability))
            by_use[order] += max(weight, 0.0)
    for uses in verbs.values():
        transitivity = sum(probability for _, probability in uses)
        for order, probability in uses:
            by_verb[order] += transitivity * probability
    return Orders(_normalised(by_verb), _normalised(by_use))


def _normalised(votes: dict[str, float]) -> dict[str, float]:
    total = sum(votes.values()) or 1
    return {name: vote / total for name, vote in sorted(votes.items(), key=lambda item: (-item[1], item[0]))}


def _roles(meaning: Term) -> tuple[str, ...]:
    """The order in which the two arguments of a verb turn up in its meaning."""
    return tuple(dict.fromkeys(name for name in constants(apply(meaning, *_MARKS)) if name in _MARKS))
