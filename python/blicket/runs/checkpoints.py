"""Saving a run as it goes, and going on from where one stopped."""

import hashlib
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from blicket.corpus.records import Declaration, Example, Record
from blicket.errors import InputError, ObservationError
from blicket.model import Listener, Model, Progress
from blicket.results import Summary
from blicket.runs.recording import Recorder
from blicket.storage import save

#: Checkpoints are spaced so that they take at most this share of a run.
OVERHEAD = 0.05
#: Ctrl-C waits so many seconds for the observation in hand, so that everything heard can be saved.
GRACE = 2.0


def beside(out: Path) -> Path:
    """Where checkpoints go if `out` is taken. A finished model is replaced only by a finished one."""
    return out.with_name(f"{out.name}.checkpoint")


class Checkpointed:
    """A run that ends by saving its model as `out`."""

    def __init__(self, model: Model, out: Path, seconds: float, tell: Callable[[str], None] = lambda _: None) -> None:
        self.model, self.out, self.seconds, self.tell = model, out, seconds, tell
        self.path = beside(out) if out.exists() or beside(out).exists() else out
        #: Whether `path` holds a checkpoint of this run.
        self.saved = False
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

        stream = iter(records)
        self._catch_up(stream)
        if recorder:
            recorder.seen = self._observations
        with self._patience():
            (recorder or self.model).learn(
                self._watched(stream if live else self.model.ahead(stream)), on_skip=skipped, live=True
            )
        return Summary(self._observations, self._learned_from, dict(sorted(self._skipped.items())))

    def finish(self) -> None:
        save(self.model, self.out)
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
                    f"the model is a checkpoint after {progress.observations} observations, and these corpora do not "
                    "begin with them; give the corpora and options of that run, or --new-input to hear all of these"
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
        if self.saved or self.model.settings.passes > 1 or self._interrupted:
            self._save()
        self._busy = False
        if self._interrupted:
            raise KeyboardInterrupt

    def _save(self) -> None:
        if not self._learned_from:
            return
        started = time.monotonic()
        self.model.progress = Progress(self._records, self._observations, dict(self._skipped), self._digest.hexdigest())
        try:
            save(self.model, self.path)
            self.saved = True
        except InputError as error:  # There may be room again by the end.
            self.tell(f"no checkpoint was saved: {error}")
        finally:
            self.model.progress = None
        spent = time.monotonic() - started
        self._due = time.monotonic() + (self.seconds and max(self.seconds, spent / OVERHEAD))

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
