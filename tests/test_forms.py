"""Forms that were never heard, and words in frames that they were never heard in."""

from itertools import product
from random import Random

import pytest

import blicket
from blicket.grammar.grammar import Grammar
from blicket.learners.counts.morphology import Affixes, Morphology, joined
from blicket.logic.notation import show_meaning
from blicket.solver.rules import RuleFile
from worlds import records

NOUNS = ["ktb", "lmd", "gzr", "spr", "nfl", "hxc", "dvq", "wjy"]
VERBS = ["pomi", "taku", "rene"]
#: For each kind of language: the form of a noun, by whether it is plural and whether it is an object.
FORMS = {
    "suffixes": lambda stem, many, acted: stem + "ler" * many + "u" * acted,
    "prefixes": lambda stem, many, acted: "u" * acted + "rel" * many + stem,
    "roots": lambda stem, many, acted: (
        "ha" * acted + "{}o{}e{}".format(*stem) * many + "{}a{}i{}".format(*stem) * (not many)
    ),
}
#: The nouns that are never heard in some form.
UNHEARD = {("ktb", True, True), ("lmd", True, False), ("gzr", False, True), ("spr", True, True), ("spr", True, False)}


def item(kind, subject, other, verb):
    words = [FORMS[kind](*subject, False), FORMS[kind](*other, True), verb]
    one, two = (f"plural(n{NOUNS.index(stem)})" if many else f"n{NOUNS.index(stem)}" for stem, many in (subject, other))
    return " ".join(words), f"v{VERBS.index(verb)}({one},{two})"


def learned(kind, grammar):
    random, phrases = Random(0), list(product(NOUNS, (False, True)))
    lines = [{"signature": {"plural": "<e,e>"}}]
    while len(lines) < 400:
        subject, other = random.sample(phrases, 2)
        if UNHEARD.isdisjoint([(*subject, False), (*other, True)]):
            utterance, meaning = item(kind, subject, other, random.choice(VERBS))
            lines.append({"utterance": utterance, "meanings": [meaning]})
    model = blicket.Model(grammar=grammar)
    model.learn(records(lines))
    return model


@pytest.mark.parametrize("kind", FORMS)
def test_an_unheard_form_is_understood_said_and_kept_in_its_place(kind, grammar):
    model = learned(kind, grammar)
    for stem, many, acted in sorted(UNHEARD):
        pair = [("nfl", False), (stem, many)][:: 1 if acted else -1]
        utterance, meaning = item(kind, *pair, "pomi")
        form, parsed = FORMS[kind](stem, many, acted), model.parse(utterance)
        assert not model.lexicon.knows(form)
        assert (parsed.status, show_meaning(parsed.readings[0].meaning)) == ("parsed", meaning)
        assert " ".join(model.say(meaning).utterances[0][0]) == utterance
        assert model.parse(utterance.replace(form, FORMS[kind](stem, many, not acted))).status != "parsed"
        assert model.entries(form).rows
    parts = {"suffixes": ["ktb", "-ler", "-u"], "prefixes": ["u-", "rel-", "ktb"], "roots": ["ha-", "ktb", "_o_e_"]}[
        kind
    ]
    parsed = model.parse(item(kind, ("nfl", False), ("ktb", True), "pomi")[0])
    assert parsed.json()["parts"][FORMS[kind]("ktb", True, True)] == parts
    assert "-".join(each.strip("-") for each in parts) in parsed.derivation()
    assert parsed.tree().json()["words"] == parsed.json()["utterance"]


def test_a_stem_that_was_heard_once_takes_the_other_affixes(grammar):
    model = learned("suffixes", grammar)
    model.observe("wugler ktbu pomi", ["v0(plural(wug),n0)"])
    assert show_meaning(model.parse("ktb wugu taku").readings[0].meaning) == "v1(n0,wug)"


