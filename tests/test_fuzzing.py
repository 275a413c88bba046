"""Seeded damage to every notation: a reader answers or names a fault, and what it read prints and reads back equal."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blicket
from blicket.corpus.native import read_native
from blicket.corpus.records import Example
from blicket.corpus.writing import native_line
from blicket.errors import InputError, NotationError, ObservationError
from blicket.lexicon.nltk_writing import write_lexicon
from blicket.lexicon.reading import read_lexicon
from blicket.lexicon.words import Spelling
from blicket.logic.notation import read_category, read_meaning, read_type, show_meaning
from samples import LEXICONS, SAMPLES

BITS = [
    *"()[]{}<>,.:;|\\/\"'$#%&=-_?*! \t\n\0\x1b\x85\u2028\u0301İ’犬",
    "lambda ",
    "$0",
    "_{r}",
    "null",
    "1e999",
    "=>",
    ":-",
]


def damaged(text, count):
    generator = random.Random(text)
    for _ in range(count):
        result = text
        for _ in range(generator.randint(1, 3)):
            start, other = generator.randrange(len(result) + 1), generator.randrange(len(text))
            new = generator.choice(["", generator.choice(BITS), text[other : other + 12]])
            result = result[:start] + new + result[start + generator.choice([0, 1, 1, 5]) :]
        yield result


def content(records):
    return [each[:2] if isinstance(each, Example) else each[1:] for each in records]


@pytest.mark.parametrize("name", SAMPLES)
def test_corpora(tmp_path, name):
    examples = faults = 0
    for text in damaged(SAMPLES[name], 250):
        (tmp_path / "corpus").write_text(text, encoding="utf-8")
        try:
            records = list(blicket.read_corpus(tmp_path / "corpus"))
        except InputError as error:
            records = [ObservationError("", error.cause, error.place)]
        good = [each for each in records if not isinstance(each, ObservationError)]
        assert all(each.place.line >= 1 for each in records), text
        assert content(read_native(map(native_line, good), "")) == content(good), text
        examples, faults = examples + len(good), faults + len(records) - len(good)
    assert examples > 50 and faults > 20


@pytest.mark.parametrize("name", LEXICONS)
def test_lexicons(name):
    readable = 0
    for text in damaged(LEXICONS[name], 400):
        try:
            lexicon = read_lexicon(text, name)
        except InputError as error:
            assert error.place.line >= 1
            continue
        again = read_lexicon(write_lexicon(lexicon.weighted(), lexicon.starts), name)
        assert again.weighted() == lexicon.weighted(), text
        readable += 1
    assert readable > 20


@pytest.mark.parametrize(
    ("read", "show", "text"),
    [
        (read_meaning, show_meaning, r'\P x.all y.(P(y) -> -see(x,"a \"b") & (\z.z)(x) = y)'),
        (read_type, str, "<<e,t>,<state,v>>"),
        (read_category, str, r"(S[dcl]\.NP[?n,nom])/,var2"),
    ],
    ids=["meaning", "type", "category"],
)
def test_notations(read, show, text):
    found = []
    for each in damaged(text, 600):
        with suppress(NotationError):
            found.append(read(each))
    assert len(found) > 20
    assert [read(show(each)) for each in found] == found


@given(st.lists(st.sampled_from([*BITS, "A", "？", "…", "\u00a0"]) | st.characters()).map("".join), st.booleans())
def test_words_read_back(text, fold_case):
    words = Spelling(fold_case).words(text)
    assert Spelling(fold_case).words(" ".join(words)) == words


def test_models(tmp_path):
    """Each part of a model, in turn, is replaced by something of the wrong kind."""
    blicket.save(blicket.learn(blicket.BUNDLED / "corpora" / "doggies.jsonl"), tmp_path / "model")
    document = json.loads((tmp_path / "model").read_text(encoding="utf-8"))
    for key in document:
        (tmp_path / "model").write_text(json.dumps(document | {key: [7]}))
        with pytest.raises(InputError, match="model:1: "):
            blicket.load(tmp_path / "model")
