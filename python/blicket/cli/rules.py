"""`rules init`, `rules list`, `rules dump` and `rules check`."""

from pathlib import Path
from typing import Annotated

import typer

from blicket.cli.common import AsJson, show, warn
from blicket.errors import InputError
lazy from blicket.lab.editing import check_rules, copy_rules, dump_rules
lazy from blicket.lab.listing import list_rules
lazy from blicket.solver.rules import DEFAULT_RULES

app = typer.Typer(help="Copy, list, print and check rule files.", no_args_is_help=True)

File = Annotated[
    str | None, typer.Argument(metavar="[FILE]", help="A rule file or a variant's name. Default: the project's rules.")
]
FileOption = Annotated[str | None, typer.Option("--rules", metavar="FILE", help="The same as FILE.")]


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write grammar_rules.lp and asp/.")],
    as_json: AsJson = False,
) -> None:
    """Write an editable copy of the default grammar."""
    show(copy_rules(folder), as_json)


@app.command("list")
def list_(file: File = None, rules: FileOption = None, as_json: AsJson = False) -> None:
    """List each combinator and setting, with its description and place."""
    show(list_rules(_source(file, rules)), as_json)


@app.command()
def dump(
    file: File = None,
    member: Annotated[int | None, typer.Option(metavar="NUMBER", help="One grammar of a family, from 1.")] = None,
    meaning: Annotated[str | None, typer.Option(metavar="TERM", help="Add the facts of this meaning.")] = None,
    rules: FileOption = None,
    as_json: AsJson = False,
) -> None:
    """Print the program that clingo gets."""
    show(dump_rules(_source(file, rules), member, meaning), as_json)


@app.command()
def check(file: File = None, rules: FileOption = None, as_json: AsJson = False) -> None:
    """Look for mistakes in a grammar, without a corpus."""
    checked = check_rules(_source(file, rules))
    for doubt in checked.doubts:
        warn(doubt)
    show(checked, as_json)


def _source(file: str | None, option: str | None) -> str:

    if file and option:
        raise InputError("give FILE or --rules, not both")
    return file or option or str(DEFAULT_RULES)
