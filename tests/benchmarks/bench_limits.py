"""The time and memory that it takes to refuse input which is past a limit."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HUGE = 100_000_000


def line(**fields):
    return json.dumps({"utterance": "a", **fields}) + "\n"


def wide(size, name="a"):
    return f"f({','.join([name] * size)})"


CORPORA = {
    "words": lambda: line(utterance="a " * 90_000, meanings=["a"]),
    "candidates": lambda: line(meanings=[f"a{each}" for each in range(15_000)]),
    "Sem: lines": lambda: "Sent: a\n" + "Sem: f(a)\n" * 100_000,
    "rows of one id": lambda: "id,utterance,meaning\n" + "1,a,f(a)\n" * 20_000,
    "facts": lambda: line(scene=[f"f(a{each})" for each in range(12_000)]),
    "nodes": lambda: line(meanings=[wide(990)]),
    "nodes, in a full line": lambda: line(meanings=[f"g{each}({wide(990)})" for each in range(98)]),
    "parts": lambda: f"Sent: a\nSem: {wide(9000)}\n",
    "characters": lambda: line(meanings=[wide(90_000)]),
    "depth": lambda: line(meanings=["f(" * 900 + "a" + ")" * 900]),
    "depth of JSON": lambda: '{"utterance": ' + "[" * 150_000,
    "doubling": lambda: line(meanings=["(\\x.f(x,x))(" * 40 + "a" + ")" * 40]),
    "endless reduction": lambda: line(meanings=["(\\x.x(x))(\\x.x(x))"]),
    "100 MB line": lambda: line(utterance="a" * HUGE),
    "100 MB item": lambda: '{"data": [{"lf": "' + "a" * HUGE + '"}]}',
    "100 MB Sem:": lambda: "Sent: a\nSem: " + "a" * HUGE,
    "100 MB cell": lambda: "utterance,meaning\na," + "a" * HUGE,
    "100 MB of no format": lambda: "a" * HUGE,
}
LEXICONS = {
    "lexicon line of arrows": lambda: ":- S\n" + "=" * 19_999,
    "lexicon line of spaces": lambda: ':- S\n"a"' + " " * 19_000 + "b",
    "lexicon line of entries": lambda: ":- S\n" + "a => S {" * 2400,
    "SPF lexicon line": lambda: "a :- " * 3900,
    "100 MB lexicon line": lambda: "a" * HUGE,
}


def write(name, path):
    Path(path).write_text((CORPORA | LEXICONS)[name](), encoding="utf-8")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name in CORPORA | LEXICONS:
            # Another process writes the file, since a child would be charged with this one's memory.
            subprocess.run([sys.executable, __file__, name, f"{folder}/input"], check=True)
            arguments = ["learn", "input", "--out", "model"] if name in CORPORA else ["lexicon", "input"]
            started = time.monotonic()
            process = subprocess.Popen(
                [sys.executable, "-m", "blicket", *arguments], cwd=folder, stderr=subprocess.PIPE
            )
            message = process.stderr.read().decode().strip()
            _, status, usage = os.wait4(process.pid, 0)
            assert os.waitstatus_to_exitcode(status) == 2, message
            print(f"{name:24} {time.monotonic() - started:5.2f} s {usage.ru_maxrss >> 10:4} MB  {message[-70:]}")


if __name__ == "__main__":
    write(*sys.argv[1:]) if sys.argv[1:] else main()
