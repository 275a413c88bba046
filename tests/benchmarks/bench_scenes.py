"""Accuracy and speed of learning from scenes. Times are CPU seconds past start-up, the solver's included."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

from measuring import SHARED, need_shared, timed

import blicket
from blicket.scenes.generating import every_utterance, generate
from blicket.scenes.worlds import read_world
from worlds import crowded, records

CASES = SHARED / "cases"
SEEDS = range(20)


def accuracy(label, world, marks):
    scores = []
    for seed in SEEDS:
        model, corpus = blicket.new(), records(generate(world, marks[-1], seed))
        for start, end in zip((-1, *marks), marks, strict=False):
            model.learn(corpus[start + 1 : end + 1])
            scores.append(model.evaluate(records(every_utterance(world))).accuracy)
    for index, mark in enumerate(marks):
        found = scores[index :: len(marks)]
        print(f"{label}, after {mark}: mean {mean(found):.1%}, all right in {found.count(1)} of {len(found)} seeds")


def cases(label, **options):
    rows = []
    for index in range(5):
        model = blicket.new(**options)
        _, seconds = timed(lambda model=model, index=index: model.learn(CASES / f"kline-{index}.jsonl"))
        rows.append(f"{model.evaluate(CASES / 'kline-test.jsonl').correct} in {seconds:.2f} s")
    print(f"{label}: {', '.join(rows)}")


def choices():
    table, contrast = (
        json.loads((CASES / f"scenes-{name}.json").read_text()) for name in ("table-1", "cause-or-contact")
    )
    start = {"lexicon": CASES / "kline-start.ccg"}
    for label, options in {
        "default": {},
        "paper": {"preset": "paper", **start},
        "off": {"bootstrapping": False},
    }.items():
        model = blicket.learn(CASES / "kline-0.jsonl", **options)
        print(
            f"choice, {label}: P(causal) {model.choose('the torp gorps the norp', table).probabilities[0]:.2f},"
            f" P(other) negated {model.choose('the torp doesnt gorp the norp', table).probabilities[1]:.2f},"
            f" cause against contact {model.choose('the torp gorps the norp', contrast).probabilities[0]:.2f}"
        )
    world = read_world()
    touching = replace(world, events=(*world.events[:3], world.events[2]._replace(words="nerks")))
    model = blicket.learn(records(generate(touching, 200)))
    print(f"with no causal verbs: {model.choose('the torp gorps the norp', contrast).probabilities[0]:.2f}")

    model = blicket.learn(CASES / "kline-0.jsonl")
    for sentence in ("the torp gorps the norp", "the wib gorps the fep"):
        loaded = blicket.storage.restore(json.loads(json.dumps(blicket.storage.dump(model))))
        first, again = (timed(lambda m=loaded, s=sentence: m.choose(s, table))[1] for _ in range(2))
        print(f"choose {sentence!r}: {first * 1000:.0f} ms just after loading, then {again * 1000:.0f} ms")


if __name__ == "__main__":
    need_shared()
    import blicket.storage

    cases("from the start lexicon, ℓ = 3", lexicon=CASES / "kline-start.ccg", max_entries=3)
    cases("from nothing")
    choices()
    model, corpus = blicket.new(), records(generate(crowded(20, 40), 1))
    print(f"20 entities, 40 events: {timed(lambda: model.learn(corpus))[1]:.2f} s")
    if "--quick" not in sys.argv:
        accuracy("the paper's world", read_world(), (100, 300))
        accuracy("causes entail effects", read_world(entailment=True), (300,))
        accuracy("SOV", read_world(order="SOV"), (300,))
        accuracy("VSO", read_world(order="VSO"), (300,))
        accuracy("10% false", read_world(noise=0.1), (500,))
