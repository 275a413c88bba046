"""Many runs at once, on this machine's cores or on a Dask cluster."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module

from blicket.errors import BlicketError, InputError, RuleError
from blicket.grammar.grammar import Grammar
from blicket.lab.apart import Outcomes, apart, attempt
from blicket.lab.runs import Run

#: The seconds that a scheduler has to answer.
PATIENCE = 10


def outcomes(runs: Sequence[Run], jobs: int | None = None, scheduler: str | None = None) -> Outcomes:
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be a whole number from 1 up, not {jobs}")
    for rules in {run.grammar.rules.files[0]: run.grammar.rules for run in runs}.values():
        with suppress(RuleError):  # Its runs will report that. The notes on a rule file are given here, once.
            Grammar(rules).solver.close()
    return _on_dask(runs, scheduler) if scheduler else apart(runs, jobs or os.cpu_count() or 1)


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
