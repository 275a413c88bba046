"""What the benchmarks share: whole processes, timed in CPU seconds with their children."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).resolve().parents[3] / "shared"


class Run(NamedTuple):
    result: dict
    seconds: float
    #: The peak of the largest process.
    megabytes: float


def need_shared():
    if not SHARED.is_dir():
        print("skipped: the public corpora are not in ../shared")
        sys.exit()


def command(*arguments):
    line = [sys.executable, "-m", "blicket", *map(str, arguments), "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return Run(json.loads(output), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def timed(action):
    """The result of an action, and its CPU seconds in this process and in its solvers. It needs Linux."""

    def now():
        children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
        running = sum(int(Path(f"/proc/{child}/schedstat").read_text().split()[0]) for child in children)
        return time.process_time() + running / 1e9 + sum(os.times()[2:4])

    start = now()
    result = action()
    return result, now() - start
