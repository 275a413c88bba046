"""The commands that try other universal grammars."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from blicket.cli import rules as rule_commands
from blicket.cli.common import AsJson, Force, KeepCase, ModelFile, letter_case, open_model, show, warn
from blicket.errors import BlicketError, InputError
lazy from blicket.lab import comparison as comparing
lazy from blicket.lab import judgements as judging
lazy from blicket.lab import permutations as orders
lazy from blicket.lab import sweeping
lazy from blicket.lab.figures import check_figure, draw
lazy from blicket.lab.runs import Design
lazy from blicket.storage import load

app = typer.Typer()
app.add_typer(rule_commands.app, name="rules")

Grammars = Annotated[
    list[str] | None,
    typer.Option("--rules", metavar="FILE", help="A rule file, a family or a variant's name. Repeat it for more."),
]
Seeds = Annotated[int, typer.Option(metavar="COUNT", help="Each seed is another order and held-out set.")]
Test = Annotated[Path | None, typer.Option(metavar="CORPUS", help="Test on this, and hold nothing out.")]
Start = Annotated[Path | None, typer.Option("--lexicon", metavar="FILE", help="Entries to start from.")]
HeldOut = Annotated[float, typer.Option(metavar="SHARE", help="The share of distinct utterances to test on.")]
Points = Annotated[int, typer.Option(metavar="COUNT", help="How many times each run is tested.")]
Criterion = Annotated[float, typer.Option(metavar="ACCURACY", help="What counts as having learned.")]
Shuffle = Annotated[bool, typer.Option("--shuffle/--in-order", help="Whether a seed reorders the corpus.")]
Jobs = Annotated[int | None, typer.Option(metavar="COUNT", help="Runs at a time. Default: one for each core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]


@app.command()
def permutations(
    categories: Annotated[list[str] | None, typer.Argument(metavar="[CATEGORY]...", help="| is either slash.")] = None,
    chain: Annotated[int | None, typer.Option(metavar="LENGTH", help="The sequence A|B, B|C, ...")] = None,
    goal: Annotated[str | None, typer.Option(metavar="CATEGORY", help="Default: the first one's result.")] = None,
    rules: Grammars = None,
    as_json: AsJson = False,
) -> None:
    """Show in which orders a grammar derives some categories."""
    if bool(categories) == (chain is not None):
        raise InputError("give either some categories or --chain")
    show(orders.permutations(categories or orders.chain(chain or 0), rules or ["default"], goal), as_json)


@app.command()
def judge(
    model: ModelFile,
    judgements: Annotated[Path, typer.Argument(metavar="JUDGEMENTS", help="Sentences, starred or with meanings.")],
    repair: Annotated[bool, typer.Option("--repair", help="Count readings that need repair, too.")] = False,
    rules: Grammars = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Run judgements against a lexicon, and show how grammars differ on them."""
    opened = load(model, **letter_case(keep_case)) if rules else open_model(model, None, keep_case)
    show(judging.judge(opened, judgements, rules or (), repair=repair), as_json)


@app.command()
def compare(
    corpus: Annotated[Path, typer.Argument(metavar="CORPUS", help="The observations to learn from.")],
    rules: Grammars = None,
    seeds: Seeds = 5,
    figure: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the curves: PNG, SVG or PDF.")] = None,
    others: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A setting.")] = None,
    test: Test = None,
    lexicon: Start = None,
    held_out: HeldOut = 0.2,
    points: Points = 16,
    criterion: Criterion = 0.9,
    shuffle: Shuffle = True,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Learn one corpus under several grammars and seeds."""
    if figure:
        check_figure(figure, force)
    comparison = comparing.compare(
        corpus,
        rules or ["default"],
        seeds=seeds,
        settings=_settings(others),
        design=Design(held_out, points, criterion, shuffle),
        test=test,
        lexicon=lexicon,
        jobs=jobs,
        scheduler=scheduler,
        progress=_progress,
    )
    show(comparison, as_json)
    if figure:
        draw(comparison, figure, force)


@app.command()
def sweep(
    corpora: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Each is learned on its own.")],
    out: Annotated[Path, typer.Option(metavar="CSV", help="The results. Runs that it has are not done again.")],
    rules: Grammars = None,
    seeds: Seeds = 5,
    others: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=A,B", help="Values to try.")] = None,
    test: Test = None,
    lexicon: Start = None,
    held_out: HeldOut = 0.2,
    points: Points = 16,
    criterion: Criterion = 0.9,
    shuffle: Shuffle = True,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Run grammars × corpora × settings × seeds, and write tidy CSV."""
    swept = sweeping.sweep(
        corpora,
        out,
        rules or ["default"],
        seeds=seeds,
        settings={name: values.split(",") for name, values in _settings(others).items()},
        design=Design(held_out, points, criterion, shuffle),
        test=test,
        lexicon=lexicon,
        jobs=jobs,
        scheduler=scheduler,
        progress=_progress,
    )
    if len(swept.failures) == swept.runs:
        raise BlicketError(f"every run failed; the first was {swept.failures[0]}")
    for failure in swept.failures:
        warn(failure, "failed")
    show(swept, as_json)


def _settings(options: list[str] | None) -> dict[str, str]:
    settings = {name.replace("-", "_"): value for name, _, value in (each.partition("=") for each in options or ())}
    if len(settings) < len(options or ()):
        raise InputError("--set names a setting twice; in a sweep, give its values as NAME=A,B")
    return settings


def _progress(ended: int, runs: int) -> None:
    if sys.stderr.isatty():
        print(f"{ended} of {runs} runs", end="\r" if ended < runs else "\n", file=sys.stderr, flush=True)
