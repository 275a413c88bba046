"""The options and the output that commands share."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Protocol

import typer
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from blicket.errors import InputError, ObservationError, Place
from blicket.files import file_name, located, reporting
from blicket.saving import Kind, check_destination
lazy from blicket.corpus.reading import estimate_size, read_corpus
lazy from blicket.corpus.records import Declaration, Example, Record
lazy from blicket.lexicon.words import Spelling
lazy from blicket.logic.notation import show_meaning
lazy from blicket.model import Model
lazy from blicket.solver.rules import Rules
lazy from blicket.storage import load
lazy from blicket.views.text import printable

ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A saved model, or a written lexicon.")]
RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="The universal grammar. Default: the model's, else the project's."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Corpora = Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Files, in order; - is standard input.")]
NotationFile = Annotated[
    Path | None, typer.Option("--notation", metavar="FILE", help="An edited copy of what `corpus notation` prints.")
]
KeepCase = Annotated[bool, typer.Option("--keep-case", help="Let letter case tell words apart. A model remembers it.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="That of the corpora, if not Unicode: cp1252, gbk.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file of any kind, and keep no copy.")]
ListSkipped = Annotated[bool, typer.Option("--list-skipped", help="Report every unusable observation.")]

#: So many examples are given of a fault that may occur many times.
EXAMPLES = 20


class Result(Protocol):
    def json(self) -> dict[str, Any]: ...


def show(result: Result, as_json: bool) -> None:
    print(json.dumps(result.json()) if as_json else result, flush=True)


def warn(message: str, kind: str = "warning") -> None:

    print(f"{kind}: {printable(message)}", file=sys.stderr)


def letter_case(keep_case: bool) -> dict[str, Any]:
    """The settings that --keep-case changes."""
    return {"fold_case": False} if keep_case else {}


def open_model(path: Path, rules: Path | None, keep_case: bool = False, **settings: Any) -> Model:
    """Load a model, and say how its grammar stands to the one that the user may have in mind."""
    model = load(path, rules, **letter_case(keep_case) | settings)
    if model.progress:
        warn(f"{path} is a checkpoint of an unfinished run, after {model.progress.observations} observations", "note")
    if rules is None and not model.grammar.rules.same_as(Rules.read()):
        warn(f"{path} uses the rules that it was learned with, which differ from the project's", "note")
    if rules is not None and (entries := model.unlicensed()):
        warn(f"{rules} does not license {len(entries)} of the model's entries, which stay in use. Among them:")
        for words, category, meaning in entries[:5]:
            warn(f"{' '.join(words)} := {category} : {show_meaning(meaning)}", "  unlicensed")
    return model


def check_output(out: Path | None, kind: Kind, others: Sequence[Path | None], force: bool) -> None:
    """Refuse before the work is done, not after."""
    if out is None:
        return
    for path in (Path("/dev/stdin") if str(each) == "-" else each for each in others if each):
        if out.resolve() == path.resolve() or (out.exists() and path.exists() and out.samefile(path)):
            raise InputError("this output would overwrite an input, or another output", Place(str(out)))
    check_destination(out, kind, force)


class Skips:
    """Reports the observations that a run could not use.

    Reports wait for the end, since a corpus with nothing usable gets one message. A live run cannot wait.
    """

    def __init__(self, everything: bool = False, live: bool = False) -> None:
        self._everything, self._live = everything, live
        self._first: InputError | None = None
        self._waiting: list[str] = []
        self.reasons = Counter[str]()

    def __call__(self, error: ObservationError) -> None:
        self._first = self._first or error
        self.reasons[error.reason] += 1
        if self._live:
            warn(str(error), "skipped")
        elif self._everything or self.reasons.total() <= EXAMPLES:
            self._waiting.append(str(error))

    def require(self, usable: int, corpora: Sequence[Path]) -> None:
        if not usable:
            raise _unusable(self._first, corpora[0])

    def report(self) -> None:
        for message in self._waiting:
            warn(message, "skipped")
        if 0 < len(self._waiting) < self.reasons.total():
            warn(f"{self.reasons.total() - len(self._waiting)} more; --list-skipped shows them all", "skipped")


def _unusable(first: InputError | None, corpus: Path) -> InputError:
    first = first or InputError("it has none at all", Place(file_name(corpus), 1))
    return InputError(f"the corpus has no usable observation: {first.cause}", first.place)


def usable(corpus: Path, notation: Path | None, encoding: str | None, spelling: Spelling) -> Iterator[Record]:
    """The records of a file, which must hold a well-formed observation, or else types and nothing malformed."""
    first, examples, types = None, False, False
    for record in read_corpus(corpus, notation=notation, encoding=encoding, spelling=spelling):
        if isinstance(record, Example):
            examples = True
        elif isinstance(record, Declaration):
            types = types or any(record[1:])
        else:
            first = first or record
        yield record
    if not examples and (first or not types):
        raise _unusable(first, corpus)


def tracked(
    corpora: Sequence[Path], action: str, notation: Path | None, encoding: str | None, spelling: Spelling
) -> Iterator[Record]:
    """The records of some files, with a progress bar if someone is watching."""
    for path in corpora:  # A missing file must not come to light after hours spent on those before it.
        if str(path) != "-":
            with reporting(path):
                located(path).stat()
    records = (record for path in corpora for record in usable(path, notation, encoding, spelling))
    if not sys.stderr.isatty():
        yield from records
        return

    sizes = [estimate_size(path, notation, encoding) for path in corpora]
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False) as progress:
        task = progress.add_task(action, total=None if None in sizes else sum(size or 0 for size in sizes))
        for record in records:
            yield record
            progress.advance(task, not isinstance(record, Declaration))
