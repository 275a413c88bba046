"""The public corpora that have a test set, and the full corpora of child-directed speech."""

import sys
import tempfile
from pathlib import Path

from measuring import SHARED, command, need_shared

CORPORA = SHARED / "corpora"


def measure(label, model, test, *arguments):
    learned = command("learn", *arguments, "--out", model)
    scored = command("evaluate", model, test).result if test else learned.result["test"]
    worst = min((each["accuracy"] for each in scored.get("by", {}).get("case", {}).values()), default=None)
    sure = [(each["correct"], each["total"]) for each in scored.get("calibration", ())[-1:]]
    print(
        f"{label}: {scored['correct']}/{scored['total']} = {scored['accuracy']:.1%}; worst case {worst}; surest {sure};"
        f" skipped {learned.result['skipped']}; {learned.seconds:.0f} s, {learned.megabytes:.0f} MB",
        flush=True,
    )


def questions(model):
    geo, folder = CORPORA / "geo880", CORPORA / "geoquery"
    for passes in (1, 3):
        options = ["--passes", passes, "--lexicon"]
        measure(f"Geo880, {passes}", model, geo / "test.ccg", *sorted(geo.glob("fold*")), *options, geo / "np-list.lex")
        for each in ("en", "de", "th", "zh"):
            files = folder / f"{each}-test.jsonl", folder / f"{each}-train.jsonl"
            measure(f"GeoQuery {each}, {passes}", model, *files, *options, folder / f"{each}-names.ccg")


def structures(model):
    for name, test in (("slog", "gen-sample.zip"), ("cogs", "gen-sample.tsv")):
        measure(name, model, CORPORA / name / test, CORPORA / name / "train.tsv")


def speech(model):
    for name in ("adam", "hagar"):
        measure(f"full {name}", model, None, CORPORA / f"{name}.all_lf.txt", "--holdout")
        print(f"  {next(iter(command('orders', model).result['orders'].items()))}")


if __name__ == "__main__":
    need_shared()
    with tempfile.TemporaryDirectory() as scratch:
        for part in (questions, structures, speech):
            if part.__name__ in sys.argv or not sys.argv[1:]:
                part(Path(scratch) / "model")
