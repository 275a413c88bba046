"""The features that an entry had when it was used. `asp/theory/features.lp` says where they come from."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blicket.grammar.graph import Borne, Weights
from blicket.learners.hypotheses import Hypothesis
from blicket.lexicon.entries import Lexeme, Template, Words

LIKELY = 0.5

#: An attribute of a primitive in a category. Primitives are counted from the result outwards.
Slot = tuple[int, str]


class Filled(NamedTuple):
    at: int
    attribute: str
    value: str
    #: The first primitive that has this value from the same source, as the two of a determiner have their class.
    source: int


class Use(NamedTuple):
    words: Words
    lexeme: Lexeme
    template: Template
    features: tuple[Filled, ...]
    #: The rules that took its arguments, where some mode excludes them; each with the primitive that it took.
    rules: tuple[tuple[int, str], ...] = ()


def name_of(words: Words, lexeme: Lexeme) -> str:
    """A sense as the value of an attribute."""
    return " ".join((*words, *lexeme.constants))


def likely_uses(
    hypothesis: Hypothesis, uses: Weights, steps: Weights, phrases: list[Words]
) -> Iterator[tuple[int, Use]]:
    """The entries that are more likely than not to have been used, each as its likeliest option."""
    graph, (spans, options) = hypothesis.graph, np.nonzero(uses > LIKELY / 8)
    rivals: dict[tuple[int, Lexeme], dict[tuple[int, int], float]] = defaultdict(dict)
    found = zip(spans.tolist(), graph.option_piece[options].tolist(), options.tolist(), strict=True)
    for (span, piece, option), use in zip(found, uses[spans, options].tolist(), strict=True):
        rivals[span, hypothesis.lexemes[piece]][piece, option] = use
    likely = [
        (span, *max(each, key=each.__getitem__)) for (span, _), each in rivals.items() if sum(each.values()) > LIKELY
    ]
    carriers: dict[Borne, str] = {
        (graph.pieces[piece].part, node): name_of(phrases[span], hypothesis.lexemes[piece])
        for span, piece, _ in likely
        for node in graph.pieces[piece].nodes
    }
    takings = [each for at in np.flatnonzero(np.bincount(graph.taking, steps) > LIKELY) if (each := graph.takings[at])]
    for span, piece, option in likely:
        part, nodes = graph.pieces[piece].part, graph.options[option].nodes
        features, sources, filled = graph.features[part], dict[object, int](), []
        rules = [(nodes.index(node), rule) for own, node, rule in takings if own == part and node in nodes[1:]]
        for at, node in enumerate(nodes):
            for attribute, value in features.get(node, {}).items():
                if name := value if isinstance(value, str) else carriers.get(value):
                    source = sources.setdefault((attribute, node if isinstance(value, str) else value), at)
                    filled.append(Filled(at, attribute, name, source))
        lexeme, template = hypothesis.lexemes[piece], graph.templates[option]
        yield option, Use(phrases[span], lexeme, template, tuple(filled), tuple(rules))
