"""Saving a run as it goes, and going on from where one stopped."""

import hashlib
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from blicket.corpus.records import Declaration, Example, Record
from blicket.errors import InputError, ObservationError, Place
from blicket.model import Listener, Model, Progress
from blicket.runs.recording import Recorder
from blicket.saving import spare_name, write_atomically
from blicket.storage import save, text_of
from blicket.views.results import Summary

#: Checkpoints are spaced so that they take at most this share of a run.
OVERHEAD = 0.05
#: Ctrl-C waits so many seconds for the observation in hand, so that everything heard can be saved.
GRACE = 2.0


def beside(out: Path) -> Path:
    """Where checkpoints go if `out` is taken. A finished model is replaced only by a finished one."""
    return out.with_name(f"{out.name}.checkpoint")


def resumed(resume: Path, out: Path) -> Path:
    """The file to go on from, if the same run is to go on: the checkpoint beside `out`, where it left one."""
    checkpoint = beside(out)
    if resume.resolve() != out.resolve() or not checkpoint.exists():
        return resume
    if out.exists() and out.stat().st_mtime > checkpoint.stat().st_mtime:
        raise InputError(
            f"the model is newer than {checkpoint}; give --new-input to go on from the model, "
            f"or --resume {checkpoint} to finish the run that left the checkpoint",
            Place(str(out)),
        )
    return checkpoint


class Checkpointed:
    """A run that ends by saving its model as `out`, and its measures as `record`."""

    def __init__(
        self,
        model: Model,
        out: Path,
        seconds: float,
        tell: Callable[[str], None] = lambda _: None,
        *,
        source: Path | None = None,
        record: Path | None = None,
        force: bool = False,
    ) -> None:
        """`source` is the file that the model came from. If that is this run's checkpoint, it is written over."""
        self.model, self.out, self.seconds, self.tell, self.record, self.force = (
            model,
            out,
            seconds,
            tell,
            record,
            force,
        )
        own = source.resolve() if source and model.progress else None
        self._inherits = own == beside(out).resolve()
        self.path = beside(out) if self._inherits or (out.exists() and own != out.resolve()) else out
        #: Whether `path` holds a checkpoint of this run.
        self.saved = False
        self._recorder: Recorder | None = None
        self._records, self._observations, self._skipped = 0, 0, Counter[str]()
        self._digest = hashlib.sha256()
        self._due = time.monotonic() + seconds
        self._busy = self._interrupted = False
        self._impatience = threading.Timer(GRACE, os.kill, (os.getpid(), signal.SIGINT))

    def learn(
        self, records: Iterable[Record], on_skip: Listener, live: bool = False, recorder: Recorder | None = None
    ) -> Summary:
        """As `Model.learn`. If the model is a checkpoint, the summary covers the whole of its run."""

        def skipped(error: ObservationError) -> None:
            self._skipped[error.reason] += 1
            on_skip(error)

        stream, self._recorder = iter(records), recorder
        self._catch_up(stream)
        if beside(self.out).exists() and not self._inherits:
            kept = beside(self.out).rename(spare_name(beside(self.out)))
            self.tell(f"the checkpoint of an earlier run is now {kept}; --resume it, or delete it")
        try:
            with self._patience():
                (recorder or self.model).learn(
                    self._watched(stream if live else self.model.ahead(stream)), on_skip=skipped, live=True
                )
        finally:
            self._save_record()
        return Summary(self._observations, self._learned_from, dict(sorted(self._skipped.items())))

    def finish(self) -> None:
        if self._recorder and self.record:
            self._recorder.save(self.record, self.force)
        save(self.model, self.out, self.force)  # Last of all: to resume a finished model is to hear the corpora again.
        beside(self.out).unlink(missing_ok=True)

    @property
    def _learned_from(self) -> int:
        return self._observations - self._skipped.total()

    def _catch_up(self, stream: Iterator[Record]) -> None:
        """Pass over what the model has heard already, which must be just what the corpora begin with."""
        if progress := self.model.progress:
            for record in islice(stream, progress.records):
                self._count(record)
            if self._digest.hexdigest() != progress.digest:
                raise InputError(
                    f"a run was stopped after {progress.observations} observations, and these corpora do not begin "
                    "with them; give its corpora and options to finish it, or --new-input to leave it, "
                    "and go on from the very file that --resume names"
                )
            self._skipped.update(progress.skipped)
            self.model.progress = None

    def _count(self, record: Record) -> None:
        content = record.observation if isinstance(record, Example) else None
        self._digest.update(ascii(record[1:] if isinstance(record, Declaration) else content).encode())
        self._records += 1
        self._observations += not isinstance(record, Declaration)

    def _watched(self, stream: Iterator[Record]) -> Iterator[Record]:
        """The model is whole only between records, so only there is it saved."""
        while True:
            try:
                record = next(stream, None)
                self._busy = True
            except KeyboardInterrupt:
                self._save()
                raise
            if record is None:
                break
            yield record
            self._count(record)
            if self._interrupted or time.monotonic() >= self._due:
                self._impatience.cancel()
                self._save()
            self._busy = False
            if self._interrupted:
                raise KeyboardInterrupt
        # What follows, the review and any test, may be long and cannot be saved midway.
        if self.saved or self._recorder or self.model.settings.passes > 1 or self._interrupted:
            self._save()
        self._busy = False
        if self._interrupted:
            raise KeyboardInterrupt

    def _save(self) -> None:
        if not self._learned_from:
            return
        started = time.monotonic()
        counts = (self._records, self._observations, dict(self._skipped))
        self.model.progress = Progress(*counts, self._digest.hexdigest(), self._recorder and self._recorder.state())
        try:
            write_atomically(self.path, text_of(self.model), like=self.out)
            self.saved = True
        except InputError as error:  # There may be room again by the end.
            self.tell(f"no checkpoint was saved: {error}")
        finally:
            self.model.progress = None
        self._save_record()
        spent = time.monotonic() - started
        self._due = time.monotonic() + (self.seconds and max(self.seconds, spent / OVERHEAD))

    def _save_record(self) -> None:
        with suppress(InputError, OSError):  # The checkpoint has the rows too, and `finish` reports what is wrong.
            if self._recorder and self.record:
                self._recorder.save_so_far(self.record)

    @contextmanager
    def _patience(self) -> Iterator[None]:
        """Hold the first Ctrl-C back while the model is changing."""

        def interrupt(*_: object) -> None:
            if self._interrupted or not self._busy:
                raise KeyboardInterrupt
            self._interrupted = True
            self._impatience.start()

        if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            self._impatience.cancel()
            signal.signal(signal.SIGINT, signal.default_int_handler)
