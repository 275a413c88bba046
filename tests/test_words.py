"""What makes two words one, what a final question mark is, and that no word is ever taken for code."""

import html
import json
import re
import shutil
import subprocess

import pytest

import blicket
from blicket.corpus.native import read_objects
from blicket.explain.derivations import derivations
from blicket.explain.queries import ask
from blicket.lab.runs import Design, perform, plan
from blicket.lexicon.words import tokenise
from blicket.logic.notation import show_name
from blicket.render.sheets import cell, text_of
from blicket.shell.commands import execute
from blicket.shell.session import Session
from conftest import ROOT
from samples import LEXICONS

HOSTILE = ['"', "\\", "%", "%*", "#include", "<script>", "=1+1", "\x1b[2j", "\x9b2j", "\\input{x}", "a).b(", "$&^_~"]


def meanings(parsed):
    return sorted(each["meaning"] for each in parsed.json()["readings"])


@pytest.mark.parametrize("typed", ["İç don't çay?", "iç don’t c\u0327ay ?", "iç ｄｏｎ＇ｔ\u00a0ÇAY？"])
def test_one_word_however_it_is_typed(typed):
    assert tokenise(typed) == ("iç", "don't", "çay", "?")


@pytest.mark.parametrize("name", LEXICONS)
def test_letter_case_in_lexicons(tmp_path, name):
    (tmp_path / "lexicon").write_text(LEXICONS[name])
    assert len(meanings(blicket.load(tmp_path / "lexicon").parse("BILL fell."))) == 2
    kept = blicket.load(tmp_path / "lexicon", fold_case=False)
    assert ["william" in each for each in meanings(kept.parse("Bill fell."))] == [True]
    assert kept.parse("BILL fell").parse.unknown == ("BILL",)


def test_a_model_remembers_that_it_keeps_case(cli, tmp_path):
    (tmp_path / "corpus").write_text("utterance,meaning\nBill,william\nbill,beak\n")
    cli("learn", "corpus", "--out", "m", "--keep-case")
    model = blicket.load(tmp_path / "m")
    assert model.evaluate(tmp_path / "corpus").accuracy == 1
    assert [row.entry.meaning for row in model.entries("Bill").rows] == ["william"]
    session = Session(model)
    execute(session, ":teach Rose = rosa"), execute(session, ":add Mark => NP {marcus}")
    assert [model.lexicon.knows(word) for word in ("Rose", "rose", "Mark", "mark")] == [True, False, True, False]
    with pytest.raises(blicket.InputError, match="fold_case is False, and cannot become True"):
        blicket.load(tmp_path / "m", fold_case=True)


def test_choose_keeps_case(cli, tmp_path):
    (tmp_path / "lexicon").write_text(":- S\nGo => S {move(a)}\ngo => S {rest(a)}\n")
    (tmp_path / "scenes").write_text('[["move(a)"], ["rest(a)"]]')
    moving, resting = cli("choose", "lexicon", "Go", "--scenes", "scenes", "--keep-case", "--json").json[
        "probabilities"
    ]
    assert moving > resting


def test_a_comparison_can_vary_letter_case(tmp_path):
    (tmp_path / "corpus").write_text("utterance,meaning\n" + "Bill,william\nbill,beak\n" * 2)
    runs = plan([tmp_path / "corpus"], ["default"], {"fold_case": [True, False]}, 1, Design(), tmp_path / "corpus")
    assert [perform(run)[-1].accuracy for run in runs] == [0.5, 1]


def test_a_question_mark_is_a_word_only_if_the_corpus_marks_its_questions(grammar, tmp_path):
    def learned(*lines):
        model = blicket.Model(grammar=grammar)
        model.learn(read_objects({"utterance": words, "meanings": [meaning]} for words, meaning in lines))
        blicket.save(model, tmp_path / "model")
        return blicket.load(tmp_path / "model")

    stray = learned(*[(f"w{each}", f"m{each}") for each in range(60)], ("odd ?", "odd"))
    assert (stray.parse("W1?").parse.words, stray.parse("odd?").parse.words) == (("w1",), ("odd", "?"))
    cued = learned(*[(name + mark, form % name) for name in "abc" for mark, form in (("", "%s"), ("?", "ask(%s)"))])
    assert [cued.parse(each).json()["readings"][0]["meaning"] for each in ("A.", "A?")] == ["a", "ask(a)"]


