"""Each run in a process of its own, so that nothing that befalls it can harm another."""

import gc
import multiprocessing
import os
import signal
import warnings
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from itertools import islice

from loky import BrokenProcessPool, ProcessPoolExecutor

from blicket.errors import BlicketError, Note
from blicket.lab.runs import Point, Run, perform

#: A learning curve, or why there is none.
Outcome = list[Point] | BlicketError
#: The index of each run with its outcome, as each ends. Closing it stops the rest.
Outcomes = Generator[tuple[int, Outcome]]

_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}


def apart(runs: Sequence[Run], jobs: int) -> Outcomes:
    """A pool breaks when one of its processes is killed, so no two runs share one."""
    waiting = enumerate(runs)
    running: dict[Future[list[Point]], tuple[int, ProcessPoolExecutor, Future[int]]] = {}
    try:
        while True:
            for index, run in islice(waiting, jobs - len(running)):
                pool = ProcessPoolExecutor(1, initializer=_prepare, env=_ENVIRONMENT)
                # The process inherits this mask, so Ctrl-C reaches only the one that ends them all.
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                try:
                    process = pool.submit(os.getpid)
                    running[pool.submit(perform, run)] = index, pool, process
                finally:
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                running[future][1].shutdown()
                yield running.pop(future)[0], _outcome(future)
    finally:
        for _, pool, process in running.values():
            # Loky kills a run's solver first. Unless the run is halted, it has time to start another.
            with suppress(TimeoutError, BrokenProcessPool, ProcessLookupError):
                os.kill(process.result(timeout=0), signal.SIGSTOP)
            pool.shutdown(kill_workers=True)


def attempt(run: Run) -> Outcome:
    """One run, for a worker of Dask. That is a daemon, which may start no process while it says so."""
    multiprocessing.current_process().daemon = False
    return dict(apart([run], 1))[0]


def _prepare() -> None:
    gc.set_threshold(500_000, 50, 100)
    warnings.simplefilter("ignore", Note)


def _outcome(future: Future[list[Point]]) -> Outcome:
    error = future.exception()
    if error is None:
        return future.result()
    cause = "it was killed" if isinstance(error, BrokenProcessPool) else repr(error)
    return error if isinstance(error, BlicketError) else BlicketError(f"the run stopped: {cause}")
