"""One run in a process of its own, so that nothing that befalls it can harm another."""

import gc
import os
import pickle
import signal
import subprocess
import sys

from blicket.errors import BlicketError
from blicket.lab.runs import Point, Run, perform

#: A learning curve, or why there is none.
Outcome = list[Point] | BlicketError
Process = subprocess.Popen[bytes]


def attempt(run: Run, running: set[Process] | None = None) -> Outcome:
    """`running` holds the process for as long as it lives, for a caller that may have to stop it."""
    running = set() if running is None else running
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process:
        running.add(process)
        output, messages = process.communicate(pickle.dumps(run))
    running.remove(process)
    if process.returncode:
        last = messages.decode(errors="replace").strip().rpartition("\n")[2]
        return BlicketError(f"the run stopped with status {process.returncode}: {last or 'it was killed'}")
    outcome: Outcome = pickle.loads(output)
    return outcome


def _serve() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwinding ends the solver's process too.
    gc.set_threshold(500_000, 50, 100)
    try:
        outcome: Outcome = perform(pickle.load(sys.stdin.buffer))
    except BlicketError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
