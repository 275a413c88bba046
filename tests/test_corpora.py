"""The corpus readers."""

import json
import unicodedata

import pytest

import blicket
from blicket.corpus.records import Declaration, Example
from blicket.lexicon.words import Spelling
from blicket.logic.notation import show_meaning

LINES = [{"signature": {"çay": "e"}}, {"utterance": "Çay iç", "meanings": ["iç(çay)"]}]
CLEAN = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in LINES)


def read(tmp_path, text):
    (tmp_path / "corpus").write_bytes(text.encode())
    return list(blicket.read_corpus(tmp_path / "corpus"))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", "\n \n"),
        CLEAN.rstrip(),
        json.dumps(LINES, indent=2),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("Çay iç", " çay  iç. "),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    declaration, example = read(tmp_path, saved)
    assert declaration.declared == {"çay": "e"}
    assert (example.observation.words, show_meaning(example.gold)) == (("çay", "iç"), "iç(çay)")


@pytest.mark.parametrize(
    ("text", "words"),
    [("More doggies!", "more doggies"), ("You see?", "you see ?"), ("you see ?!", "you see ?"), ("...", "...")],
)
def test_final_punctuation(text, words):
    assert Spelling().words(text) == tuple(words.split())


@pytest.mark.parametrize(
    "line",
    [
        "[1]",
        '{"meanings": ["a"]}',
        '{"utterance": " ", "meanings": ["a"]}',
        '{"utterance": "a"}',
        '{"utterance": "a", "meanings": "a"}',
        '{"utterance": "a", "meanings": [3]}',
        '{"utterance": "a", "meanings": [{"meaning": "a", "prior": -1}]}',
        '{"utterance": "a", "meanings": [{"meaning": "a", "prior": NaN}]}',
        '{"utterance": "\\ud800", "meanings": ["a"]}',
        '{"utterance": "a", "scene": "f(a)"}',
        '{"utterance": "a", "scene": ["\\\\x.f(x)"]}',
        "[" * 100_000,
    ],
    ids=lambda line: line[:60],
)
def test_a_malformed_observation_is_a_record(tmp_path, line):
    error = read(tmp_path, CLEAN + line)[-1]
    assert (error.reason, error.place.line) == ("malformed", 3)


@pytest.mark.parametrize("indent", [None, 2])
def test_the_tagged_format(tmp_path, indent):
    data = [
        {"lf": "lambda $0.v|give pro:obj|me (det:art|a n|cup) $0", "words": ["give", "me", "a", "Cup"]},
        {"lf": "Q (v|go", "words": ["go"]},
    ]
    found = read(tmp_path, json.dumps({"data": data}, indent=indent))
    (example,) = [each for each in found if isinstance(each, Example)]
    assert example.observation.words == ("give", "me", "a", "cup")
    assert show_meaning(example.gold) == r'\x."v|give"("pro:obj|me","det:art|a"("n|cup"),x)'
    subject, types = [each for each in found if isinstance(each, Declaration)]
    assert subject.subject == "last"
    assert {name: str(kind) for (name, _), kind in types.results.items()} == {
        "v|give": "v",
        "pro:obj|me": "e",
        "det:art|a": "e",
        "n|cup": "<e,t>",
    }
    assert "Q (v|go" in found[-1].cause
    assert found[-1].place.line == (13 if indent else 1)
