"""What is learned is a grammar: it derives the sentences of its language, and refuses and never says the others."""

import json
from functools import cache
from itertools import product
from math import exp
from random import Random

import pytest

import blicket
from blicket.errors import InputError
from blicket.grammar.grammar import Grammar
from blicket.lab.judgements import judge
from blicket.logic.notation import read_meaning, show_meaning
from blicket.scenes.languages import minimal_pairs, read_language, sentences
from blicket.storage import dump, restore
from conftest import ROOT
from worlds import records

NAMES = ("particles", "agreement", "clauses")


def language(name):
    return read_language(ROOT / "corpora" / "languages" / f"{name}.toml")


@cache
def learned(name, distractors=0, noise=0.0):
    model = blicket.Model(grammar=Grammar())
    model.learn(records(sentences(language(name), 1000, 1, distractors, noise)))
    return model


def categories(model, words):
    return {row["category"] for row in model.entries(words).json()["entries"] if row["established"]}


def measures(model, name):
    found = []
    for words, meaning, starred in minimal_pairs(language(name), 40, 2):
        good, bad = model.parse_words([words, starred])
        scores, said = model.score_words([words, starred]), model.say(meaning).utterances
        understood = bool(good.readings) and model.same(good.readings[0].meaning, meaning)
        ranked = scores[0].log_probability > scores[1].log_probability
        found.append(
            (
                understood,
                good.status == "parsed",
                bad.status != "parsed",
                ranked,
                bool(said) and language(name).has(said[0][0]),
            )
        )
    return [sum(column) / len(found) for column in zip(*found, strict=True)]


@pytest.mark.parametrize("name", NAMES)
def test_the_five_measures(name):
    assert min(measures(learned(name), name)) >= 0.95


def test_they_survive_distractors_and_wrong_meanings():
    assert min(measures(learned("particles", 2, 0.05), "particles")) >= 0.9


def test_a_particle_is_a_marker_that_the_verb_asks_for():
    model = learned("particles")
    assert categories(model, "o") == {r"NP[marked=o]\.NP[marked=none]"}
    assert all("NP[marked=o]" in each for each in categories(model, "sees"))
    assert show_meaning(model.parse("bob o ann ga sees").readings[0].meaning) == "see(ann,bob)"


def test_a_determiner_agrees_with_its_noun():
    model = learned("agreement")
    (dog,), (bird,), (cat,) = (categories(model, noun) for noun in ("dog", "bird", "cat"))
    assert dog == bird != cat
    assert [model.parse(each).status for each in ("le dog runs", "la dog runs", "he sees he")] == [
        "parsed",
        *["repaired"] * 2,
    ]
    assert [words for words, _ in model.say("see(he,he)").utterances] == [("he", "sees", "him")]


def test_a_verb_has_a_category_for_each_kind_of_clause():
    model = learned("clauses")
    assert categories(model, "sees") == {r"(S[clause=main,marked=none]\NP)/NP", r"(S[clause=sub,marked=none]\NP)\NP"}


def test_a_word_that_joins_clauses_joins_any_like_phrases(grammar):
    joining = language("clauses")
    joining.rules["start"].append((("<main>", "und", "<main>"), read_meaning(r"\p q.and(p,q)")))
    model = blicket.Model(grammar=grammar)
    model.learn(records(sentences(joining, 300)))
    (reading,) = model.parse("ann und bob runs").readings
    assert model.same(reading.meaning, read_meaning("and(run(ann),run(bob))"))
    assert categories(model, "und") <= {r"(var\,var)/,var", r"(var/,var)\,var"}
    assert model.same(model.parse("ann runs und sings").readings[0].meaning, read_meaning("and(run(ann),sing(ann))"))


def test_three_genders(grammar):
    more, model = language("agreement"), blicket.Model(grammar=grammar)
    more.rules["one"].extend((("lo", noun), read_meaning(f"the({noun})")) for noun in ("cub", "calf"))
    model.learn(records(sentences(more._replace(signature=more.signature | {"cub": "<e,t>", "calf": "<e,t>"}), 1000)))
    pairs = [(word, noun) for word in ("le", "la", "lo") for noun in ("dog", "cat", "cub")]
    assert [each for each in pairs if model.parse(f"he sees {' '.join(each)}").status == "parsed"] == pairs[::4]


@pytest.mark.parametrize("seed", range(6))
def test_a_marker_finds_its_phrase_though_most_sentences_allow_another(grammar, seed):
    """In "sees bob ek ann", ek could mark bob. Only the rarer order shows that it marks ann."""
    model, chance = blicket.Model(grammar=grammar), Random(seed)
    for _ in range(500):
        subject, other = chance.sample(["ann", "bob", "eve", "tom"], 2)
        verb = chance.choice(["see", "like", "help"])
        phrases = f"{other} ek {subject}" if chance.random() < 0.7 else f"ek {subject} {other}"
        model.observe(f"{verb} {phrases}", [f"{verb}({subject},{other})"])
    assert categories(model, "ek") == {"NP[marked=ek]/.NP[marked=none]"}


