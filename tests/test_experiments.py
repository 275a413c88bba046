"""The quick version of every experiment."""

import csv

import pytest

import blicket
from blicket.experiments.catalogue import EXPERIMENTS, reproduce
from conftest import ROOT

#: The bundled corpus has 4 nouns and 5 verbs, all frequent, which is too few to show this.
NOT_ON_BUNDLED_DATA = {"nouns-first"}


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_experiment(name, tmp_path):
    finding = reproduce(name, quick=True)
    assert finding.control.holds, str(finding)
    assert finding.holds == (name not in NOT_ON_BUNDLED_DATA), str(finding)
    finding.save(tmp_path)
    with open(tmp_path / f"{name}.csv", encoding="utf-8") as file:
        assert len(list(csv.DictReader(file))) == len(finding.data) > 0
    assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_a_claim_that_fails_is_reported(cli, variant):
    result = cli("reproduce", "tables", "--rules", variant("set(words_per_entry, 1)."), "--json").json
    assert (result["name"], result["holds"]) == ("tables", False)


def test_every_experiment_is_listed_and_documented(cli):
    names = cli("reproduce", "--json").json["experiments"]
    page = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8")
    assert len(names) == 20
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
