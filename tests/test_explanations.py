"""Why, why not, queries of the chart, and export."""

import shutil
import subprocess
from fractions import Fraction
from math import exp, prod

import pytest
import sympy
from rich.cells import cell_len

import blicket
from blicket.explain.derivations import derivations
from blicket.explain.exporting import export_lexicon
from blicket.explain.failure import why_not
from blicket.explain.probability import why
from blicket.explain.queries import ask
from blicket.explain.truth import read_facts
from blicket.lexicon.reading import read_lexicon
from blicket.model import Model
from conftest import ROOT

ENGLISH = ROOT / "corpora" / "lexicons" / "english.ccg"
AWKWARD = ':- S, NP\n"<b>#$%&_^~" => NP {"}<i>\\\\"}\nran => S\\NP {run}\n犬が => NP {犬}\nq̇ => NP {q̇}'


@pytest.fixture(scope="module")
def english():
    return blicket.load(ENGLISH)


@pytest.fixture(scope="module", params=[{"learner": "counts"}, {"learner": "perceptron"}, {"preset": "paper"}])
def learned(request):
    model = blicket.new(**request.param)
    for subject, verb in [("adam", "runs"), ("eve", "runs"), ("adam", "sleeps"), ("eve", "sleeps")] * 2:
        model.observe(f"{subject} {verb}", [f"{verb}({subject})"])
    return model


@pytest.fixture
def awkward(grammar):
    return Model(grammar=grammar, given=read_lexicon(AWKWARD, "awkward.ccg"))


def test_factors_multiply_to_the_parsers_score(learned):
    best = learned.parse("eve runs").readings[0]
    account = why(learned, "eve runs", exact=True)
    score = best.analysis.score + learned.lexicon.roots()[best.analysis.category]
    assert prod(factor.value for factor in account.factors) == pytest.approx(exp(score))
    assert float(sympy.sympify(account.exact.probability)) == pytest.approx(best.probability)
    assert float(sympy.sympify(account.exact.formula).subs(account.exact.parameters)) == pytest.approx(exp(score))


def test_exact_probability(english):
    assert Fraction(why(english, "john filed mary", 2, exact=True).exact.probability) == Fraction(1, 4)


def test_a_learned_lexicon_reads_back(learned):
    lexicon = read_lexicon(export_lexicon(learned).text, "exported.ccg")
    assert {entry for entry, _ in lexicon.weighted()} == {row.entry for row in learned.entries().rows}
    parsed = Model(grammar=learned.grammar, given=lexicon).parse("eve sleeps")
    assert parsed.json()["readings"][0]["meaning"] == "sleeps(eve)"


def test_a_written_lexicon_reads_back(english, awkward):
    for model in (english, awkward):
        lexicon = read_lexicon(export_lexicon(model).text, "exported.ccg")
        assert (dict(lexicon.weighted()), lexicon.starts) == (dict(model.given.weighted()), model.given.starts)


def test_an_unknown_word_gets_an_entry(english, learned):
    found = why_not(english, "the dogg sleeps")
    assert found.unknown["dogg"][0] == "dog"
    assert [(each.word, each.category) for each in found.completions] == [("dogg", "N[sg]")]
    assert why_not(learned, "eve daxes").completions[0].word == "daxes"


def test_a_new_category_is_made_to_fit(awkward):
    assert why_not(awkward, "q̇ saw q̇").completions[0].category == "(S\\NP)/NP"


@pytest.mark.parametrize(
    ("rules", "sentence", "rule", "cause"),
    [
        ("disabled(forward_composition).", "the dog that john likes left", "forward_composition", "is disabled"),
        ('set(island("S"), yes).', "john maybe left", "forward_crossed_composition", "is blocked"),
        ("", "john surely left", "forward_crossed_composition", "mode of a slash"),
        ("", "the dogs sleeps", "backward_application", "features"),
    ],
)
def test_the_obstacle_is_named(variant, tmp_path, rules, sentence, rule, cause):
    (tmp_path / "more.ccg").write_text(ENGLISH.read_text() + "maybe => S/S\nsurely => S/.S\n")
    (obstacle,) = why_not(blicket.load(tmp_path / "more.ccg", variant(rules)), sentence).obstacles
    assert obstacle.rule == rule
    assert cause in obstacle.cause


def test_the_part_that_fails_in_a_scene(grammar):
    text = ":- S, NP\nit => NP {unique(toy)}\nrolls => S\\NP {\\x.and(red(x),move(x))}"
    model = Model(grammar=grammar, given=read_lexicon(text, "toy.ccg"))
    for facts, truth, failing in [
        ("toy(a); red(a); move(a)", True, []),
        ("toy(a); red(a)", False, ["move(unique(toy))"]),
        ("toy(a); toy(b); red(a); move(a)", None, ["unique(toy)"]),
    ]:
        (reading,) = why_not(model, "it rolls", read_facts(facts)).json()["readings"]
        assert (reading["true"], reading["failing"]) == (truth, failing)


def test_queries(english):
    assert ask(english, "john likes mary", "constituent(0,2,C)").rows == (("S/NP",),)
    assert ask(english, "the dog sleeps", "step(forward_application,0,_,J,_,_,C)").rows == ((2, "NP[sg]"), (3, "S"))
    assert ask(english, "john left", "N = #count { I : word(I,_) }").rows == ((2,),)


def test_drawings_fit_a_terminal(english):
    sentence = "john gave mary the old book that anna filed without reading and everyone likes and hates the old record"
    trees = derivations(english, sentence).trees + derivations(english, "john gave mary a book and anna a record").trees
    assert max(cell_len(line) for tree in trees for line in str(tree).split("\n")) <= 80


def test_wide_and_combining_characters_line_up(awkward):
    for word in ("犬が", "q̇"):
        words, _, categories, *_ = awkward.parse(f"{word} ran").derivation().split("\n")
        assert cell_len(words.partition("ran")[0]) == categories.index("S\\NP")


def test_text_stays_text_in_html(awkward):
    parsed = awkward.parse("<b>#$%&_^~ ran")
    for page in (parsed._repr_html_(), awkward.entries()._repr_html_(), derivations(awkward, "<b>#$%&_^~ ran").html()):
        assert "<b>" not in page
        assert "&lt;b&gt;" in page


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(awkward, tmp_path):
    (tmp_path / "out.tex").write_text(derivations(awkward, "<b>#$%&_^~ ran").latex())
    done = subprocess.run(["pdflatex", "-halt-on-error", "out.tex"], cwd=tmp_path, input=b"", capture_output=True)
    assert done.returncode == 0, done.stdout
