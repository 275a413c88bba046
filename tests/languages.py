"""A small generated language in any of the six word orders. Its grammar is here, and owes nothing to blicket's."""

import json
import random

NAMES = ["john", "mary", "bill", "sue"]
NOUNS = ["dog", "cat", "ball", "cup", "bird"]
DETERMINERS = ["the", "a"]
TRANSITIVES = ["see", "like", "chase", "want", "hit"]
INTRANSITIVES = ["sleep", "run", "fall"]
ORDERS = ["SVO", "SOV", "VSO", "VOS", "OVS", "OSV"]

SIGNATURE = {
    **dict.fromkeys(NAMES, "e"),
    **dict.fromkeys(NOUNS + INTRANSITIVES, "<e,t>"),
    **dict.fromkeys(DETERMINERS, "<<e,t>,e>"),
    **dict.fromkeys(TRANSITIVES, "<e,<e,t>>"),
}


def word(constant):
    """Words look nothing like their constants."""
    return f"w{list(SIGNATURE).index(constant)}"


def noun_phrase(rng):
    if rng.random() < 0.5:
        name = rng.choice(NAMES)
        return word(name), name
    determiner, noun = rng.choice(DETERMINERS), rng.choice(NOUNS)
    return f"{word(determiner)} {word(noun)}", f"{determiner}({noun})"


def sentence(rng, order):
    parts = {"S": noun_phrase(rng)}
    if rng.random() < 0.7:
        parts["O"] = noun_phrase(rng)
    verb = rng.choice(TRANSITIVES if "O" in parts else INTRANSITIVES)
    meaning = f"{verb}({','.join(part[1] for part in parts.values())})"
    parts["V"] = (word(verb), verb)
    return " ".join(parts[role][0] for role in order if role in parts), meaning


def corpus(order, size=500, distractors=2, seed=0, missing=0.0, signature=True):
    """Training lines, and 100 test lines whose utterances are not among them."""
    rng = random.Random(seed)
    training = [{"signature": SIGNATURE}] if signature else []
    for _ in range(size):
        utterance, meaning = sentence(rng, order)
        meanings = [sentence(rng, order)[1] for _ in range(distractors)]
        meanings.append(sentence(rng, order)[1] if rng.random() < missing else meaning)
        rng.shuffle(meanings)
        training.append({"utterance": utterance, "meanings": meanings})
    heard, test = {line.get("utterance") for line in training}, {}
    while len(test) < 100:
        utterance, meaning = sentence(rng, order)
        if utterance not in heard:
            test[utterance] = {"utterance": utterance, "meanings": [meaning]}
    return training, list(test.values())


def write(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path
