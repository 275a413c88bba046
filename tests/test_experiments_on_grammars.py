"""`compare` and `sweep`."""

import csv
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from math import log

import pytest

import clauses
from blicket.errors import BlicketError, InputError
from blicket.lab.apart import attempt
from blicket.lab.comparison import compare
from blicket.lab.figures import draw
from blicket.lab.intervals import critical_t, estimate
from blicket.lab.runs import Design, perform, plan, split
from blicket.lab.scheduling import outcomes
from blicket.lab.sweeping import sweep
from conftest import ROOT
from languages import write

ORDERS = ROOT / "corpora" / "orders"
QUICK = Design(points=2)


@pytest.fixture
def small(tmp_path):
    return write(tmp_path / "small.jsonl", clauses.corpus("SOV", size=12))


def rows(path):
    """Time is the one column that is not reproducible."""
    with open(path, newline="", encoding="utf-8") as file:
        return [{**row, "seconds": ""} for row in csv.DictReader(file)]


@pytest.mark.parametrize("order", ["SOV", "SVO"])
def test_the_shipped_corpora_are_what_their_generator_writes(order):
    assert [*map(json.loads, (ORDERS / f"{order.lower()}.jsonl").read_text().splitlines())] == clauses.corpus(order)


def test_head_final_learns_sov_sooner_and_fails_on_svo(tmp_path):
    sov = compare(ORDERS / "sov.jsonl", ["default", "head_final"], seeds=5)
    assert len(sov.reached("default")) == len(sov.reached("head_final")) == 5
    assert sov.saved("head_final").mean > 0
    svo = compare(ORDERS / "svo.jsonl", ["default", "head_final"], seeds=1, design=QUICK)
    assert svo.final("default", "accuracy").mean >= 0.9
    assert svo.final("head_final", "accuracy").mean < 0.7  # With four names, it can memorise many of the phrases.
    assert svo.final("head_final", "log_likelihood").mean < svo.final("default", "log_likelihood").mean - 100
    assert "never" in str(svo).splitlines()[2]
    draw(sov, tmp_path / "curves.svg")
    assert "Observations to 90% accuracy" in (tmp_path / "curves.svg").read_text()


@pytest.mark.parametrize(("freedom", "value"), [(1, 12.706), (2, 4.303), (4, 2.776), (9, 2.262), (120, 1.980)])
def test_critical_values_are_those_of_the_tables(freedom, value):
    assert critical_t(freedom) == pytest.approx(value, abs=1e-3)


def test_an_interval():
    assert estimate([1, 2, 3]) == pytest.approx((2, 4.303 / 3**0.5), abs=1e-3)
    assert estimate([1]) == (1, None)


def test_a_seed_decides_the_order_and_the_held_out_utterances():
    (run,) = plan([ORDERS / "sov.jsonl"], ["default"], {}, 1, Design())
    first, again, second = (split(run.material, seed, Design()) for seed in (0, 0, 1))
    assert first == again
    assert first[1] != second[1]
    heard, held = ({each.observation.words for each in part} for part in first)
    assert heard.isdisjoint(held)
    assert heard | held == {each.observation.words for each in run.material.records[1:]}
    lines = [[each.place.line for each in split(run.material, 0, Design(shuffle=on))[0]] for on in (True, False)]
    assert lines[0] != lines[1] == sorted(lines[0])


def test_the_measures_of_a_run(tmp_path):
    names = [{"utterance": name, "meanings": [name]} for name in ("john", "mary")]
    training, test = write(tmp_path / "a.jsonl", [names[0], {"utterance": 3}]), write(tmp_path / "b.jsonl", names)
    (run,) = plan([training], ["default"], {}, 1, Design(points=1), test)
    (point,) = perform(run)
    # The first word is one of 200. Of new entries, 9 in 10 have one word, and 97 in 100 no empty word beside them.
    likelihood = log((0.9 * 0.97 + 0.001 / 2) / 1.001 / 200)
    # One hearing takes the confidence in "john" from a half to three quarters. "mary" is a miss.
    predicted = (log(0.001 + 0.999 * 0.75) + log(0.001)) / 2
    assert point[:-1] == pytest.approx((2, 1, 0.5, predicted, likelihood, 1), rel=1e-4)
    assert point.seconds > 0


