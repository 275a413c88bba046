"""Accuracy and speed on child-directed speech, as whole processes from a cold start."""

import json
import tempfile
from pathlib import Path

from measuring import SHARED, command, need_shared

#: Utterances a second in training, and exact meanings, of the learner of Mahon, Johnson and Steedman.
PEER = {"adam": (5.0, 0.327), "hagar": (36.0, 0.144)}


def mirrored(name, folder):
    """The corpus with each utterance reversed, and its words renamed."""
    names = {}
    for part in ("train", "test"):
        data = json.loads((SHARED / "corpora" / f"{name}-{part}.json").read_text(encoding="utf-8"))["data"]
        for item in data:
            item["words"] = [names.setdefault(word.lower(), f"w{len(names)}") for word in reversed(item["words"])]
        (folder / f"{name}-{part}.json").write_text(json.dumps({"data": data}), encoding="utf-8")
    return folder


def measure(label, name, source, model):
    learned = command("learn", source / f"{name}-train.json", "--out", model)
    scored = command("evaluate", model, source / f"{name}-test.json")
    orders = command("orders", model).result
    order, rate = next(iter(orders["orders"])), learned.result["observations"] / learned.seconds
    print(
        f"{label}: {scored.result['correct']}/{scored.result['total']} = {scored.result['accuracy']:.1%}"
        f" (peer {PEER[name][1]:.1%}); P({order}) {orders['orders'][order]:.2f}, by use {orders['by_use'][order]:.2f}\n"
        f"  learn {learned.seconds:.1f} s, {rate:.0f} a second ({rate / PEER[name][0]:.0f} times the peer),"
        f" {learned.megabytes:.0f} MB; evaluate {scored.result['total'] / scored.seconds:.0f} a second"
    )


if __name__ == "__main__":
    need_shared()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        measure("Adam", "adam", SHARED / "corpora", folder / "model")
        parse = min(command("parse", folder / "model", "do you see the dog").seconds for _ in range(5))
        print(f"  parse of one sentence {parse:.2f} s")
        measure("Adam, reversed and renamed", "adam", mirrored("adam", folder), folder / "model")
        measure("Hagar", "hagar", SHARED / "corpora", folder / "model")
