"""Corpora for experiments, and the changes that make their controls."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from blicket.corpus.native import read_objects
from blicket.corpus.records import Declaration, Example, Record
from blicket.experiments.findings import MATERIALS
from blicket.model import Model
from blicket.scenes.generating import every_utterance, generate
from blicket.scenes.worlds import World, read_world

NURSERY = MATERIALS / "nursery.toml"


def nursery(size: int, seed: int, **changes: Any) -> list[Record]:
    """Utterances with candidate meanings, in a small English-like language."""
    return list(read_objects(generate(read_world(NURSERY, **changes), size, seed, candidates=True)))


def scenes(world: World, size: int, seed: int) -> list[Record]:
    return list(read_objects(generate(world, size, seed)))


def unheard(world: World, corpus: Sequence[Record], seed: int) -> list[Record]:
    """Up to 100 utterances of a world that are not in a corpus."""
    heard = {example.observation.words for example in examples(corpus)}
    rest = [each for each in examples(read_objects(every_utterance(world))) if each.observation.words not in heard]
    return list(Random(seed).sample(rest, min(len(rest), 100)))


def examples(corpus: Iterable[Record]) -> list[Example]:
    return [record for record in corpus if isinstance(record, Example)]


def declarations(corpus: Iterable[Record]) -> list[Record]:
    return [record for record in corpus if isinstance(record, Declaration)]


def changed(example: Example, **changes: Any) -> Example:
    return example._replace(observation=example.observation._replace(**changes))


def mismatched(corpus: Sequence[Record], seed: int) -> list[Record]:
    """Each utterance with the meanings or the scene of another."""
    items = examples(corpus)
    others = [each.observation for each in Random(seed).sample(items, len(items))]
    mixed = [
        changed(one, candidates=other.candidates, scene=other.scene) for one, other in zip(items, others, strict=True)
    ]
    return [*declarations(corpus), *mixed]


def scrambled(corpus: Sequence[Record], seed: int) -> list[Record]:
    """Each utterance with its words in a random order."""
    random = Random(seed)
    spoken = [(each, each.observation.words) for each in examples(corpus)]
    return [
        *declarations(corpus),
        *(changed(each, words=tuple(random.sample(words, len(words)))) for each, words in spoken),
    ]


def stages(model: Model, corpus: Sequence[Record], marks: Iterable[int]) -> Iterator[int]:
    """Learn a corpus, and pause after each of some numbers of observations."""
    model.learn(declarations(corpus))
    items, start = examples(corpus), 0
    for mark in marks:
        model.learn(items[start:mark])
        start = mark
        yield mark
