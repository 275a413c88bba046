"""Five measures of whether a grammar was learned, on small languages with known answers.

With `noisy`, each observation has two distractors, and one in twenty lacks its true meaning.
"""

import json
import os
import random
import sys
import warnings
from statistics import mean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from measuring import SHARED, need_shared

import blicket
from blicket.corpus.native import read_objects
from blicket.logic.notation import read_meaning

FOLDER = SHARED / "cases" / "languages"
RULES = {"cross-serial": "generalised_composition"}


def lines(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def with_noise(training):
    chance, meanings = random.Random(0), [each["meanings"][0] for each in training]
    for each in training:
        offered = [
            each["meanings"][0] if chance.random() >= 0.05 else chance.choice(meanings),
            *chance.sample(meanings, 2),
        ]
        yield {"utterance": each["utterance"], "meanings": chance.sample(offered, 3)}


def measure(name, noisy):
    (signature, *training), (_, *test) = lines(f"{name}-train"), lines(f"{name}-test")
    model = blicket.new(rules=RULES.get(name))
    model.learn(list(read_objects([signature, *(with_noise(training) if noisy else training)])))
    rows = []
    for item in test:
        meaning, good, bad = read_meaning(item["meanings"][0]), item["utterance"], item["starred"]
        parsed, said = model.parse(good), model.say(meaning).utterances
        understood = bool(parsed.readings) and model.same(parsed.readings[0].meaning, meaning)
        ranked = model.score(good).log_probability > model.score(bad).log_probability
        wordings = [" ".join(words) for words, _ in said]
        rows.append(
            (
                understood,
                parsed.status == "parsed",
                model.parse(bad).status != "parsed",
                ranked,
                good in wordings,
                wordings[:1] == [good],
            )
        )
    return [mean(column) for column in zip(*rows, strict=True)]


if __name__ == "__main__":
    need_shared()
    warnings.simplefilter("ignore")
    names = sorted(path.name.removesuffix("-train.jsonl") for path in FOLDER.glob("*-train.jsonl"))
    print(f"{'':17}understood  parsed  refused  ranked  sayable  said first")
    table = {}
    for name in names:
        if name != "agglutination":
            table[name] = measure(name, "noisy" in sys.argv)
            print(f"{name:17}{'  '.join(f'{each:7.1%}' for each in table[name])}", flush=True)
    print(f"{'mean':17}{'  '.join(f'{mean(column):7.1%}' for column in zip(*table.values(), strict=True))}")
