"""The process in which clingo runs, and the only module that imports it.

It is started as a script, and imports nothing of blicket. It answers one question after another
from standard input. Clingo's messages go straight to standard error: a Python logger would
abort the process on a message that cuts a character in two.
"""

import faulthandler
import marshal
import signal
import sys
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

import clingo


@lru_cache(maxsize=1 << 16)
def symbol(data: Any) -> clingo.Symbol:
    if isinstance(data, int):
        return clingo.Number(data)
    if isinstance(data, str):
        return clingo.String(data)
    return clingo.Function(data[0], [symbol(argument) for argument in data[1:]])


def answers(programs: list[str], facts: list[Any], most: int, separator: str) -> list[str]:
    """The shown terms of up to `most` answer sets, each as one text.

    Without a separator, the text is that of one tuple, which is the fast way out of clingo.
    """
    control = clingo.Control(["--warn=none", "--opt-mode=ignore", f"--models={most}"])
    for program in programs:
        control.add(program)
    with control.backend() as backend:
        for fact in facts:
            backend.add_rule([backend.add_atom(symbol(fact))])
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        shown = (model.symbols(shown=True) for model in models)
        return [separator.join(map(str, each)) if separator else str(clingo.Tuple_(each)) for each in shown]


def serve(seconds: float, memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A tighter bound is already in force, or the system sets none.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    with suppress(EOFError):
        while True:
            question, started = marshal.load(sys.stdin.buffer), time.process_time()
            # Grounding cannot be interrupted. This watchdog ends it even if the parent process is gone.
            faulthandler.dump_traceback_later(seconds, exit=True)
            reply = answers(*question)
            faulthandler.cancel_dump_traceback_later()
            marshal.dump((reply, time.process_time() - started), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(float(sys.argv[1]), int(sys.argv[2]))
