"""Grammars × corpora × settings × seeds, as a tidy CSV file that a later sweep can go on from."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from blicket.errors import BlicketError, InputError, Place
from blicket.files import PathLike, read_text
from blicket.lab.apart import Outcome
from blicket.lab.comparison import Progress
from blicket.lab.grammars import DEFAULT
from blicket.lab.runs import Design, Point, Run, plan, to_criterion
from blicket.lab.scheduling import outcomes
from blicket.learners.settings import Settings
from blicket.saving import write_atomically
from blicket.views.sheets import cell
from blicket.views.text import printable

#: The columns before those of the settings, and after them.
LABELS = ("run", "grammar", "corpus", "seed")
RESULTS = ("status", "final", *Point._fields, "to_criterion", "error")

Row = dict[str, str]


@dataclass(frozen=True)
class Swept:
    path: str
    runs: int
    #: How many of them the file already had.
    resumed: int
    #: The message of each run that failed.
    failures: tuple[str, ...]
    #: How many finished runs of other sweeps the file has too. They are kept.
    others: int

    def json(self) -> dict[str, Any]:
        counts = {"runs": self.runs, "resumed": self.resumed, "failed": len(self.failures), "others": self.others}
        return {"out": self.path, **counts, "failures": list(self.failures)}

    def __str__(self) -> str:
        done = self.runs - self.resumed - len(self.failures)
        kept = f"; it also keeps {self.others} runs with other rules, data or options" if self.others else ""
        counts = f"{done} done now, {self.resumed} done before, {len(self.failures)} failed"
        return printable(f"{self.runs} runs in {self.path}: {counts}{kept}")


def sweep(
    corpora: Sequence[PathLike],
    out: PathLike,
    rules: Sequence[PathLike] = DEFAULT,
    *,
    seeds: int = 5,
    settings: Mapping[str, Sequence[Any]] | None = None,
    design: Design | None = None,
    test: PathLike | None = None,
    lexicon: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Swept:
    """Do the runs that `out` lacks. It is rewritten whole as each ends, so a stop loses only those under way."""
    planned = plan(corpora, rules, settings or {}, seeds, design or Design(), test, lexicon)
    runs = {run.fingerprint(): run for run in planned}
    sheet = _read(out)
    others = [key for key in sheet if key not in runs and _finished(sheet[key])]
    waiting = [key for key in runs if not _finished(sheet.get(key, ()))]
    failures = {}

    def save() -> None:
        _write(out, [row for key in (*others, *runs) for row in sheet.get(key, ())])

    save()
    with closing(outcomes([runs[key] for key in waiting], jobs, scheduler)) as ended:
        for count, (index, outcome) in enumerate(ended, 1):
            key, run = waiting[index], runs[waiting[index]]
            sheet[key] = _rows(key, run, outcome)
            save()
            if isinstance(outcome, BlicketError):
                failures[index] = f"{run.grammar.name} on {run.material.name}, seed {run.seed}: {outcome}"
            if progress:
                progress(count, len(waiting))
    messages = tuple(message for _, message in sorted(failures.items()))
    return Swept(str(out), len(runs), len(runs) - len(waiting), messages, len(others))


def _finished(rows: Iterable[Row]) -> bool:
    return any(row["final"] == "1" for row in rows)


def _rows(key: str, run: Run, outcome: Outcome) -> list[Row]:
    """One row for each test of a run, or one for its failure."""
    labels = {"run": key, "grammar": run.grammar.name, "corpus": run.material.name, "seed": run.seed}
    labels |= {name: getattr(run.chosen(), name) for name in run.settings}
    if isinstance(outcome, BlicketError):
        return [_cells({**labels, "status": "failed", "final": 0, "error": str(outcome)})]
    labels |= {"status": "ok", "to_criterion": to_criterion(outcome, run.design.criterion) or ""}
    return [_cells({**labels, "final": int(point is outcome[-1]), **point._asdict()}) for point in outcome]


def _cells(values: Mapping[str, Any]) -> Row:
    return {name: "" if value is None else cell(value) for name, value in values.items()}


def _read(path: PathLike) -> dict[str, list[Row]]:
    """The rows of each run that a file has."""
    sheet: dict[str, list[Row]] = {}
    reader = csv.DictReader(io.StringIO(read_text(path) if Path(path).exists() else ""))
    try:
        if reader.fieldnames and not {*LABELS, "status", "final"} <= set(reader.fieldnames):
            raise csv.Error("this is not the file of a sweep, and would be overwritten; choose another")
        for row in reader:
            if None in row or None in row.values():
                raise csv.Error("this row does not have one cell for each column; mend or delete it")
            sheet.setdefault(row["run"], []).append(row)
    except csv.Error as error:
        raise InputError(str(error), Place(str(path), reader.line_num)) from None
    return sheet


def _write(path: PathLike, rows: Iterable[Row]) -> None:
    rows = list(rows)
    used = dict.fromkeys(name for row in rows for name in row)
    settings = [field.name for field in fields(Settings) if field.name in used]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys((*LABELS, *settings, *RESULTS, *used))), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    write_atomically(path, text.getvalue())
