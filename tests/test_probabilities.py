"""One model serves every use, its probabilities add up, and a reading's is the chance that it is right."""

import random
import re
from itertools import product
from math import exp

import numpy as np
import pytest

import blicket
from blicket.corpus.records import Candidate, Observation
from blicket.lab.runs import Design, perform, plan
from blicket.learners.counts import assumptions, calibration
from blicket.learners.settings import Settings
from blicket.logic.notation import read_meaning, show_meaning
from blicket.runs.breakdown import break_down
from blicket.runs.report import report
from blicket.scenes.languages import read_language, sentences
from conftest import ROOT
from worlds import records

PARTICLES = read_language(ROOT / "corpora" / "languages" / "particles.toml")


@pytest.mark.parametrize(("size", "least"), [(3, 0.005), (300, 0.5)])
def test_the_wordings_of_a_meaning_have_a_probability_of_one_at_most(grammar, size, least):
    """By brute force, over all short strings of the known words. The rest is for longer ones, and for new words."""
    model, chance = blicket.Model(grammar=grammar), random.Random(0)
    for _ in range(size):
        name, verb = chance.choice(["ann", "bob"]), chance.choice(["run", "sing"])
        model.observe(f"{name} ga {verb}", [f"{verb}({name})"])
    strings = [each for length in (1, 2, 3, 4) for each in product(["ann", "bob", "ga", "run", "sing"], repeat=length)]
    candidates = (Candidate(read_meaning("run(ann)")),)
    chances = {words: exp(model.log_likelihood(Observation(words, candidates))) for words in strings}
    assert least < sum(chances.values()) <= 1
    assert size < 300 or max(chances, key=chances.get) == ("ann", "ga", "run")


def test_the_running_likelihood_prefers_a_grammar_that_fits():
    def likelihoods(order):
        runs = plan(
            [ROOT / "corpora" / "orders" / f"{order}.jsonl"], ["default", "head_final"], {}, 1, Design(points=2)
        )
        assert [run.chosen() for run in runs] == [Settings()] * 2
        return [perform(run)[-1].log_likelihood for run in runs]

    (free, final), (free_on_svo, final_on_svo) = likelihoods("sov"), likelihoods("svo")
    assert free < final < 0
    assert final_on_svo < free_on_svo - 50


def test_interpret_weighs_readings_as_parse_does(grammar):
    model = blicket.Model(grammar=grammar)
    for _ in range(30):
        for name, verb in [("ann", "run"), ("ann", "run"), ("ann", "flow"), ("bob", "run"), ("bob", "flow")]:
            model.observe(f"{name} runs", [f"{verb}({name})"])
    readings = model.parse("ann runs").readings
    shares = [each.probability / sum(one.probability for one in readings) for each in readings]
    assert shares[0] > shares[1] > 0.1
    assert model.interpret("ann runs", [show_meaning(each.meaning) for each in readings]) == pytest.approx(
        shares, abs=0.03
    )


def test_the_weights_of_doubts_are_recovered():
    chance, fitted = np.random.default_rng(0), calibration.Calibration()
    for guessed, unheard in chance.random((5000, 2)) * [2, 4]:
        right = chance.random() < 0.8 * 0.9 / (1 + (1.0 * guessed + 0.1 * unheard) ** 3)
        fitted.tests.append(calibration.Test(right, 0.8, calibration.Doubts(guessed=guessed, unheard=unheard)))
    for doubts, true in [({}, 0.9), ({"guessed": 1}, 0.45), ({"unheard": 4}, 0.846), ({"guessed": 2}, 0.1)]:
        assert fitted.confidence(calibration.Doubts(**doubts)) == pytest.approx(true, abs=0.05)


def test_meanings_that_words_do_not_give_leave_room_for_no_reading_being_right(grammar):
    def probability(unsaid):
        model, chance = blicket.Model(grammar=grammar), random.Random(0)
        for number, line in enumerate(list(sentences(PARTICLES, 600))[1:]):
            if line["utterance"] != "ann ga bob o sees":
                model.observe(line["utterance"], [f"unsaid{number}" if chance.random() < unsaid else line["gold"]])
        return sum(each.probability for each in model.parse("ann ga bob o sees").readings)

    assert 0.3 < probability(0.4) < 0.8 < 0.95 < probability(0.0) < 1


@pytest.mark.slow
def test_real_speech_is_calibrated(shared):
    model, test = blicket.learn(shared / "corpora" / "adam-train.json"), shared / "corpora" / "adam-test.json"
    evaluation = model.evaluate(test)
    mean, sure = break_down(evaluation, model).calibration[-1]
    assert (mean >= 0.9, sure.accuracy >= 0.9, sure.correct >= 0.4 * evaluation.correct) == (True, True, True)
    assert evaluation.accuracy >= 0.6
    assert model.orders().by_verb["SVO"] > 0.9
    assert 'like-3s"("pro:per|you","pro:int|WHO")' in model.parse("who likes you").json()["readings"][0]["meaning"]
    assert model.parse("You can't see it").json()["readings"][0]["meaning"].startswith("not(")


def test_the_report_draws_the_calibration(grammar):
    model, corpus = blicket.Model(grammar=grammar), list(records(sentences(PARTICLES, 50)))
    model.learn(corpus)
    assert re.search(r"Calibration</h3>.*?base64,\S{1000}", report(model, "", test=corpus), re.DOTALL)


def test_the_docs_list_the_ten_numbers_that_are_given():
    text = (ROOT / "docs" / "learning.md").read_text(encoding="utf-8").partition("## The ten numbers")[2]
    listed = {
        name: float(value)
        for name, value in re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", text.partition("\n## ")[0], re.M)
    }
    given = {name: value for name, value in vars(assumptions).items() if name.isupper()}
    assert listed == given | {name: getattr(Settings(), name) for name in ("multiword", "empty", "missing", "floor")}
    assert len(listed) == 10
