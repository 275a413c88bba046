"""`learn` and `evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from blicket.cli.common import AsJson, ModelFile, RulesFile, Skips, open_model, show, tracked
from blicket.errors import InputError, Place

app = typer.Typer()

ListSkipped = Annotated[bool, typer.Option("--list-skipped", help="Report every unusable observation.")]


@app.command()
def learn(
    corpora: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Files to learn from, in order.")],
    out: Annotated[Path, typer.Option(metavar="MODEL", help="Where to save the model.")],
    learner: Annotated[str | None, typer.Option(metavar="counts|perceptron", help="Default: by the corpus.")] = None,
    preset: Annotated[str | None, typer.Option(metavar="paper", help="Follow the paper's own procedure.")] = None,
    lexicon: Annotated[Path | None, typer.Option(metavar="FILE", help="Entries to start from.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="MODEL", help="A model to go on from.")] = None,
    max_entries: Annotated[int | None, typer.Option(metavar="L", help="The most entries that a word keeps.")] = None,
    smoothing: Annotated[float | None, typer.Option(metavar="ALPHA", help="The weight of the priors in (3).")] = None,
    prune: Annotated[float | None, typer.Option(metavar="COUNT", help="Forget entries rarer than this.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="NUMBER", help="The seed of any random choice.")] = None,
    others: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Any other setting.")] = None,
    rules: RulesFile = None,
    list_skipped: ListSkipped = False,
    as_json: AsJson = False,
) -> None:
    """Learn a lexicon from corpora, one observation at a time."""
    from blicket.api import new
    from blicket.storage import save

    _check_destination(out, [*corpora, lexicon, rules])
    settings: dict[str, Any] = {"learner": learner, "preset": preset, "max_entries": max_entries}
    settings |= {"smoothing": smoothing, "prune": prune, "seed": seed}
    settings |= {name.replace("-", "_"): value for name, _, value in (each.partition("=") for each in others or ())}
    if resume and lexicon:
        raise InputError("give --lexicon to begin a model or --resume to go on with one, not both")
    model = open_model(resume, rules, **settings) if resume else new(rules=rules, lexicon=lexicon, **settings)
    skips = Skips(list_skipped)
    summary = model.learn(tracked(corpora, "learning"), on_skip=skips)
    skips.report(summary.learned_from, corpora)
    save(model, out)
    show(summary, as_json)


def _check_destination(out: Path, inputs: list[Path | None]) -> None:
    """Refuse before the work is done, not after."""
    if out.is_dir() or not out.resolve().parent.is_dir():
        raise InputError("--out must name a file in a folder that exists", Place(str(out)))
    if out.exists() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise InputError("--out would overwrite an input", Place(str(out)))


@app.command()
def evaluate(
    model: ModelFile,
    corpus: Annotated[Path, typer.Argument(metavar="CORPUS", help="Utterances with their gold meanings.")],
    rules: RulesFile = None,
    list_skipped: ListSkipped = False,
    as_json: AsJson = False,
) -> None:
    """Score the meanings that a model finds from the words alone."""
    skips = Skips(list_skipped)
    evaluation = open_model(model, rules).evaluate(tracked([corpus], "parsing"), on_skip=skips)
    skips.report(len(evaluation.outcomes), [corpus])
    show(evaluation, as_json)
