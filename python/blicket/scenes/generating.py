"""Seeded corpora from a world, as the lines of a native corpus."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

from blicket.logic.notation import show_meaning
from blicket.logic.terms import Term, apply
from blicket.scenes.worlds import ROLES, Expression, World

Line = dict[str, Any]


class Sentence(NamedTuple):
    """With no event, it is a bare noun phrase."""

    participants: tuple[Expression, ...]
    event: Expression | None = None
    negated: bool = False


def generate(world: World, size: int, seed: int = 0, candidates: bool = False) -> Iterator[Line]:
    """Observations with scenes, or with `candidates` the true meaning among those of other sentences."""
    random = Random(seed)
    yield {"signature": world.signature}
    for _ in range(size):
        sentence, truthful = _sentence(world, random), random.random() >= world.noise
        line: Line = {"utterance": _words(world, sentence)}
        if candidates:
            others = [_sentence(world, random) for _ in range(random.randint(*world.distractors) + (not truthful))]
            line["meanings"] = [_meaning(world, each) for each in others + [sentence] * truthful]
            random.shuffle(line["meanings"])
        else:
            line["scene"] = _scene(world, sentence, truthful, random)
        yield line | {"gold": _meaning(world, sentence)}


def every_utterance(world: World) -> Iterator[Line]:
    """The whole language, each utterance with its meaning, to evaluate on."""
    yield {"signature": world.signature}
    sentences = [Sentence((referent,)) for referent in world.referents if world.bare]
    for event in world.events:
        for participants in permutations(world.referents, event.arity):
            sentences += [Sentence(participants, event, each) for each in (False, True)[: 1 + bool(world.negated)]]
    yield from ({"utterance": _words(world, each), "meanings": [_meaning(world, each)]} for each in sentences)


def _sentence(world: World, random: Random) -> Sentence:
    if random.random() < world.bare:
        return Sentence((random.choice(world.referents),))
    event = random.choice(world.events)
    return Sentence(tuple(random.sample(world.referents, event.arity)), event, random.random() < world.negated)


def _words(world: World, sentence: Sentence) -> str:
    subject, *objects = sentence.participants
    spoken = (subject, objects[0] if objects else None, sentence.event, world.negation if sentence.negated else None)
    roles = dict(zip(ROLES, spoken, strict=True))
    return " ".join(each.words for role in world.order if (each := roles[role]))


def _meaning(world: World, sentence: Sentence) -> str:
    meanings = [participant.meaning for participant in sentence.participants]
    meaning = apply(sentence.event.meaning, *meanings) if sentence.event else meanings[0]
    return show_meaning(apply(world.negation.meaning, meaning) if world.negation and sentence.negated else meaning)


def _scene(world: World, sentence: Sentence, truthful: bool, random: Random) -> list[str]:
    present = list(sentence.participants) if truthful or sentence.event else []
    others = [referent for referent in world.referents if referent not in sentence.participants]
    present += random.sample(others, min(max(random.randint(*world.present) - len(present), 0), len(others)))
    random.shuffle(present)
    # A referent whose meaning is a constant goes by that name. The labels of the others tell nothing.
    labels = {each: each.meaning if isinstance(each.meaning, str) else f"e{at}" for at, each in enumerate(present, 1)}

    def happening(event: Expression, participants: Sequence[Expression]) -> list[Term]:
        parts = (event.meaning, *event.facts) if world.entailment else (event.meaning,)
        return [apply(part, *[labels[each] for each in participants]) for part in parts]

    own = happening(sentence.event, sentence.participants) if sentence.event else []
    happens = truthful != sentence.negated
    events = list(own) if happens else []
    possible = [event for event in world.events if event.arity <= len(present)]
    for event in random.choices(possible, k=random.randint(*world.distractors)) if possible else ():
        facts = happening(event, random.sample(present, event.arity))
        if happens or not own or own[0] not in facts:
            events += facts
    random.shuffle(events)
    properties = [apply(each, labels[referent]) for referent in present for each in referent.facts]
    return [show_meaning(fact) for fact in dict.fromkeys([*properties, *events])]
