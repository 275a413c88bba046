"""`convert` and `corpus`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from blicket.cli.common import AsJson, Corpora, Encoding, Force, ListSkipped, NotationFile, Skips, check_output, tracked
from blicket.errors import InputError, ObservationError
from blicket.files import read_text
from blicket.saving import CORPUS, write_file
lazy from blicket.corpus.catalogue import fetch, read_catalogue
lazy from blicket.corpus.records import Example
lazy from blicket.corpus.writing import native_line
lazy from blicket.lexicon.notations import notation_file
lazy from blicket.lexicon.words import Spelling
lazy from blicket.views.text import table

app = typer.Typer()
corpus = typer.Typer(help="List and fetch corpora.", no_args_is_help=True)
app.add_typer(corpus, name="corpus")


@app.command()
def convert(
    corpora: Corpora,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    notation: NotationFile = None,
    encoding: Encoding = None,
    force: Force = False,
    list_skipped: ListSkipped = False,
    as_json: AsJson = False,
) -> None:
    """Write corpora of any format as one native corpus."""
    check_output(out, CORPUS, [*corpora, notation], force)
    skips, written = Skips(list_skipped), 0

    def lines() -> Iterator[str]:
        nonlocal written
        for record in tracked(corpora, "converting", notation, encoding, Spelling(fold_case=False)):
            if isinstance(record, ObservationError):
                skips(record)
            else:
                written += isinstance(record, Example)
                yield native_line(record)

    if out:
        write_file(out, lines(), CORPUS, force)
    else:
        sys.stdout.writelines(lines())
    skips.report()
    if out:
        total = written + skips.reasons.total()
        summary = {"observations": total, "written": written, "skipped": skips.reasons}
        reasons = "".join(f"\n  skipped {count}: {reason}" for reason, count in skips.reasons.items())
        print(json.dumps(summary) if as_json else f"wrote {written} of {total} observations{reasons}")


@corpus.command("list")
def list_corpora(as_json: AsJson = False) -> None:
    """Name the bundled and the public corpora."""
    corpora = read_catalogue().corpora.values()
    rows = [(each.name, each.repository or "bundled", each.description) for each in corpora]
    listed = {"corpora": [each._asdict() for each in corpora]}
    print(json.dumps(listed) if as_json else table(("name", "source", "what it is"), rows, widest=100))


@corpus.command()
def get(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name from `corpus list`.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: a folder of that name.")] = None,
    mirror: Annotated[str | None, typer.Option(metavar="URL", help="Another host with the same paths.")] = None,
    as_json: AsJson = False,
) -> None:
    """Fetch a corpus from its source, check it, and say whom to cite."""
    host, corpora = read_catalogue()
    if name not in corpora:
        raise InputError(f"there is no corpus {name}; the corpora are {', '.join(corpora)}")
    found = corpora[name]
    files = [str(path) for path in fetch(found, out or Path(name), mirror or host)]
    credit = [f"source: {found.repository} at {found.commit}", f"cite: {found.citation}", f"licence: {found.licence}"]
    text = "\n".join(files + credit if found.repository else files)
    print(json.dumps(found._asdict() | {"files": files}) if as_json else text)


@corpus.command("notation")
def show_notation(family: Annotated[str, typer.Argument(metavar="events|spf|table|tagged")]) -> None:
    """Print a format's notation, to edit and pass as --notation."""
    print(read_text(notation_file(family)), end="")
