"""Which word expresses which constant, read off a corpus's gold meanings. It scores learners, who never see it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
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


def usual_constants(items: Sequence[Example]) -> dict[str, set[str]]:
    """For each word, the constants that are in the gold meanings of most of its uses."""
    pairs = [(word, set(constants(each.gold))) for each in items if each.gold for word in set(each.observation.words)]
    uses, found = Counter(word for word, _ in pairs), defaultdict(set)
    for (word, name), count in Counter((word, name) for word, names in pairs for name in names).items():
        if 2 * count > uses[word]:
            found[word].add(name)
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


def curves(
    model: Model, corpus: Sequence[Example], glosses: Mapping[str, Gloss], uses: int
) -> dict[str, dict[int, float]]:
    """Learn a corpus. After each of a word's first `uses` uses, note the probability of its constant and no other."""
    found: dict[str, dict[int, float]] = {word: {} for word in sorted(glosses)}
    for time, example in enumerate(corpus, 1):
        model.learn([example])
        for word in found.keys() & example.observation.words:
            if len(found[word]) < uses:
                rows, right = model.entries(word, counted=True).rows, [glosses[word].constant]
                found[word][time] = sum(row.probability for row in rows if constants(row.entry.meaning) == right)
    return found
