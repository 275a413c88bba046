"""Which word expresses which constant, read off a corpus's gold meanings. It scores learners, who never see it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from blicket.corpus.records import Example
from blicket.errors import ObservationError
from blicket.grammar.shapes import Node
from blicket.logic.terms import constants
from blicket.logic.types import ENTITY, Function
from blicket.model import Model

#: A word and a constant go together if each is the other's best partner, with at least this Dice coefficient.
DICE = 0.4


class Gloss(NamedTuple):
    constant: str
    #: "noun", "verb" or "other"
    kind: str


def glossary(items: Sequence[Example], model: Model) -> dict[str, Gloss]:
    """`model` supplies the types of the constants."""
    pairs = [
        (dict.fromkeys(each.observation.words), dict.fromkeys(constants(each.gold))) for each in items if each.gold
    ]
    words = Counter(word for spoken, _ in pairs for word in spoken)
    names = Counter(name for _, meant in pairs for name in meant)
    both = Counter((word, name) for spoken, meant in pairs for word in spoken for name in meant)
    kinds, found, taken = _kinds(items, model), {}, set()
    for dice, word, name in sorted(
        ((2 * count / (words[w] + names[n]), w, n) for (w, n), count in both.items()), reverse=True
    ):
        if dice >= DICE and word not in found and name not in taken and both[word, name] > 1:
            found[word] = Gloss(name, kinds.get(name, "other"))
            taken.add(name)
    return found


def _kinds(items: Sequence[Example], model: Model) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for meaning in dict.fromkeys(each.gold for each in items if each.gold):
        with suppress(ObservationError):
            shape, names = model.interpreter.instances(meaning)[0]
            for node, name in zip(shape.nodes, names, strict=True):
                kinds.setdefault(name, _kind(node, shape.nodes))
    return kinds


def _kind(node: Node, nodes: Sequence[Node]) -> str:
    if not node.arguments:
        return "noun" if isinstance(node.type, Function) else "other"
    takes_entities = all(nodes[each].type == ENTITY for each in node.arguments)
    return "verb" if takes_entities and node.type != ENTITY else "other"


def knowledge(model: Model, word: str, gloss: Gloss) -> float:
    """The probability that the model gives the word its constant, and no other."""
    return sum(row.probability for row in model.entries(word).rows if constants(row.entry.meaning) == [gloss.constant])