def test_an_old_model_still_knows_its_words(tmp_path):
    text = (ROOT / "tests" / "models" / "version-1-counts.json").read_text(encoding="utf-8")
    document = json.loads(text)
    document["learned"] = json.loads(json.dumps(document["learned"]).replace('"doggies"', '"dog’s"'))
    (tmp_path / "model").write_text(json.dumps(document))
    assert blicket.load(tmp_path / "model").parse("more dog’s").json()["readings"][0]["meaning"] == "more(dogs)"


@pytest.fixture(scope="module")
def hostile(grammar):
    """Each word is also a constant, in a meaning and in a scene."""
    model = blicket.Model(grammar=grammar)
    for word in HOSTILE:
        model.observe(f"see {word}", [f"see({show_name(word)})"])
        model.observe(word, [show_name(word), "other"], scene=[f"{show_name(word)}(a)"])
        model.observe(word, [show_name(word)])
    return model


@pytest.mark.parametrize("word", HOSTILE)
def test_a_word_stays_text(hostile, word):
    parsed = hostile.parse(f"see {word}")
    assert parsed.readings[0].meaning == ("see", (word,))
    assert hostile.truth([parsed.readings[0].meaning], [parsed.readings[0].meaning]) == [True]
    queried = ask(hostile, word, "word(0,Word)")
    assert json.dumps(word) in json.dumps(queried.json())

    drawn, entries = derivations(hostile, f"see {word}"), hostile.entries(word)
    for page in (drawn.html(), parsed._repr_html_(), entries._repr_html_()):
        assert "<script" not in page
        assert not word.isprintable() or word in html.unescape(page)
    others = [blicket.why(hostile, word), blicket.why_not(hostile, f"{word}x"), hostile.say(show_name(word))]
    others += [hostile.choose(word, [[f"{show_name(word)}(a)"], ["b(a)"]]), blicket.export_lexicon(hostile)]
    for text in map(str, [parsed, drawn, drawn.html(), drawn.latex(), entries, queried, *others]):
        assert not re.search("[\x1b\x9b]", text), text
    assert cell(word)[0] not in "=+-@\x1b"
    assert not word.isprintable() or text_of(cell(word)) == word


def test_an_exported_lexicon_keeps_its_words(hostile, tmp_path):
    (tmp_path / "lexicon").write_text(blicket.export_lexicon(hostile).text, encoding="utf-8")
    assert {(word,) for word in HOSTILE} <= {
        row.entry.words for row in blicket.load(tmp_path / "lexicon").entries().rows
    }


def test_escapes_do_not_reach_the_terminal_from_a_file(cli, tmp_path):
    (tmp_path / "corpus").write_text("Sent: \x1b[2j\x9b\nSem: \x1b\x9b\nSent: a\nSem: \x1b(\n", encoding="utf-8")
    done = cli("convert", "corpus")
    assert "\\u001b[2j\\u009b" in done.stdout
    assert not re.search("[\x1b\x9b]", done.stdout + done.stderr)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_sets_the_words(tmp_path):
    lines = [f"{show_name(word)} => S/S {{{show_name(word)}}}" for word in HOSTILE]
    (tmp_path / "lexicon").write_text("\n".join([":- S", "end => S", *lines]), encoding="utf-8")
    (tmp_path / "page.tex").write_text(
        derivations(blicket.load(tmp_path / "lexicon"), " ".join([*HOSTILE, "end"])).latex()
    )
    done = subprocess.run(["pdflatex", "-halt-on-error", "page.tex"], cwd=tmp_path, capture_output=True, input=b"")
    assert done.returncode == 0, done.stdout
