"""Parsing and producing with written lexicons, against known answers and brute force."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import blicket
from blicket.errors import InputError
from blicket.explain.derivations import derivations
from blicket.lexicon.reading import read_lexicon
from blicket.logic.categories import Functor
from blicket.logic.notation import read_meaning, show_meaning
from blicket.logic.terms import apply
from blicket.model import Model
from conftest import ROOT

LEXICONS = ROOT / "corpora" / "lexicons"
BASE = ":- S, NP, N\njohn => NP {john}\nmary => NP {mary}\n"


@pytest.fixture(scope="module")
def english():
    return blicket.load(LEXICONS / "english.ccg")


@pytest.fixture
def written(grammar):
    return lambda text: Model(grammar=grammar, given=read_lexicon(BASE + text, "test.ccg"))


def means(model, sentence, *expected):
    found = [reading.meaning for reading in model.parse(sentence, exhaustive=True).readings]
    return len(found) == len(expected) and all(
        any(model.same(each, read_meaning(text)) for each in found) for text in expected
    )


@pytest.mark.parametrize("rules", [None, "application_only"])
def test_attachment_ambiguity(shared, rules):
    model = blicket.load(shared / "cases" / "pp.ccg", rules)
    for case in json.loads((shared / "cases" / "pp-expected.json").read_text()):
        found = [each["meaning"] for each in model.parse(case["sentence"], exhaustive=True).json()["readings"]]
        assert sorted(found) == sorted(case["meanings"])


GAP = r"leave(the(\x.and(book(x),without({}(john,x),read(john,x)))))"


@pytest.mark.parametrize(
    ("sentence", "meanings"),
    [
        ("john likes and mary hates the book", ["and(like(john,the(book)),hate(mary,the(book)))"]),
        ("john likes and mary hates", []),
        ("john likes the book and mary hates", []),
        ("the dog that john thinks mary likes sleeps", [r"sleep(the(\x.and(dog(x),think(john,like(mary,x)))))"]),
        ("the dog that john likes mary sleeps", []),
        ("the dog that john likes mary and anna hates sleeps", []),
        ("john gave mary a book and anna a record", ["and(give(john,mary,a(book)),give(john,anna,a(record)))"]),
        ("john mary a book and gave anna a record", []),
        ("the book that john filed without reading left", [GAP.format("file"), GAP.format("smooth")]),
        ("the book that john filed the record without reading left", []),
        ("the old dogs sleep", ["sleep(the(old(dogs)))"]),
        ("the old dogs sleeps", []),
        ("a dogs sleep", []),
        ("the dogs sleeps and left", []),
        ("the dogs left and sleeps", []),
        ("john likes new york", ["like(john,new_york)"]),
        ("everyone sleeps or left", [r"all x.(person(x) -> or(sleep(x),leave(x)))"]),
    ],
)
def test_english(english, sentence, meanings):
    assert means(english, sentence, *meanings)


def test_dutch_dependencies_cross():
    model = blicket.load(LEXICONS / "dutch.ccg")
    assert means(model, "omdat ik cecilia de nijlpaarden zag voeren", "because(see(i,feed(cecilia,the(hippos))))")
    assert means(model, "omdat ik cecilia de nijlpaarden voeren zag")
    assert means(model, "omdat ik cecilia zag voeren de nijlpaarden")
    model = blicket.load(LEXICONS / "dutch.ccg", LEXICONS / "dutch.lp")
    three = "because(see(i,help(cecilia,feed(henk,the(hippos)))))"
    assert means(model, "omdat ik cecilia henk de nijlpaarden zag helpen voeren", three)


def test_raising_keeps_arguments_in_place_and_composes_with_a_bare_constant(written):
    model = written("saw => (S\\NP)/NP {see}\nwhom => S/(S/NP) {\\P.which(P)}")
    assert means(model, "john saw mary", "see(mary,john)")
    assert means(model, "whom john saw", r"which(\x.see(x,john))")


def test_a_slash_inside_an_argument_has_a_direction(written):
    model = written("will => (S\\NP)/(S\\NP) {\\P x.will(P(x))}\ngo => S/NP {go}\nrun => S\\NP {run}")
    assert means(model, "john will run", "will(run(john))")
    assert means(model, "john will go")


@pytest.mark.parametrize(("mode", "crosses"), [("", True), ("*", True), (".", False), (",", False), (".,", False)])
def test_modes_restrict_crossing(written, mode, crosses):
    model = written(f"maybe => S/{mode}S {{maybe}}\nran => S\\NP {{run}}")
    assert means(model, "john maybe ran", *["maybe(run(john))"] * crosses)
    assert means(model, "maybe john ran", "maybe(run(john))")


def test_a_second_entry_of_one_category_is_kept(english):
    readings = english.parse("john filed mary").json()["readings"]
    assert [each["meaning"] for each in readings] == ["file(john,mary)", "smooth(john,mary)"]
    assert [each["probability"] for each in readings] == pytest.approx([0.75, 0.25])


def test_quantifiers_capture_nothing_and_keep_their_scope(written):
    model = written(
        "all => S/(S\\NP) {\\P.all x.P(x)}\nsome => (S\\NP)\\((S\\NP)/NP) {\\R y.exists x.R(x,y)}\n"
        "saw => (S\\NP)/NP {\\x y.see(y,x)}"
    )
    assert means(model, "all saw some", "all x.exists y.see(x,y)")


def test_parsing_leaves_no_trace(english):
    sentence, fresh = "john and mary gave anna a book and a record", blicket.load(LEXICONS / "english.ccg")
    before = english.entries().json()
    english.parse("the book that john filed without reading left")
    assert str(derivations(english, sentence)) == str(derivations(fresh, sentence))
    assert english.entries().json() == before


def test_every_derivation_on_request(english):
    assert len(derivations(english, "john likes mary").trees) == 1
    every = derivations(english, "john likes mary", every=True).trees
    assert len(set(every)) == len(every) > 3
    assert {tree.meaning for tree in every} == {"like(john,mary)"}


def test_conjunctions_are_said_reduced(english):
    said = [" ".join(words) for words, _ in english.say("and(sleep(john),leave(john))").utterances]
    assert "john sleeps and left" in said
    assert all(means(english, each, "and(sleep(john),leave(john))") for each in said)


@pytest.mark.parametrize("line", ["a => Q", "a => NP {f(}", "a => NP <0>", "a NP", "a => NP[?a,?b]", "a" * 30_000])
def test_a_bad_line_is_named(line):
    with pytest.raises(InputError, match=r"test\.ccg:4: "):
        read_lexicon(BASE + line, "test.ccg")


def test_nltk_syntax_without_meanings(written):
    model = written("Det :: NP/N  # A family.\nthe -> Det\ndog --> N[sg]\nran ==> S\\_NP\nand => var\\.,var/.,var")
    assert means(model, "The dog ran.", "ran(the(dog))")
    assert means(model, "john ran and ran", "and(ran(john),ran(john))")


CATEGORIES = ["NP", "S", "S\\NP", "S/NP", "(S\\NP)/NP", "NP/NP", "NP\\NP", "S\\S", "(NP\\NP)/NP"]


def applications(entries, words):
    """Each category and meaning of some words under the two rules of application, once for each derivation."""
    if len(words) == 1:
        return [(entry.category, entry.meaning) for entry in entries if entry.words == words]
    found = []
    for cut in range(1, len(words)):
        for left, right in product(applications(entries, words[:cut]), applications(entries, words[cut:])):
            for slash, function, argument in (("/", left, right), ("\\", right, left)):
                if isinstance(function[0], Functor) and function[0][1:3] == (slash, argument[0]):
                    found.append((function[0].result, apply(function[1], argument[1])))
    return found


@pytest.fixture(scope="module")
def applicative():
    return blicket.new(rules="application_only").grammar


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(CATEGORIES)), min_size=3, max_size=6))
def test_parse_and_say_match_brute_force(applicative, drawn):
    lines = [f"{word} => {category} {{c{index}}}" for index, (word, category) in enumerate([("a", "NP"), *drawn])]
    lexicon = read_lexicon("\n".join([":- S, NP", *lines]), "test.ccg")
    model, entries = Model(grammar=applicative, given=lexicon), [entry for entry, _ in lexicon.weighted()]
    wordings = {}
    for words in (words for length in range(1, 5) for words in product("abc", repeat=length)):
        expected = {meaning for category, meaning in applications(entries, words) if str(category) == "S"}
        assert {each.meaning for each in model.parse(" ".join(words), exhaustive=True).readings} == expected
        for meaning in expected:
            wordings.setdefault(meaning, set()).add(words)
    for meaning in sorted(wordings, key=show_meaning)[:10]:
        assert {words for words, _ in model.say(meaning).utterances} == wordings[meaning]
