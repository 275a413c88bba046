"""The options and the output that commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol

import typer

from blicket.errors import InputError, ObservationError, Place

if TYPE_CHECKING:
    from blicket.corpus.records import Record
    from blicket.model import Model

ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A saved model, or a lexicon in NLTK's syntax.")]
RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="The universal grammar. Default: the model's, else the project's."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]

#: So many examples are given of a fault that may occur many times.
EXAMPLES = 20


class Result(Protocol):
    def json(self) -> dict[str, Any]: ...


def show(result: Result, as_json: bool) -> None:
    print(json.dumps(result.json()) if as_json else result, flush=True)


def warn(message: str, kind: str = "warning") -> None:
    from blicket.render.text import printable

    print(f"{kind}: {printable(message)}", file=sys.stderr)


def open_model(path: Path, rules: Path | None, **settings: Any) -> Model:
    """Load a model, and say how its grammar stands to the one that the user may have in mind."""
    from blicket.logic.notation import show_meaning
    from blicket.solver.rules import Rules
    from blicket.storage import load

    model = load(path, rules, **settings)
    if rules is None and not model.grammar.rules.same_as(Rules.read()):
        warn(f"{path} uses the rules that it was learned with, which differ from the project's", "note")
    if rules is not None and (entries := model.unlicensed()):
        warn(f"{rules} does not license {len(entries)} of the model's entries, which stay in use. Among them:")
        for words, category, meaning in entries[:5]:
            warn(f"{' '.join(words)} := {category} : {show_meaning(meaning)}", "  unlicensed")
    return model


def check_destination(out: Path | None, others: list[Path | None], option: str = "--out") -> None:
    """Refuse before the work is done, not after."""
    if out is None:
        return
    if out.is_dir() or not out.resolve().parent.is_dir():
        raise InputError(f"{option} must name a file in a folder that exists", Place(str(out)))
    for path in filter(None, others):
        if out.resolve() == path.resolve() or (out.exists() and path.exists() and out.samefile(path)):
            raise InputError(f"{option} would overwrite an input, or another output", Place(str(out)))


class Skips:
    """Reports the observations that a run could not use.

    Reports wait for the end, since a corpus with nothing usable gets one message. A live run cannot wait.
    """

    def __init__(self, everything: bool = False, live: bool = False) -> None:
        self._everything, self._live = everything, live
        self._first: InputError | None = None
        self._waiting: list[str] = []
        self._count = 0

    def __call__(self, error: ObservationError) -> None:
        self._first = self._first or error
        self._count += 1
        if self._live:
            warn(str(error), "skipped")
        elif self._everything or self._count <= EXAMPLES:
            self._waiting.append(str(error))

    def report(self, usable: int, corpora: Sequence[Path]) -> None:
        if not usable:
            first = self._first or InputError("it is empty", Place(str(corpora[0]), 1))
            raise InputError(f"the corpus has no usable observation: {first.cause}", first.place)
        for message in self._waiting:
            warn(message, "skipped")
        if 0 < len(self._waiting) < self._count:
            warn(f"{self._count - len(self._waiting)} more; --list-skipped shows them all", "skipped")


def tracked(corpora: Sequence[Path], action: str) -> Iterator[Record]:
    """The records of some files, with a progress bar if someone is watching."""
    from blicket.corpus.reading import estimate_size, read_corpus
    from blicket.corpus.records import Declaration

    sizes = [estimate_size(path) for path in corpora]
    records: Iterable[Record] = (record for path in corpora for record in read_corpus(path))
    if not sys.stderr.isatty():
        yield from records
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as progress:
        task = progress.add_task(action, total=None if None in sizes else sum(size or 0 for size in sizes))
        for record in records:
            yield record
            progress.advance(task, not isinstance(record, Declaration))
