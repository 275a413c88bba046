"""Clauses with up to three names, some under an operator. Run as a script, it writes `corpora/orders/`."""

import random

from conftest import ROOT
from languages import write

NAMES = ["john", "mary", "bill", "sue", "ann"]
VERBS = {1: ["sleep", "run"], 2: ["see", "like", "chase"], 3: ["give", "show"]}
OPERATORS = ["not", "can"]
SIGNATURE = {
    **dict.fromkeys(NAMES, "e"),
    **{verb: "<e," * count + "t" + ">" * count for count, verbs in VERBS.items() for verb in verbs},
    "can": "<t,t>",
}


def clause(rng, order):
    """In SOV an operator follows the verb, and in SVO it precedes it."""
    subject, *objects = names = rng.sample(NAMES, rng.choice([1, 2, 2, 2, 3, 3]))
    verb, operators = rng.choice(VERBS[len(names)]), rng.sample(OPERATORS, rng.randint(0, 1))
    words = [subject, *objects, verb, *operators] if order == "SOV" else [subject, *operators, verb, *objects]
    meaning = f"{verb}({','.join(names)})"
    return " ".join(words), f"{operators[0]}({meaning})" if operators else meaning


def corpus(order, size=100, seed=0):
    rng, lines = random.Random(seed), [{"signature": SIGNATURE}]
    for _ in range(size):
        utterance, gold = clause(rng, order)
        meanings = sorted([gold, clause(rng, order)[1], clause(rng, order)[1]])
        lines.append({"utterance": utterance, "meanings": meanings, "gold": gold})
    return lines


if __name__ == "__main__":
    for order in ("SOV", "SVO"):
        write(ROOT / "corpora" / "orders" / f"{order.lower()}.jsonl", corpus(order))
