"""How the cost of learning grows: with the corpus, the vocabulary, the utterance, the meaning and the candidates."""

import json
import os
import re
import tempfile
from pathlib import Path

from measuring import SHARED, command, timed

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def copies(count, renamed, path):
    """Adam, several times over. Renamed, each copy has words and lemmas of its own."""
    data = json.loads((SHARED / "corpora" / "adam-train.json").read_text(encoding="utf-8"))["data"]
    with path.open("w", encoding="utf-8") as file:
        for copy in range(count):
            mark = str(copy) * renamed
            for index, item in enumerate(data):
                item = {"words": [mark + word for word in item["words"]], "lf": re.sub(r"\|", f"|{mark}", item["lf"])}
                file.write(",\n" if copy or index else '{"data": [\n')
                json.dump(item, file)
        file.write("]}")
    return path


def streaming(folder):
    once, *larger = [
        command("learn", copies(count, renamed, folder / "corpus.json"), "--out", folder / f"{count}{renamed}.model")
        for count, renamed in ((1, False), (10, False), (10, True))
    ]
    for name, run in zip(("the corpus", "the corpus and the vocabulary"), larger, strict=True):
        print(f"ten times {name}: {run.seconds / once.seconds:.1f} times the time", end=", ")
        print(f"{run.megabytes / once.megabytes:.2f} times the memory")


def phrase(size, name):
    """A noun phrase of about so many constants, in which prepositional phrases nest."""
    inner = f"{name}{size}" if size < 6 else phrase(size - 3, name)
    return rf"the(\x.and(noun{size}(x),near(x,{inner})))" if size > 1 else name


def observation(length, meanings):
    """Milliseconds for an observation whose shapes are new, and for one whose shapes are known."""
    import blicket
    from blicket.logic.notation import read_meaning

    model = blicket.new()
    model.observe("a", ["a"])
    for meaning in meanings:  # Types are settled first, so that the shapes do not change.
        model.interpreter.instances(read_meaning(meaning))
    utterance = " ".join(f"w{index}" for index in range(length))
    first = timed(lambda: model.observe(utterance, meanings))[1]
    later = timed(lambda: [model.observe(utterance, meanings) for _ in range(5)])[1] / 5
    return f"{1000 * first:.0f} / {1000 * later:.1f}"


def growth():
    print("words", {n: observation(n, ["not(see(a,the(dog)))"]) for n in (4, 8, 16, 32, 64)})
    print("nested constants", {n: observation(16, [phrase(n, "a")]) for n in (4, 7, 16, 31)})
    print("stacked operators", {n: observation(16, ["not(" * n + "see(a,b)" + ")" * n]) for n in (2, 4, 8, 16, 64)})
    conjunctions = {n: rf"\x.and({','.join(f'p{each}(x,a{each})' for each in range(n))})" for n in (2, 3, 4, 5, 10, 20)}
    print("conjuncts", {n: observation(16, [meaning]) for n, meaning in conjunctions.items()})
    print(
        "candidates", {n: observation(4, [f"see(a{each},the(dog))" for each in range(n)]) for n in (1, 10, 100, 1000)}
    )


if __name__ == "__main__":
    if SHARED.is_dir():  # This comes first, since a child is charged with the memory of this process.
        with tempfile.TemporaryDirectory() as scratch:
            streaming(Path(scratch))
    growth()
