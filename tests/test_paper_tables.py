"""Tables (11) and (13) of Steedman and Hockenmaier."""

import pytest

import blicket
from conftest import ROOT

CORPUS = ROOT / "corpora" / "doggies.jsonl"

TABLE_11 = {
    ("more", "NP/N", "more"): (1, 0.5, 0.5),
    ("more", "N", "dogs"): (1, 0.5, 0.5),
    ("doggies", r"NP\N", "more"): (1, 0.5, 0.5),
    ("doggies", "N", "dogs"): (1, 0.5, 0.5),
    ("more doggies", "NP", "more(dogs)"): (1, 1, 1),
}
TABLE_13 = {
    ("more", "NP/N", "more"): (2, 0.5, 0.5),
    ("more", "N", "dogs"): (1, 0.25, 0.25),
    ("more", "N", "cookies"): (1, 0.25, 0.25),
    ("bad", "NP/N", "bad"): (2, 0.5, 0.5),
    ("bad", "N", "dogs"): (1, 0.25, 0.25),
    ("bad", "N", "cookies"): (1, 0.25, 0.25),
    ("doggies", r"NP\N", "more"): (1, 0.25, 0.25),
    ("doggies", r"NP\N", "bad"): (1, 0.25, 0.25),
    ("doggies", "N", "dogs"): (2, 0.5, 0.5),
    ("cookies", r"NP\N", "more"): (1, 0.25, 0.25),
    ("cookies", r"NP\N", "bad"): (1, 0.25, 0.25),
    ("cookies", "N", "cookies"): (2, 0.5, 0.5),  # The paper prints 0.25; its equation (8) gives 0.5.
    ("more doggies", "NP", "more(dogs)"): (1, 1, 1),
    ("bad doggies", "NP", "bad(dogs)"): (1, 1, 1),
    ("more cookies", "NP", "more(cookies)"): (1, 1, 1),
    ("bad cookies", "NP", "bad(cookies)"): (1, 1, 1),
}


def heard(utterances):
    return blicket.learn(list(blicket.read_corpus(CORPUS))[: utterances + 1], preset="paper")


@pytest.mark.parametrize(("utterances", "table"), [(1, TABLE_11), (4, TABLE_13)])
def test_table(utterances, table):
    rows = [tuple(row.values())[:6] for row in heard(utterances).entries().json()["entries"]]
    assert len(rows) == len(table)
    assert {row[:3]: row[3:] for row in rows} == table


@pytest.mark.parametrize("utterances", [1, 2, 3, 4])
def test_never_says_doggies_more(utterances):
    said = [" ".join(words) for words, _ in heard(utterances).say("more(dogs)").utterances]
    assert said[0] == "more doggies"
    assert "doggies more" not in said


def test_may_say_doggies_for_more_at_first():
    assert "doggies doggies" in [" ".join(words) for words, _ in heard(1).say("more(dogs)").utterances]