def test_a_sweep_survives_a_failed_run_and_resumes(small, variant, tmp_path):
    out, broken = tmp_path / "out.csv", variant("disable(forward_raising).", "=broken.lp")
    options = {"seeds": 1, "settings": {"smoothing": ["1", "4"]}, "design": QUICK}
    first = sweep([small], out, ["default", broken], **options)
    assert (first.runs, first.resumed, len(first.failures)) == (4, 0, 2)
    assert [(row["grammar"], row["smoothing"], row["status"], row["final"]) for row in rows(out)] == [
        *(("default", smoothing, "ok", final) for smoothing in "14" for final in "01"),
        *(("'=broken", smoothing, "failed", "0") for smoothing in "14"),
    ]
    assert "did you mean disabled/1" in rows(out)[-1]["error"]
    before = out.read_text().splitlines()
    variant("disabled(forward_raising).", "=broken.lp")
    second = sweep([small], out, ["default", broken], **options)
    assert (second.resumed, second.failures, second.others) == (2, (), 0)
    assert out.read_text().splitlines()[:5] == before[:5]
    assert {row["status"] for row in rows(out)} == {"ok"}


def test_a_killed_run_fails_alone(small):
    def kill_the_first():
        while not (children := multiprocessing.active_children()):
            time.sleep(0.01)
        os.kill(children[0].pid, signal.SIGKILL)

    threading.Thread(target=kill_the_first, daemon=True).start()
    ended = dict(outcomes(plan([small], ["default"], {}, 3, QUICK), jobs=2))
    (failure,) = [each for each in ended.values() if isinstance(each, BlicketError)]
    assert "killed" in str(failure)
    assert sorted(ended) == [0, 1, 2]


def test_a_script_needs_no_guard(small, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"from blicket.lab.comparison import *\nprint(*compare({str(small)!r}, seeds=1).curves)")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("default\n", "")


def test_a_run_can_be_started_by_a_daemon_such_as_a_worker_of_dask(small):
    (run,) = plan([small], ["default"], {}, 1, QUICK)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert [point[:-1] for point in pool.apply(attempt, [run])] == [point[:-1] for point in perform(run)]


def test_a_run_is_known_by_its_content(small, variant, tmp_path):
    def fingerprint(corpus=small, text="", design=QUICK):
        return plan([corpus], [variant(text)], {}, 1, design)[0].fingerprint()

    (tmp_path / "moved").mkdir()
    same = fingerprint()
    assert same == fingerprint(shutil.copy(small, tmp_path / "moved"), "% A comment.")
    assert same != fingerprint(text="disabled(forward_raising).")
    assert same != fingerprint(design=Design(points=3))
    assert same != fingerprint(write(small, clauses.corpus("SVO", size=12)))


def test_a_sweep_overwrites_no_other_file(small):
    before = small.read_text()
    with pytest.raises(InputError, match="not the file of a sweep"):
        sweep([small], small)
    assert small.read_text() == before


@pytest.mark.parametrize(
    "options",
    [("--seeds", 0), ("--seeds", 10**9), ("--set", "smoothing=x"), ("--figure", "a.txt"), ("--rules", "head_finel")],
)
def test_bad_options_are_refused_before_any_run(cli, small, options):
    assert len(cli("compare", small, *options, status=2).stderr.splitlines()) == 1


@pytest.fixture
def scheduler(tmp_path):
    """The address of a real scheduler with two workers, all on loopback."""
    pytest.importorskip("distributed")
    file, processes = tmp_path / "scheduler.json", []

    def start(*arguments):
        line = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--scheduler-file", file]
        line += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        while not (file.exists() and file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_dask_gives_the_local_results(scheduler, small, cli, tmp_path):
    from distributed import Client

    command = ("sweep", small, "--rules", "default", "--rules", "head_final", "--seeds", 2, "--points", 2)
    cli(*command, "--out", "local.csv", PYTHONHASHSEED="1")
    with Client(scheduler) as client:
        client.wait_for_workers(2, timeout=60)
        cli(*command, "--out", "dask.csv", "--scheduler", scheduler, PYTHONHASHSEED="2")
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) == 4
    assert min(done.values()) > 0
    assert len(rows(tmp_path / "dask.csv")) == 8
    assert rows(tmp_path / "dask.csv") == rows(tmp_path / "local.csv")
