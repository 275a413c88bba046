"""The weights that a listener learns, and what words foretell."""

import json
from random import Random

import numpy as np
import pytest

from blicket.learners.counts.cues import CUES
from blicket.learners.counts.foresight import fitted, foresee
from blicket.learners.counts.listener import Listener, shares_of


def test_it_finds_the_weights_that_chose_the_readings():
    random, listener = np.random.default_rng(0), Listener()
    true = random.normal(size=len(CUES)) / 2
    for _ in range(5000):
        cues = random.normal(size=(4, len(true)))
        chosen = random.choice(4, p=shares_of(cues @ true))
        listener.correct(cues, [at == chosen for at in range(4)])
    assert listener.weights == pytest.approx(true, abs=0.15)
    assert Listener(json.loads(json.dumps(listener.dump()))).dump() == listener.dump()


def test_it_learns_nothing_where_no_reading_was_right():
    listener = Listener()
    listener.correct(np.eye(2, len(CUES)), [False, False])
    assert listener.dump() == Listener().dump()


def test_two_words_together_foretell_what_neither_does_alone():
    random, heard = Random(0), []
    for _ in range(200):
        words = (random.choice("ab"), random.choice("cd"))
        heard.append(((*words, " ".join(words)), ["same" if words in (("a", "c"), ("b", "d")) else "other"]))
    foresight = fitted(heard)
    for words, (outcome,) in heard[:10]:
        same, other = foresee(foresight, words, [["same"], ["other"]])
        assert (same - other) * (1 if outcome == "same" else -1) > 2
