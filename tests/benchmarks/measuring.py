"""What the benchmarks share: whole processes, timed in CPU seconds with their children."""

import json
import os
import subprocess
import sys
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
