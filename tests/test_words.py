"""What makes two words one, what a final question mark is, and that no word is ever taken for code."""

import html
import json
import re

import pytest

import blicket
from blicket.corpus.native import read_objects
from blicket.explain.derivations import derivations
from blicket.explain.queries import ask
from blicket.lab.runs import Design, perform, plan
from blicket.lexicon.words import Spelling
from blicket.logic.names import show_name
from blicket.runs.breakdown import break_down
from blicket.shell.commands import execute
from blicket.shell.session import Session
from blicket.views.sheets import cell, text_of
from conftest import ROOT
from samples import HOSTILE, LEXICONS


def meanings(parsed):
    return sorted(each["meaning"] for each in parsed.json()["readings"])


@pytest.mark.parametrize("typed", ["İç don't çay?", "iç don’t c\u0327ay ?", "iç ｄｏｎ＇ｔ\u00a0ÇAY？"])
def test_one_word_however_it_is_typed(typed):
    assert Spelling().words(typed) == ("iç", "don't", "çay", "?")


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


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Look, Adam sleeps. Eve too!", "look adam sleeps eve too"),
        ("Look , Adam ; sleep : now .", "look adam sleep now"),
        ("look,adam—no…yes--no - ok.Go", "look adam no yes no ok go"),
        ('“Adam sleeps,” she said, "(now)."', "adam sleeps she said now"),
        ("‘Is it?’", "is it ?"),
        ("he said 'hello there' to 'em", "he said hello there to 'em"),
        ("'I see,' she said", "i see she said"),
        ("that 's the boys' ball, is n't it", "that 's the boys' ball is n't it"),
        ("Adam’s 2 dogs cost 3.50, or 1,000, or .5.", "adam's 2 dogs cost 3.50 or 1,000 or .5"),
        ("ice-cream -ga (be)cause dog(s) in the U.S.", "ice-cream -ga (be)cause dog(s) in the u.s"),
        ("L+H* LL% c# ~ha a&b", "l+h* ll% c# ~ha a&b"),
        ("¿Qué? ¡Duerme, Adán!", "qué duerme adán"),
        ("„Hallo“, sagte ‚er‘ « oui »", "hallo sagte er oui"),
        ("「犬 が、走る」。狗，猫？", "犬 が 走る 狗 猫 ?"),
        ("कुत्ता, सोता है।", "कुत्ता सोता है"),
        ('\u200fהכלב, צה"ל.\u200f', 'הכלב צה"ל'),
        ("نعم، هل نام؟", "نعم هل نام ?"),
        ("ውሻ፡ተኛ።", "ውሻ ተኛ"),
        ("Ինչո՞ւ։", "ինչու ?"),
        ("หมา\u200bนอน hy\u00adphen می\u200cرود", "หมา นอน hyphen می\u200cرود"),
    ],
)
def test_punctuation_leaves_a_word(text, words):
    assert Spelling().words(text) == tuple(words.split())


def test_a_lexicon_keeps_the_punctuation_that_it_has(cli, tmp_path):
    entries = ["mr. owl => NP {owl}", "u.s. => NP {us}", r"sees => (T\NP)/NP {\y x.see(x,y)}", r". => S\T {\p.p}"]
    (tmp_path / "lexicon").write_text("\n".join([":- S, T, NP", *entries]))
    model = blicket.load(tmp_path / "lexicon")
    for typed in ("Mr. Owl sees U.S. .", '"Mr. Owl, sees U.S.."'):
        assert meanings(model.parse(typed)) == ["see(owl,us)"]
    assert not model.parse("Mr. Owl sees U.S.").readings
    (tmp_path / "corpus").write_text("utterance;meaning\nThe U.S. won;win(us)\n")
    cli("learn", "corpus", "--lexicon", "lexicon", "--out", "m")
    assert blicket.load(tmp_path / "m").evaluate(tmp_path / "corpus").outcomes[0][::3] == (("the", "u.s.", "won"), True)


def test_a_released_model_still_knows_its_words(tmp_path):
    """It learned `look,`, `mr.`, `"hi"` and `sleeps.`, and a constant with a sign in its name."""
    blicket.save(blicket.load(ROOT / "tests" / "models" / "version-2-punctuated.json"), tmp_path / "model")
    model = blicket.load(tmp_path / "model")
    heard = {
        "Look, Adam.": "look(adam)",
        "Mr. Smith sleeps.": "sleep(smith)",
        'Say "hi".': "say(hi)",
        "Adam sleeps. Eve too.": "and(sleep(eve),sleep(adam))",
        "Eve wakes": '"¬sleep"(eve)',
    }
    assert {each: model.parse(each).json()["readings"][0]["meaning"] for each in heard} == heard
    (tmp_path / "test").write_text("".join(json.dumps({"utterance": a, "gold": b}) + "\n" for a, b in heard.items()))
    assert break_down(model.evaluate(tmp_path / "test"), model).look_up == (5, 5)


def test_the_language_decides_the_small_i(cli, tmp_path):
    (tmp_path / "corpus").write_text("utterance,meaning\nIşık,light\nışık,light\nİz,trace\n", encoding="utf-8")
    assert "--language tr" in cli("learn", "corpus", "--out", "m").stderr
    assert cli("learn", "corpus", "--out", "m", "--language", "tr").stderr == ""
    cli("export", "m", "--out", "lexicon")
    for model in (blicket.load(tmp_path / "m"), blicket.load(tmp_path / "lexicon")):
        assert [row.entry.words for row in model.entries().rows] == [("iz",), ("ışık",)]
        assert meanings(model.parse("IŞIK")) == ["light"]
    assert "such as tr, not 'Turkish'" in cli("learn", "corpus", "--out", "m", "--language", "Turkish", status=2).stderr


def test_words_that_are_not_separated(cli, tmp_path):
    (tmp_path / "corpus").write_text("utterance;meaning\n狗追猫。;chase(dog,cat)\n狗睡;sleep(dog)\n", encoding="utf-8")
    assert "corpus:2: the words are not separated" in cli("convert", "corpus").stderr
    (tmp_path / "corpus").write_text("utterance;meaning\n狗 睡;sleep(dog)\n狗;dog\n猫;cat\n", encoding="utf-8")
    assert cli("convert", "corpus").stderr == ""


@pytest.fixture(scope="module")
def hostile(grammar):
    """Each word is also a constant, in a meaning and in a scene."""
    model = blicket.Model(grammar=grammar)
    model.spelling = model.spelling.knowing(HOSTILE)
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