def test_a_verb_that_never_crossed_lets_no_subject_cross_it(grammar):
    model = blicket.Model(grammar=grammar)
    model.learn(records([{"signature": {"say": "<e,<t,t>>"}}]))
    for name, other, verb in list(product(["ann", "bob", "eve"], ["ann", "bob", "eve"], ["run", "sing"])) * 4:
        model.observe(f"{other} {verb}", [f"{verb}({other})"])
        model.observe(f"{name} says {other} {verb}", [f"say({name},{verb}({other}))"])
    assert [model.parse(each).status for each in ("ann says bob run", "bob ann says run")] == ["parsed", "repaired"]


def test_verb_clusters_of_any_length_cross_and_do_nothing_else():
    model = blicket.new(rules="generalised_composition")
    model.learn(records(sentences(language("clusters"), 300)))
    assert min(measures(model, "clusters")) >= 0.95
    assert all("/[cluster]S" in each for each in categories(model, "lets"))
    (reading,) = model.parse("omdat ann bob eve tom ann lets hears lets sees").readings
    assert show_meaning(reading.meaning) == "because(let(ann,hear(bob,let(eve,see(tom,ann)))))"
    assert model.parse("omdat ann bob lets eve sees").status == "repaired"


def test_a_quantifier_takes_a_verb_phrase_and_no_noun_as_its_scope(grammar):
    model, types = blicket.Model(grammar=grammar), dict.fromkeys(["dog", "cat", "run", "sing"], "<e,t>")
    triples = list(product(["every", "some"], ["dog", "cat"], ["run", "sing"])) * 10
    lines = [{"utterance": " ".join(each), "meanings": ["{}({},{})".format(*each)]} for each in triples]
    model.learn(records([{"signature": types}, *lines]))
    assert [model.parse(each).status == "parsed" for each in ("every dog run", "every run dog")] == [True, False]


def test_a_question_that_is_a_bare_function_has_a_wh_word(grammar):
    model = blicket.Model(grammar=grammar)
    for name, other, verb in list(product(["ann", "bob", "eve"], ["ann", "bob", "eve"], ["see", "like"])) * 4:
        model.observe(f"{name} {verb} {other}", [f"{verb}({name},{other})"])
        model.observe(f"what {name} {verb}", [rf"\x.{verb}({name},x)"])
    assert categories(model, "what") == {"Sq/.(S/NP)"}
    assert [words for words, _ in model.say(r"\x.see(ann,x)").utterances] == [("what", "ann", "see")]


def test_a_word_that_reaches_across_a_cut_is_licensed(grammar):
    model = blicket.Model(grammar=grammar)
    model.learn(records([{"signature": {"which": "<<e,t>,e>", "ask": "<t,q>"}}]))
    for name, noun, verb in list(product(["ann", "bob", "eve"], ["dog", "cat", "hen"], ["see", "like"])) * 4:
        model.observe(f"{name} {verb} the {noun}", [f"{verb}({name},the({noun}))"])
        model.observe(f"which {noun} {name} {verb}", [f"ask({verb}({name},which({noun})))"])
    assert [each.startswith("(Sq") for each in categories(model, "which")] == [True]
    assert model.unlicensed() == []


def test_a_repair_is_named():
    parsed = learned("particles").parse("ann ga ga runs")
    assert (parsed.status, parsed.json()["repairs"]) == ("repaired", ["ga is ignored", "ga is ignored"])
    assert "ga is ignored" in str(parsed)
    assert learned("particles").parse("ann ga runs").json()["repairs"] == []


def test_the_probabilities_of_a_finite_language_are_near_the_true_ones():
    """A third of the sentences are intransitive. One subject in four is ann, and one such verb in three is runs."""
    assert 1 / 36 / 3 < exp(learned("particles").score("ann ga runs").log_probability) < 1 / 36 * 1.5
    assert learned("particles").score("ann ga wugs").json()["log_probability"] is None


def test_judge_uses_the_grammar_alone_and_ranks_pairs(tmp_path):
    (tmp_path / "pairs").write_text("ann ga runs\n* ann runs\n", encoding="utf-8")
    strict, lenient = (judge(learned("particles"), tmp_path / "pairs", repair=each).json() for each in (False, True))
    assert (strict["agreed"], lenient["agreed"]) == ({"verdict": 2}, {"verdict": 1})
    assert [each["ranked"] for each in strict["pairs"]] == [True]


def test_the_grammar_is_saved_and_a_marker_can_be_removed(grammar):
    model = restore(json.loads(json.dumps(dump(learned("particles")))), grammar)
    assert model.entries().json() == learned("particles").entries().json()
    model.remove_entry(model.entries("o").rows[0].entry)
    assert model.parse("ann ga bob o sees").status != "parsed"


def test_the_commands(cli):
    cli("generate", "--language", "corpora/languages/particles.toml", "-n", 300, "--out", "train.jsonl")
    cli("learn", "train.jsonl", "--out", "m")
    lines = cli("score", "m", "--json", stdin="ann ga runs\nruns\n").stdout.splitlines()
    assert [json.loads(line)["log_probability"] is None for line in lines] == [False, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[rules]\nstart = { "<np> runs" = "run" }', "<np> needs a rule"),
        ('[rules]\nstart = { "<a>" = "f" }\na = { "<start>" = "f" }', "can be just itself"),
        ('[rules]\nstart = { "<start> x" = "f" }', "no sentence"),
        ('[rules]\nstart = { "runs" = "run(" }', "ends too early"),
        ("[rule]", "no language"),
    ],
)
def test_a_bad_language(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"bad.toml.*{cause}"):
        list(sentences(read_language(tmp_path / "bad.toml"), 1))
