"""The quick version of every experiment, and the statistics that judge them."""

import csv
from dataclasses import replace
from math import exp
from random import Random

import pytest

import blicket
from blicket.experiments.catalogue import EXPERIMENTS, reproduce
from blicket.experiments.chance import matched, steady_chance, wait_and_rise
from blicket.experiments.findings import Claim, Finding, Setup, mean
from blicket.lab.intervals import estimate
from conftest import ROOT

#: The checks that the learner may or may not pass, counted from 1 with the control last.
OPEN = {"production": {4}, "spurt": {1}, "nouns-first": {1, 2}}
SLOW = {"spurt", "orders", "distractors", "noise", "free-order", "forced-choice", "links", "figure-7"}


@pytest.mark.parametrize(
    "name", [pytest.param(each, marks=pytest.mark.slow) if each in SLOW else each for each in EXPERIMENTS]
)
def test_experiment(name, grammar, tmp_path):
    finding = replace(EXPERIMENTS[name](Setup(quick=True, grammar=grammar)), name=name)
    unmet = {at for at, each in enumerate([*finding.claims, finding.control], 1) if not each.holds}
    assert unmet <= OPEN.get(name, set()), str(finding)
    assert finding.json()["holds"] == (not unmet) == str(finding).startswith(f"{name}: holds")
    finding.save(tmp_path)
    with open(tmp_path / f"{name}.csv", encoding="utf-8") as file:
        assert len(list(csv.DictReader(file))) == len(finding.data) > 0
    assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("claim", "control", "verdict"),
    [(True, True, "holds"), (True, None, "untestable"), (None, True, "untestable"), (None, False, "does not hold")],
)
def test_verdicts(claim, control, verdict):
    found = Finding([Claim("", "", claim)], Claim("", "", control), []).json()
    assert (found["verdict"], found["holds"], found["control"]["holds"]) == (verdict, verdict == "holds", control)


def test_no_data_meets_no_threshold():
    assert not (mean([]) < 0.1 or mean([]) >= 0.1)


def each_word(wait):
    return lambda random, size: [1 + int(wait(random)) for _ in range(size)]


def in_turn(together, gap):
    def times(random, size):
        moments = [time for time in range(1, 601) if random.random() < 1 / gap]
        return [time for time in moments for _ in range(together)][:size]

    return times


@pytest.mark.parametrize("size", [30, 200])
@pytest.mark.parametrize(
    ("learner", "least", "most"),
    [
        pytest.param(in_turn(1, 10), 0.02, 0.065, id="a word every 10 observations"),
        pytest.param(in_turn(1, 2), 0, 0.065, id="so fast that it runs out of words"),
        pytest.param(in_turn(2, 20), 0.01, 0.065, id="two words at a time"),
        pytest.param(each_word(lambda r: r.expovariate(1 / 200)), 0, 0.05, id="one chance for each word"),
        pytest.param(each_word(lambda r: r.expovariate(0.05 / r.randint(1, 50))), 0, 0.05, id="some words are rare"),
        pytest.param(each_word(lambda r: r.gauss(150, 30)), 0.9, 1, id="a spurt, and then no words are left"),
    ],
)
def test_how_often_a_spurt_is_found(learner, least, most, size):
    random = Random(0)
    runs = [[time for time in learner(random, size) if time <= 600] for _ in range(2000)]
    chances = [steady_chance(runs[at : at + 2], size, 600) for at in range(0, 2000, 2)]
    assert least <= sum(each is not None and each < 0.05 for each in chances) / 1000 <= most


@pytest.mark.parametrize("scale", [5, 30, 100])
def test_only_a_late_and_steep_curve_is_a_switch(scale):
    shapes = [lambda x: min(x / 2, 1), lambda x: 1 - exp(-x), lambda x: 1, lambda x: 1 / (1 + exp(12 - 6 * x))]
    found = [wait_and_rise({x: shape(x / scale) for x in range(1, 300)}) for shape in shapes]
    assert [rise < wait for wait, rise in found] == [False, False, False, True]


@pytest.mark.parametrize(("advantage", "least", "most"), [(0, 0, 0.05), (0.15, 0.9, 1)])
def test_words_that_are_heard_later_have_no_advantage_for_that(advantage, least, most):
    random, passed = Random(0), 0
    for _ in range(300):
        late, early = ([random.triangular(0, 1, mode) for _ in range(60)] for mode in (1, 0))
        nouns, verbs = ([(t, t + random.gauss(gain, 0.1)) for t in ts] for ts, gain in ((late, advantage), (early, 0)))
        gap = estimate([noun - verb for noun, verb in matched(nouns, verbs)])
        passed += gap.mean > gap.margin
    assert least <= passed / 300 <= most


def test_a_claim_that_fails_is_reported(cli, variant):
    result = cli("reproduce", "tables", "--rules", variant("set(words_per_entry, 1)."), "--json").json
    assert (result["name"], result["holds"]) == ("tables", False)


def test_every_experiment_is_listed_and_documented(cli):
    names = cli("reproduce", "--json").json["experiments"]
    page = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8")
    assert len(names) == 21
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("name", "corpus", "message"),
    [
        ("tabels", None, "did you mean tables"),
        ("flee", "doggies", "its own corpus"),
        ("nonce", "doggies", "at least 20"),
    ],
)
def test_mistakes(name, corpus, message):
    with pytest.raises(blicket.InputError, match=message):
        reproduce(name, corpus=corpus and ROOT / "corpora" / f"{corpus}.jsonl")
