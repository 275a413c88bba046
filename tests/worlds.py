"""Variations on the bundled world."""

from dataclasses import replace

from blicket.corpus.native import read_objects
from blicket.logic.notation import read_meaning
from blicket.scenes.worlds import Expression, read_world


def records(lines):
    return list(read_objects(lines))


def peopled(referents, types, **changes):
    """The bundled world with other referents, each given as its words, its meaning and its properties."""
    world = read_world()
    signature = {name: kind for name, kind in world.signature.items() if kind != "<e,t>"} | types
    expressions = tuple(Expression(words, read_meaning(meaning), facts) for words, meaning, facts in referents)
    return replace(world, referents=expressions, signature=signature, **changes)


def named():
    names = ["john", "mary", "bill"]
    return peopled([(f"{name}o", name, ()) for name in names], dict.fromkeys(names, "e"), bare=0)


def crowded(entities, events):
    """Every entity is in every scene, and has a description of its own."""
    referents = [(f"the n{index}", f"unique(p{index})", (f"p{index}",)) for index in range(entities)]
    types = {f"p{index}": "<e,t>" for index in range(entities)}
    return peopled(referents, types, present=(entities, entities), distractors=(events, events))