@pytest.mark.parametrize("kind", ["suffixes", "prefixes"])
def test_the_rules_can_make_affixes_syntactic(kind, grammar):
    model = learned(kind, Grammar(grammar.rules.extended(RuleFile("a.lp", "set(affixes, syntactic)."))))
    affix = "-ler" if kind == "suffixes" else "rel-"
    assert "plural" in show_meaning(model.entries(affix).rows[0].entry.meaning)
    utterance, meaning = item(kind, ("nfl", False), ("ktb", True), "pomi")
    parsed = model.parse(utterance)
    assert show_meaning(parsed.readings[0].meaning) == meaning
    assert (affix,) in [leaf.entry.words for leaf in parsed.readings[0].analysis.leaves]
    assert " ".join(model.say(meaning).utterances[0][0]) == utterance


def test_only_letters_that_change_inside_a_stem_are_weak():
    cells = list(product((False, True), repeat=2))
    found = {kind: Morphology([form(stem, *each) for each in cells] for stem in NOUNS) for kind, form in FORMS.items()}
    assert {kind: set(each.weak) for kind, each in found.items()} == {
        "suffixes": set(),
        "prefixes": set(),
        "roots": set("aeio"),
    }
    assert Affixes("ti", "__ō_", "u").around("ktb") == "tiktōbu"
    assert Affixes("ti", "__ō_").around("kt") is None
    assert joined(["u-", "rel-", "ktb", "dog", "-ler", "-u", "runs"]) == ("urelktb", "dogleru", "runs")


def test_a_word_that_was_heard_alone_goes_where_its_like_go(grammar):
    model, random = blicket.Model(grammar=grammar), Random(0)
    model.learn(records([{"signature": {"the": "<<e,t>,e>"}}]))
    model.observe("wug", ["wug"])
    model.observe("dax", ["dax"])
    for _ in range(200):
        noun, verb = random.choice(NOUNS), random.choice(NOUNS)
        model.observe(f"the {noun} o{verb}", [f"v{verb}(agent: the({noun}))"])
    parsed = model.parse("the wug dax")
    assert (parsed.status, show_meaning(parsed.readings[0].meaning)) == ("parsed", "dax(agent: the(wug))")
    model.observe("bare", ["vktb"])  # This constant already has a type, and another word.
    parsed = model.parse("the wug bare")
    assert (parsed.status, show_meaning(parsed.readings[0].meaning)) == ("parsed", "vktb(agent: the(wug))")


def test_a_lemma_is_understood_with_features_that_it_never_had(grammar):
    """Twenty nouns are heard in both numbers, and thirty in the singular. No constant is spelled like its word."""
    stems = ["".join(each) for each in product("bdgkm", "aeiou", "lr")]
    lines = [{"signature": {"the": "<<e,t>,e>"}, "lemmas": {"after": "|", "before": "-"}}]
    forms = [(at, many) for _ in range(4) for at in range(20) for many in (0, 1)] + [(at, 0) for at in range(20, 50)]
    for at, many in forms:
        words, noun = f"the {stems[at]}{'s' * many}", f'"n|c{at}{"-pl" * many}"'
        lines.append({"utterance": f"{words} v{at % 3}x", "meanings": [f"v{at % 3}(the({noun}))"]})
    model, atomic = blicket.Model(grammar=grammar), blicket.Model(grammar=grammar)
    model.learn(records(lines))
    atomic.learn(records([{"signature": lines[0]["signature"]}, *lines[1:]]))
    assert show_meaning(model.parse(f"the {stems[40]}s v0x").readings[0].meaning) == 'v0(the("n|c40-pl"))'
    assert "c40-pl" not in str(atomic.parse(f"the {stems[40]}s v0x").json())


def test_a_lenient_grammar_names_just_the_entry_that_it_lent(grammar):
    model, random = blicket.Model(grammar=grammar), Random(0)
    for _ in range(300):
        one, other = random.sample(NOUNS, 2)
        model.observe(f"{one} pomi {other}", [f"pomi(agent: {one}, theme: {other})"])
        model.observe(f"{one} taku", [f"taku(agent: {one})"])
    parsed = model.parse("ktb taku lmd")
    assert (parsed.status, show_meaning(parsed.readings[0].meaning)) == ("repaired", "taku(agent: ktb,theme: lmd)")
    assert [each.split(" := ")[0] for each in parsed.repairs()] == ["not established: taku"]
    assert "the grammar" in {factor.source for factor in blicket.why(model, "ktb taku lmd").factors}
