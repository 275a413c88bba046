"""Starting the process in which clingo runs, talking to it, and ending it."""

import marshal
import os
import re
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from blicket.errors import InputError

#: The bounds on one question, unless BLICKET_SOLVER_SECONDS and BLICKET_SOLVER_MEGABYTES say otherwise.
SECONDS = 15
MEGABYTES = 2048

# Grounding is mostly small allocations. Told to keep what is freed, glibc makes it a tenth faster.
_ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=4096:glibc.malloc.trim_threshold=268435456"}


def limits() -> tuple[int, int]:
    """The seconds and the megabytes that one question may take."""
    return _limit("BLICKET_SOLVER_SECONDS", SECONDS), _limit("BLICKET_SOLVER_MEGABYTES", MEGABYTES)


def _limit(variable: str, default: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not re.fullmatch(r"[1-9][0-9]{0,6}", text):
        raise InputError(f"{variable} must be a whole number from 1 to 9999999, not {text!r}")
    return int(text)


class Worker:
    def __init__(self, seconds: float, megabytes: int) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), str(seconds), str(megabytes << 20)]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, env=_ALLOCATOR | dict(os.environ)
        )
        self.stop = weakref.finalize(self, _stop, self._process, self._log)
        self.busy = False
        self.printed = 0

    def call(self, *question: Any) -> tuple[list[Any], float]:
        """What a function of worker.py returns, given its name and arguments, and the CPU seconds that it took."""
        assert self._process.stdin and self._process.stdout
        self.busy = True
        self._process.stdin.write(marshal.dumps(question))
        self._process.stdin.flush()
        found, seconds = marshal.loads(marshal.load(self._process.stdout))
        self.printed += sum(map(len, found))
        self.busy = False
        return found, seconds

    def last_words(self) -> tuple[int, str]:
        status = self._process.wait()
        self._log.seek(0)
        return status, self._log.read().decode(errors="replace")


def _stop(process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
    process.kill()
    with suppress(OSError), log, process:  # Leaving the block closes the pipes and waits.
        pass
