"""Five measures of whether a grammar was learned, on small languages with known answers.

With `noisy`, each observation has two distractors, and one in twenty lacks its true meaning. With `short`, there are
300 observations. With `disguised`, they come in another order, and every sentence is written backwards.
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
from blicket.logic.terms import canonical, rename

FOLDER = SHARED / "cases" / "languages"
RULES = {"cross-serial": "generalised_composition"}
#: In these, a meaning has several wordings.
FREE = ("particles", "case-endings", "ergative", "dropped-subjects", "coordination")


def lines(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def observations(training, options):
    chance, meanings = random.Random(0), [each["meanings"][0] for each in training]
    training = chance.sample(training, len(training)) if "disguised" in options else training
    for each in training[: 300 if "short" in options else None]:
        offered = each["meanings"]
        if "noisy" in options:
            first = offered[0] if chance.random() >= 0.05 else chance.choice(meanings)
            offered = chance.sample([first, *chance.sample(meanings, 2)], 3)
        yield {"utterance": spoken(each["utterance"], options), "meanings": offered}


def spoken(sentence, options):
    return sentence[::-1] if "disguised" in options else sentence


def pattern(sentence, meaning, types):
    """A sentence and its meaning, with each stem replaced by its type and a number. Endings stay."""
    numbers, words = {}, []
    for word in sentence.split():
        stem = max((name for name in types if word.startswith(name) and name != "the"), key=len, default="")
        words.append(stem and numbers.setdefault(stem, f"{types[stem]}{len(numbers)}"))
        words.append(word.removeprefix(stem))
    return tuple(words), canonical(rename(meaning, numbers), {"and"})


def measure(name, options):
    """A wording is right if it is the item's own, or the language is free and has a sentence of just that pattern."""
    (signature, *training), (_, *test) = lines(f"{name}-train"), lines(f"{name}-test")
    model, types = blicket.new(rules=RULES.get(name)), signature["signature"]
    model.learn(list(read_objects([signature, *observations(training, options)])))
    patterns = {pattern(each["utterance"], read_meaning(each["meanings"][0]), types) for each in training + test}
    rows = []
    for item in test:
        meaning = read_meaning(item["meanings"][0])
        good, bad = spoken(item["utterance"], options), spoken(item["starred"], options)
        parsed, said = model.parse(good), spoken(" ".join(next(iter(model.say(meaning).utterances), [()])[0]), options)
        rows.append(
            (
                bool(parsed.readings) and model.same(parsed.readings[0].meaning, meaning),
                parsed.status == "parsed",
                model.parse(bad).status != "parsed",
                model.score(good).log_probability > model.score(bad).log_probability,
                said == item["utterance"] or (name in FREE and pattern(said, meaning, types) in patterns),
            )
        )
        if "errors" in options and not all(rows[-1]):
            print(f"  {rows[-1]}: {item['utterance']}; starred: {item['starred']}; said: {said}")
    return [mean(column) for column in zip(*rows, strict=True)]


if __name__ == "__main__":
    need_shared()
    warnings.simplefilter("ignore")
    names = sorted(path.name.removesuffix("-train.jsonl") for path in FOLDER.glob("*-train.jsonl"))
    print(f"{'':17}understood  parsed  refused  ranked     said")
    table = {}
    for name in names:
        if name in sys.argv or set(names).isdisjoint(sys.argv):
            table[name] = measure(name, sys.argv)
            print(f"{name:17}{'  '.join(f'{each:7.1%}' for each in table[name])}", flush=True)
    print(f"{'mean':17}{'  '.join(f'{mean(column):7.1%}' for column in zip(*table.values(), strict=True))}")
