"""Many runs at once, on this machine's cores or on a Dask cluster."""

import os
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from functools import partial
from importlib import import_module

from blicket.errors import BlicketError, InputError
from blicket.lab.apart import Outcome, Process, attempt
from blicket.lab.runs import Run

#: The seconds that a scheduler has to answer.
PATIENCE = 10

#: The index of each run with its outcome, as each ends. Closing it stops the rest.
Outcomes = Generator[tuple[int, Outcome], None, None]


def outcomes(runs: Sequence[Run], jobs: int | None = None, scheduler: str | None = None) -> Outcomes:
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be a whole number from 1 up, not {jobs}")
    return _on_dask(runs, scheduler) if scheduler else _locally(runs, jobs or os.cpu_count() or 1)


def _locally(runs: Sequence[Run], jobs: int) -> Outcomes:
    running: set[Process] = set()
    pool = ThreadPoolExecutor(jobs)
    futures = {}
    try:
        for index, run in enumerate(runs):
            futures[pool.submit(attempt, run, running)] = index
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        while unfinished := [future for future in futures if not future.done()]:
            for process in running.copy():
                process.terminate()
            wait(unfinished, timeout=0.5)


def _on_dask(runs: Sequence[Run], address: str) -> Outcomes:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError("a scheduler needs Dask; install it with pip install 'dask[distributed]'") from None
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        # Given as a partial, a run is opaque to Dask, which would otherwise search its tuples for tasks.
        futures = {client.submit(partial(attempt, run), pure=False): index for index, run in enumerate(runs)}
        for future in distributed.as_completed(futures, loop=client.loop):
            try:
                outcome = future.result()
            except Exception as error:  # Whatever the cluster did to one run, the others go on.
                outcome = BlicketError(f"the run failed on the cluster: {error!r}")
            yield futures[future], outcome
