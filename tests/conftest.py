import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from blicket.grammar.grammar import Grammar

# A background job ignores Ctrl-C, and would hand that on to the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and cases, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the public corpora are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def grammar():
    """The default grammar, shared so that each shape is solved once."""
    return Grammar()


@pytest.fixture
def cli(tmp_path):
    """Run the command in a scratch folder. With --json, the result has what it printed as `.json`."""

    def run(*arguments, status=0, stdin=None, **environment):
        command = [sys.executable, "-m", "blicket", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | environment
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        if "--json" in arguments and status == 0 and stdin is None:
            done.json = json.loads(done.stdout)
        return done

    return run


@pytest.fixture
def variant(tmp_path):
    """Write a rule file that is the default grammar and some more lines."""

    def write(text, name="variant.lp"):
        (tmp_path / name).write_text(f'#include "grammar_rules.lp".\n{text}\n', encoding="utf-8")
        return tmp_path / name

    return write
