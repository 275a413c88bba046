"""Measures of a model, taken at intervals while it learns."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from blicket.corpus.records import Declaration, Example, Record
from blicket.errors import InputError, ObservationError, Place
from blicket.files import PathLike, read_text
from blicket.logic.notation import show_meaning
from blicket.model import Corpus, Listener, Model
from blicket.saving import RECORD, write_atomically, write_file
from blicket.views.results import Summary
from blicket.views.sheets import sheet, text_of

ONLINE = "online accuracy"
SKIPPED = "skipped: "
#: The entries that are recorded for each watched word.
WATCHED = 5


class Row(NamedTuple):
    """One row of a tidy table."""

    observations: int
    measure: str
    item: str
    value: float


class Recorder:
    def __init__(
        self,
        model: Model,
        every: int = 100,
        test: Sequence[Record] = (),
        watch: Sequence[str] = (),
        online: bool = True,
    ) -> None:
        """`online` parses each utterance before it is learned from, which takes longer than the learning."""
        if every < 1:
            raise InputError(f"the interval must be from 1 up, not {every}")
        self.model, self.every, self.test, self.watch, self.online = model, every, test, watch, online
        self.rows: list[Row] = []
        #: The observations so far, those of the model's earlier runs too.
        self.seen = model.learned_from
        self._outcomes: list[bool] = []
        self._drops_rows = False

    def go_on(self, path: PathLike) -> None:
        """Begin with what the model's earlier runs measured: in its checkpoint, or else in this file."""
        if self.model.progress and self.model.progress.recording:
            self.seen, self._outcomes, rows = self.model.progress.recording
            self.rows = [Row(*row) for row in rows]
            return
        for row in read_record(path) if RECORD.fits(path) else ():
            skip = row.measure.startswith(SKIPPED)
            if row.observations > self.seen + skip:  # It is of a run that went further than this model.
                self._drops_rows = True
                break
            self.rows.append(row)
            self.seen += skip

    def state(self) -> tuple[int, list[bool], list[Row]]:
        return self.seen, self._outcomes, self.rows

    def learn(self, *corpora: Corpus, on_skip: Listener | None = None, live: bool = False) -> Summary:
        """As `Model.learn`."""

        def skipped(error: ObservationError) -> None:
            self.rows.append(Row(self.seen, SKIPPED + error.reason, str(error), 1))
            if on_skip:
                on_skip(error)

        stream = (record for corpus in corpora for record in self.model.read(corpus))
        return self.model.learn(self._watched(stream if live else self.model.ahead(stream)), on_skip=skipped, live=True)

    def _watched(self, stream: Iterable[Record]) -> Iterator[Record]:
        for record in stream:
            if isinstance(record, Declaration):
                yield record
                continue
            self.seen += 1
            if self.online and isinstance(record, Example) and record.gold is not None:
                self._outcomes.append(self.model.evaluate([record]).correct == 1)
            yield record
            if self.seen % self.every == 0:
                self._measure()
        if self.seen % self.every:
            self._measure()

    def _measure(self) -> None:
        found = [(ONLINE, "", fmean(self._outcomes))] if self._outcomes else []
        self._outcomes.clear()
        if self.test:
            found.append(("held-out accuracy", "", self.model.evaluate(self.test).accuracy))
        found += [("word order", name, share) for name, share in sorted(self.model.orders().by_verb.items())]
        for words in self.watch:
            for entry, _, probability, _ in self.model.entries(words).rows[:WATCHED]:
                found.append((f"entries of {words}", f"{entry.category} : {show_meaning(entry.meaning)}", probability))
        self.rows += [Row(self.seen, *each) for each in found]

    def save(self, path: PathLike, force: bool = False) -> None:
        write_file(path, sheet(Row._fields, self.rows), RECORD._replace(kept=self._drops_rows), force)

    def save_so_far(self, path: Path) -> None:
        """An unfinished record replaces no rows but its own."""
        text = sheet(Row._fields, self.rows)
        if self.rows and (not path.exists() or text.encode().startswith(path.read_bytes())):
            write_atomically(path, text)


def read_record(path: PathLike) -> list[Row]:
    reader = csv.reader(io.StringIO(read_text(path)))
    try:
        header, *rows = [(reader.line_num, row) for row in reader if any(row)] or [(1, [])]
    except csv.Error as error:
        raise InputError(str(error), Place(str(path), reader.line_num)) from None
    if header[1] != list(Row._fields):
        raise InputError(f"expected the columns {','.join(Row._fields)} of learn --record", Place(str(path), header[0]))
    found = []
    for line, row in rows:
        try:
            observations, measure, item, value = row
            found.append(Row(int(observations), text_of(measure), text_of(item), float(value)))
        except ValueError:
            raise InputError("expected a count, two texts and a number", Place(str(path), line)) from None
    return found
