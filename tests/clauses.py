"""Clauses with two or three names, most under an operator. Run as a script, it writes `corpora/orders/`.

There are only eight words and no false candidates, so that what a learner waits for is the word order.
"""

import random

from conftest import ROOT
from languages import write

NAMES = ["john", "mary", "bill", "sue"]
VERBS = {2: "see", 3: "show"}
OPERATORS = ["not", "can"]
SIGNATURE = {
    **dict.fromkeys(NAMES, "e"),
    **{verb: "<e," * count + "t" + ">" * count for count, verb in VERBS.items()},
    "can": "<t,t>",
}


def clause(rng, order):
    """In SOV an operator follows the verb, and in SVO it precedes it."""
    subject, *objects = names = rng.sample(NAMES, rng.choice([2, 3]))
    verb, operators = VERBS[len(names)], rng.sample(OPERATORS, int(rng.random() < 0.7))
    words = [subject, *objects, verb, *operators] if order == "SOV" else [subject, *operators, verb, *objects]
    meaning = f"{verb}({','.join(names)})"
    return " ".join(words), f"{operators[0]}({meaning})" if operators else meaning


def corpus(order, size=60, seed=0):
    rng, lines = random.Random(seed), [{"signature": SIGNATURE}]
    for _ in range(size):
        utterance, meaning = clause(rng, order)
        lines.append({"utterance": utterance, "meanings": [meaning]})
    return lines


if __name__ == "__main__":
    for order in ("SOV", "SVO"):
        write(ROOT / "corpora" / "orders" / f"{order.lower()}.jsonl", corpus(order))
