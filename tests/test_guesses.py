"""Words that a model has not heard, and what it knows of whole meanings."""

import math
import random
from itertools import product

import pytest

import blicket
from blicket.explain.factors import weight
from blicket.explain.failure import why_not
from blicket.explain.probability import why
from blicket.learners.counts.links import OUTLINE, PART, Links, links_of
from blicket.lexicon.reading import read_lexicon
from blicket.logic.notation import read_meaning
from blicket.logic.terms import canonical
from worlds import records

STEMS = ["ktb", "lmd", "gzr", "spr", "nfl", "hxc"]
NOUNS = ["".join(each) for each in product("jqvwy", "jqvwy", "jq")]


def inflected(stem, vowels):
    return stem[0] + vowels[0] + stem[1] + vowels[1] + stem[2]


@pytest.fixture(scope="module")
def model(grammar):
    """Verbs keep their consonants and change their vowels. Half the nouns are heard once."""
    rng = random.Random(0)
    lines = [{"signature": {"the": "<<e,t>,e>"}}]
    for noun in rng.choices(NOUNS[:25], k=200) + NOUNS[25:]:
        verb = rng.randrange(len(STEMS))
        word = inflected(STEMS[verb], rng.choice(["aa", "oe", "ii"]))
        lines.append({"utterance": f"the {noun} {word}", "meanings": [f"v{verb}(the(n{NOUNS.index(noun)}))"]})
    learner = blicket.Model(grammar=grammar)
    learner.learn(records(lines))
    return learner


def test_a_new_word_is_guessed_to_be_like_the_rare_ones(model):
    parsed = model.parse("the 777 katab").json()
    assert parsed["readings"][0]["meaning"] == 'v0(the("?777"))'
    assert (parsed["unknown"], parsed["guesses"]) == (["777"], [{"word": "777", "category": "N", "meaning": '"?777"'}])
    assert str(model.parse("the 777 katab")).startswith('a guess: 777 := N : "?777"\n')


def test_a_new_form_of_a_known_stem_gets_its_meaning(model):
    for verb, stem in enumerate(STEMS):
        assert model.parse(f"the jjj {inflected(stem, 'ea')}").json()["readings"][0]["meaning"] == f"v{verb}(the(n0))"


def test_guessing_can_be_refused_and_explains_no_failure(model):
    assert model.parse("the 777 katab", guess=False).status == "no-parse"
    assert list(why_not(model, "the 777 katab").unknown) == ["777"]
    assert not model.parse("the jjj katab").json()["guesses"]


def test_the_factors_of_a_guessed_reading_give_its_odds(model):
    first, second = (why(model, "the 777 ketab", reading) for reading in (1, 2))
    assert "a guess" in {factor.source for factor in first.factors}
    odds = (weight(first.factors) / first.share) / (weight(second.factors) / second.share)
    assert odds == pytest.approx(first.probability / second.probability)


def test_a_closed_vocabulary_guesses_nothing(grammar):
    closed = blicket.Model(grammar=grammar)
    for _ in range(5):
        closed.observe("ann runs", ["run(ann)"])
    assert closed.parse("bob runs").status == "no-parse"


def test_known_words_that_run_together_are_split_and_shown(grammar):
    text = ":- S, NP\nyou => NP\ndo => S/S\nn't => S\\S\nrun => S\\NP\nca => S/S\n"
    written = blicket.Model(grammar=grammar, given=read_lexicon(text.replace("S\\S", "(S/S)\\(S/S)"), "toy"))
    parsed = written.parse("Don’t you run?")
    assert parsed.json()["splits"] == {"don't": ["do", "n't"]}
    assert parsed.json()["readings"] == written.parse("do n't you run").json()["readings"] != []
    assert str(parsed).startswith("don't is read as do n't\n")
    assert written.parse("can't you run").json()["splits"] == {"can't": ["ca", "n't"]}
    assert written.parse("you runn't").json()["splits"] == {"runn't": ["run", "n't"]}
    assert written.parse("you run't").json()["splits"] == {"run't": ["run", "n't"]}
    assert written.parse("won't you run").json()["unknown"] == ["won't"]


def test_a_split_survives_a_guess_at_another_word(model):
    parsed = model.parse("thejjj ketab").json()
    assert (parsed["splits"], parsed["readings"][0]["meaning"]) == ({"thejjj": ["the", "jjj"]}, "v0(the(n0))")


def links(text, habits=False):
    found = links_of(canonical(read_meaning(text), {"and"}), {"and"}, str)
    return sorted(each for each in found if (each[0] in (OUTLINE, PART)) == habits)


def test_the_links_of_a_meaning():
    assert links(r"size(\x.and(city(x),in(x,texas)))") == [
        ("fills", "", "size.2"),
        ("fills", "in.2", "texas.1"),
        ("fills", "size.1", "city.1"),
        ("fills", "size.1", "in.1"),
        ("shares", "city.1", "in.1"),
        ("under", "", "city.1"),
        ("under", "", "in.1"),
        ("under", "size.1", "city.2"),
        ("under", "size.1", "in.3"),
    ]


def test_an_outline_has_no_constants_and_a_part_has_all_of_its_own():
    one, other = links("see(ann,the(dog))", True), links("like(bob,the(dog))", True)
    assert [each for each in one if each[0] == OUTLINE] == [(OUTLINE, "c(cc(c))", "")]
    assert (len(one), len(other), len({*one} & {*other})) == (3, 3, 2)
    assert not {*one} & {*links("see(the(cat),ann)", True)}


def test_roles_that_never_meet_repel():
    table = Links()
    table.absorb({("fills", "length.1", "river.1"): 30, ("fills", "mayor.1", "city.1"): 30}, 1)
    assert table.affinity(("fills", "length.1", "river.1")) == pytest.approx(math.log(30.3 / 15.3))
    assert table.affinity(("fills", "length.1", "city.1")) == pytest.approx(math.log(0.3 / 15.3))
    assert table.affinity(("fills", "length.1", "lake.1")) == 0
