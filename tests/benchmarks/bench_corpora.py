"""The full corpora of child-directed speech, and ten-fold cross-validation on Geo880."""

import sys
import tempfile
from pathlib import Path

from measuring import SHARED, command, need_shared

GEO = SHARED / "corpora" / "geo880"


def full(name, model):
    corpus = SHARED / "corpora" / f"{name}.all_lf.txt"
    learned = command("learn", corpus, "--out", model)
    order, probability = next(iter(command("orders", model).result["orders"].items()))
    print(
        f"{name}: {learned.result}, {learned.seconds:.0f} s, {learned.megabytes:.0f} MB, P({order}) {probability:.2f}"
    )
    print(f"  unheard utterances: {command('learn', corpus, '--holdout', '--out', model).result['test']}")


def geo(passes, model):
    folds = sorted(GEO.glob("fold*.ccg"))
    options = ["--lexicon", GEO / "np-list.lex", "--passes", passes, "--out", model]
    scores = []
    for held in folds:
        command("learn", *[fold for fold in folds if fold != held], *options)
        scores.append(command("evaluate", model, held).result)
    correct, total = [each["correct"] for each in scores], sum(each["total"] for each in scores)
    whole = command("learn", *folds, *options)
    print(f"Geo880, {passes} passes: {sum(correct)}/{total} = {sum(correct) / total:.1%}, by fold {correct}")
    print(f"  training on all: {whole.seconds:.1f} s, {whole.megabytes:.0f} MB")


if __name__ == "__main__":
    need_shared()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "model"
        for part in sys.argv[1:] or ["geo", "adam", "hagar"]:
            for passes in (1, 3) if part == "geo" else ():
                geo(passes, path)
            if part != "geo":
                full(part, path)
