"""The command line: thin views over the Python API. A command imports what it needs when it runs."""

import gc
import io
import os
import sys
import warnings
from typing import Annotated
lazy from importlib import metadata

import typer

from blicket.cli import corpora, experimenting, interactive, laboratory, learning, querying, scenes
from blicket.cli.common import warn
from blicket.errors import BlicketError, Note

app = typer.Typer(
    help="Learn a CCG lexicon as a child might, under a universal grammar that you can edit.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (learning, querying, scenes, interactive, corpora, laboratory, experimenting):
    app.add_typer(commands.app)


def _version(asked: bool) -> None:
    if asked:
        print(f"blicket {metadata.version('blicket')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def _show_warning(message: Warning | str, category: type[Warning], *_: object) -> None:
    warn(str(message), "note" if category is Note else "warning")


def main() -> None:
    # The arrays are small, so more threads would only spin. Counts hold no cycles, so collecting can wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000, 50, 100)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.simplefilter("always", Note)
    warnings.showwarning = _show_warning  # type: ignore[assignment]
    try:
        app()
    except (BlicketError, OSError) as error:  # The second is a full disk under standard output, or the like.
        warn(str(error), "error")
        sys.exit(2)
    finally:
        gc.freeze()  # The process is ending, so a last collection would only take time.
