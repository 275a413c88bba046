"""`shell`, and the commands that explain."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from blicket.cli.common import AsJson, KeepCase, ModelFile, RulesFile, letter_case, open_model, show
lazy from blicket.api import new
lazy from blicket.explain import failure, probability, queries
lazy from blicket.explain.derivations import derivations
lazy from blicket.explain.truth import read_facts
lazy from blicket.shell.loop import run
lazy from blicket.shell.session import Session

app = typer.Typer()

Sentence = Annotated[str, typer.Argument(metavar="SENTENCE")]
ReadingNumber = Annotated[int, typer.Option(metavar="RANK", min=1, help="Which reading, counting from the best.")]


class Form(StrEnum):
    text = "text"
    html = "html"
    latex = "latex"


@app.command()
def shell(
    model: Annotated[Path | None, typer.Argument(metavar="[MODEL]", help="Default: an empty lexicon.")] = None,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Parse, teach and question a model interactively, or by a script on standard input."""
    run(
        Session(open_model(model, rules, keep_case) if model else new(rules=rules, **letter_case(keep_case)), rules),
        as_json,
    )


@app.command()
def derive(
    model: ModelFile,
    sentence: Sentence,
    every: Annotated[bool, typer.Option("--every", help="Every derivation, in normal form or not.")] = False,
    form: Annotated[Form, typer.Option("--format", help="HTML and LaTeX are whole documents.")] = Form.text,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Draw one derivation for each meaning of a sentence."""
    found = derivations(open_model(model, rules, keep_case), sentence, every=every)
    if as_json or form is Form.text:
        show(found, as_json)
    else:
        print(found.html() if form is Form.html else found.latex())


@app.command()
def why(
    model: ModelFile,
    sentence: Sentence,
    reading: ReadingNumber = 1,
    exact: Annotated[bool, typer.Option("--exact", help="Add fractions, and a formula.")] = False,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Show the factors of a reading's probability."""
    show(probability.why(open_model(model, rules, keep_case), sentence, reading, exact=exact), as_json)


@app.command()
def why_not(
    model: ModelFile,
    sentence: Sentence,
    scene: Annotated[str | None, typer.Option(metavar="FACTS", help="Facts, with ; between them.")] = None,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Show why a sentence has no parse, or which part of each reading fails in a scene."""
    show(
        failure.why_not(open_model(model, rules, keep_case), sentence, None if scene is None else read_facts(scene)),
        as_json,
    )


@app.command()
def ask(
    model: ModelFile,
    sentence: Sentence,
    query: Annotated[str, typer.Argument(help="The body of an ASP rule, such as constituent(0,2,Category).")],
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Ask an ASP query of a sentence's chart."""
    show(queries.ask(open_model(model, rules, keep_case), sentence, query), as_json)
