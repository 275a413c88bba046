"""Recording a run, holding utterances out, breaking scores down, and the report."""

import csv
import json
import zlib
from html.parser import HTMLParser

import pytest

import blicket
import languages
from blicket.corpus.splitting import Holdout
from blicket.runs.breakdown import break_down
from blicket.runs.recording import Recorder, read_record
from blicket.runs.report import report
from blicket.storage import dump
from conftest import ROOT
from worlds import records

PLAYROOM = ROOT / "corpora" / "playroom.jsonl"


def said(*pairs):
    return records({"utterance": utterance, "meanings": [meaning]} for utterance, meaning in pairs)


def test_the_split_of_the_public_corpora(shared):
    holdout = Holdout()
    training = list(holdout.training(blicket.read_corpus(shared / "corpora" / "adam.json")))
    for found, name in ((training, "train"), (holdout.test, "test")):
        data = json.loads((shared / "corpora" / f"adam-{name}.json").read_text())["data"]
        utterances = [each.observation.words for each in found if hasattr(each, "observation")]
        assert len(utterances) == len(data)
        assert utterances[::50] == [tuple(word.lower() for word in item["words"]) for item in data[::50]]


def test_holdout_never_hears_a_test_utterance(cli, tmp_path):
    utterances = [json.loads(line)["utterance"] for line in PLAYROOM.read_text().splitlines()[1:]]
    held = [each for each in utterances if zlib.crc32(each.encode()) % 10 == 0]
    result = cli("learn", PLAYROOM, "--holdout", "--out", "m", "--json").json
    assert (result["observations"], result["test"]["total"]) == (len(utterances) - len(held), len(set(held)))
    assert not blicket.load(tmp_path / "m").rote.heard.keys() & set(held)


def test_online_accuracy_is_taken_before_each_update():
    recorder = Recorder(blicket.new(), every=2)
    recorder.learn(said(("a", "x"), ("a", "x"), ("b", "y"), ("c", "z"), ("b", "y")))
    assert [(row[0], row.value) for row in recorder.rows if row.measure == "online accuracy"] == [
        (2, 0.5),
        (4, 0),
        (5, 1),
    ]


def test_recording_changes_nothing():
    training, test = languages.corpus("SOV", size=60)
    recorder = Recorder(blicket.new(), every=20, test=records(test), watch=["w0"])
    recorder.learn(records(training))
    assert json.dumps(dump(recorder.model)) == json.dumps(dump(blicket.learn(records(training))))
    last = {(row.measure, row.item): row.value for row in recorder.rows if row.observations == 60}
    assert last["held-out accuracy", ""] == recorder.model.evaluate(records(test)).accuracy
    assert last["word order", "SOV"] == recorder.model.orders().by_verb["SOV"]
    assert last["entries of w0", "NP : john"] > 0.5


def test_the_breakdown():
    model = blicket.learn(said(("a b", "f(x)"), ("a b", "f(x)"), ("a b", "f(y)"), ("c", "z"), ("b", "x")))
    test = said(("a b", "f(x)"), ("c", "w"), ("a c", "g(g(z))"), ("d", "z"))
    found = break_down(model.evaluate(test), model).json()
    counts = {
        key: {name: (each["correct"], each["total"]) for name, each in found[key].items()}
        for key in ("by_length", "by_novelty")
    }
    assert counts["by_length"] == {"1": (0, 2), "2": (1, 2)}
    assert counts["by_novelty"] == {"heard before": (1, 2), "known words": (0, 1), "unknown words": (0, 1)}
    assert found["look_up"] == {"total": 4, "correct": 1, "accuracy": 0.25}
    assert found["errors"][0] == {"utterance": "c", "gold": "w", "found": "z"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text.append(data)


def test_words_stay_text_in_the_record_and_the_report(tmp_path):
    corpus = said(("<script>alert(1)</script> =1+1 $x^{", "f(x)"), ("=1+1", "x"), ("oops", "f("))
    recorder = Recorder(blicket.new(), every=1, watch=["=1+1", "$x^{"])
    recorder.learn(corpus)
    recorder.save(tmp_path / "record.csv")
    with open(tmp_path / "record.csv", encoding="utf-8") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(("=", "+", "@"))]
    rows = read_record(tmp_path / "record.csv")
    assert [row[:3] for row in rows] == [row[:3] for row in recorder.rows]

    page = Page(report(recorder.model, "<b>title", rows, corpus))
    assert [tag for tag, _ in page.tags].count("script") == 1
    assert all(each["src"].startswith("data:") for _, each in page.tags if "src" in each)
    assert "<script>alert(1)</script>" in page.text
    assert "the corpus:3: the meaning 'f(' ends too early" in page.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n", "csv:1: expected the columns"),
        ("observations,measure,item,value\n\n1,a,b,c\n", "csv:3: expected a count"),
    ],
)
def test_a_bad_record(tmp_path, text, message):
    (tmp_path / "csv").write_text(text)
    with pytest.raises(blicket.InputError, match=message):
        read_record(tmp_path / "csv")
