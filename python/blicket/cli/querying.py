"""`parse`, `score`, `lexicon`, `export`, `say` and `orders`."""

from pathlib import Path
from typing import Annotated

import typer

from blicket.cli.common import (
    AsJson,
    Force,
    KeepCase,
    ModelFile,
    RulesFile,
    check_output,
    open_model,
    show,
    warn,
)
from blicket.files import standard_input
from blicket.saving import LEXICON, write_file
lazy from blicket.explain.exporting import export_lexicon

app = typer.Typer()

Sentences = Annotated[str | None, typer.Argument(help="Default: one a line on standard input.")]


@app.command()
def parse(
    model: ModelFile,
    sentence: Sentences = None,
    exhaustive: Annotated[bool, typer.Option("--all", help="List and draw every reading.")] = False,
    guess: Annotated[bool, typer.Option(help="Guess at new words, where there is no other reading.")] = True,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Show the readings of a sentence, best first."""
    opened = open_model(model, rules, keep_case)
    for line in standard_input() if sentence is None else [sentence]:
        show(opened.parse(line, exhaustive=exhaustive, guess=guess), as_json)


@app.command()
def score(
    model: ModelFile,
    sentence: Sentences = None,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Show the natural logarithm of the probability of a sentence."""
    opened = open_model(model, rules, keep_case)
    for line in standard_input() if sentence is None else [sentence]:
        show(opened.score(line), as_json)


@app.command()
def lexicon(
    model: ModelFile,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]", help="Default: all.")] = None,
    min_weight: Annotated[float | None, typer.Option(metavar="W", help="Leave out lighter entries.")] = None,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """List entries with their weights and probabilities."""
    entries = open_model(model, rules, keep_case).entries(" ".join(words) if words else None)
    show(entries if min_weight is None else entries.above(min_weight), as_json)


@app.command()
def export(
    model: ModelFile,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    min_weight: Annotated[float | None, typer.Option(metavar="W", help="Leave out lighter entries.")] = None,
    force: Force = False,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Write a model's lexicon in NLTK's syntax."""
    check_output(out, LEXICON, [model], force)
    exported = export_lexicon(open_model(model, None, keep_case), min_weight)
    if out:
        write_file(out, exported.text, LEXICON, force)
    if as_json or not out:
        show(exported, as_json)
    if exported.beyond_nltk:
        warn(f"NLTK passes over {exported.beyond_nltk} of the {exported.entries} entries; each line says why", "note")


@app.command(context_settings={"ignore_unknown_options": True})  # A meaning may begin with a minus sign.
def say(
    model: ModelFile,
    meaning: Annotated[str, typer.Argument(help="In NLTK's logic notation.")],
    repair: Annotated[bool, typer.Option("--repair", help="Use entries that are not established, too.")] = False,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Show how a model would say a meaning."""
    show(open_model(model, rules, keep_case).say(meaning, repair=repair), as_json)


@app.command()
def orders(model: ModelFile, rules: RulesFile = None, as_json: AsJson = False) -> None:
    """Show the probability of each basic word order."""
    show(open_model(model, rules).orders(), as_json)
