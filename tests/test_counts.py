"""The `counts` learner, on languages whose grammar is known."""

import json
import random

import pytest

import blicket
import languages
from blicket.learners.settings import Settings
from blicket.logic.notation import show_meaning
from blicket.storage import dump, restore
from conftest import ROOT
from worlds import records


@pytest.fixture
def learned(grammar):
    def learn(lines, **settings):
        model = blicket.Model(Settings(**settings), grammar)
        assert not model.learn(records(lines)).skipped
        return model

    return learn


def pairs(*items, signature=None):
    lines = [{"utterance": utterance, "meanings": [meaning]} for utterance, meaning in items]
    return [{"signature": signature}, *lines] if signature else lines


def spoken(text):
    """An utterance of the generated language, given by its constants."""
    return " ".join(languages.word(each) if each in languages.SIGNATURE else each for each in text.split())


def best(model, sentence):
    return show_meaning(model.parse(spoken(sentence)).readings[0].meaning)


def top_entry(model, words):
    row = model.entries(words).json()["entries"][0]
    return row["category"], row["meaning"]


@pytest.mark.parametrize("order", languages.ORDERS)
def test_six_word_orders(learned, order):
    training, test = languages.corpus(order)
    model = learned(training)
    assert model.orders().by_verb[order] > 0.9
    assert model.evaluate(records(test)).accuracy >= 0.95


@pytest.mark.parametrize("options", [{"signature": False}, {"missing": 0.3}], ids=["bare", "true meaning missing"])
def test_harder_corpora(learned, options):
    training, test = languages.corpus("SVO", **options)
    assert learned(training).evaluate(records(test)).accuracy >= 0.95


def test_orders_are_the_priors_until_a_verb_is_known(learned):
    orders = learned(pairs(("john", "john"))).orders().by_verb
    assert orders == pytest.approx(
        {"SOV": 564 / 1187, "SVO": 488 / 1187, "VSO": 95 / 1187, "VOS": 25 / 1187, "OVS": 11 / 1187, "OSV": 4 / 1187}
    )


def test_subject_last(learned):
    training, _ = languages.corpus("SVO", size=200, distractors=0)
    training[0]["subject"] = "last"
    assert learned(training).orders().by_verb["OVS"] > 0.9


def test_fronted_wh_words_are_no_evidence_for_object_first():
    model = blicket.learn(ROOT / "corpora" / "playroom.jsonl")
    assert model.orders().by_use["SVO"] > 0.95
    assert show_meaning(model.parse("what can a cat want").readings[0].meaning) == "ask(can(want(a(cat),what)))"


@pytest.mark.parametrize("seed", range(4))
def test_object_first_order_is_not_taken_for_fronting(learned, seed):
    assert learned(languages.corpus("OSV", seed=seed)[0]).orders().by_verb["OSV"] > 0.97


def test_priors_of_candidates(learned):
    meanings = [{"meaning": "cat", "prior": 0.75}, {"meaning": "dog", "prior": 0.25}]
    rows = learned([{"utterance": "wug", "meanings": meanings}], missing=0).entries("wug").rows
    assert {row.entry.meaning: row.weight for row in rows} == {"cat": 0.75, "dog": 0.25}


def test_one_observation_counts_once(learned):
    """Equation (1): whatever the derivation, each word is in one entry or is empty."""
    tallies = learned(pairs(("a b c", "see(x,y)")), floor=0, missing=0).learner.tallies
    assert dict(tallies.words) == pytest.approx({"a": 1, "b": 1, "c": 1}, abs=0.02)


def test_homonyms(learned):
    training, _ = languages.corpus("SVO", size=200, distractors=0)
    for line in training[1:]:
        line["utterance"] = " ".join(
            spoken("dog") if word == spoken("cat") else word for word in line["utterance"].split()
        )
    readings = learned(training).parse(spoken("john see the dog")).readings
    assert {show_meaning(each.meaning) for each in readings[:2]} == {"see(john,the(dog))", "see(john,the(cat))"}
    assert readings[1].probability > 0.25


def test_recovers_from_early_mistakes(learned):
    wrong, _ = languages.corpus("OVS", size=30, distractors=0, seed=1)
    right, test = languages.corpus("SVO", size=400, distractors=0)
    assert learned(wrong + right).evaluate(records(test)).accuracy >= 0.95


def test_word_order_carries_to_a_new_verb(learned):
    """Section 4.3: heard once, with chase and flee both on offer, the word goes with the language's order."""
    model = learned(languages.corpus("SVO", size=300, distractors=0)[0])
    model.learn(records([{"signature": {"flee": "<e,<e,t>>", "pursue": "<e,<e,t>>"}}]))
    model.observe(spoken("john zorps mary"), ["flee(john,mary)", "pursue(mary,john)"])
    assert best(model, "bill zorps sue") == "flee(bill,sue)"
    assert model.parse(spoken("bill zorps sue")).readings[0].probability > 0.95


def test_an_exception_is_learned_against_the_order(learned):
    model = learned(languages.corpus("SVO", size=300, distractors=0)[0])
    for noun in ("dog", "cat", "ball"):
        model.observe(f"{languages.word(noun)} galore", f"the({noun})")
    assert top_entry(model, "galore") == (r"NP\N", "the")
    assert top_entry(model, languages.word("the")) == ("NP/N", "the")


def test_an_idiom_is_one_entry(learned):
    training, _ = languages.corpus("SVO", size=200, distractors=0)
    model = learned(
        training + pairs(*[(spoken(f"{name} hit the ball"), f"die({name})") for name in languages.NAMES[:3]] * 4)
    )
    assert "die(sue)" in [show_meaning(each.meaning) for each in model.parse(spoken("sue hit the ball")).readings]


def test_a_word_may_mean_nothing(learned):
    training, test = languages.corpus("SVO", size=300, distractors=0)
    rng = random.Random(0)
    for line in training[1:] + test:
        words = line["utterance"].split()
        words.insert(rng.randrange(len(words) + 1), "um" if rng.random() < 0.3 else "")
        line["utterance"] = " ".join(words)
    assert learned(training).evaluate(records(test)).accuracy >= 0.95


def clauses(rng, make):
    training, _ = languages.corpus("SVO", size=100, distractors=0)
    words = languages.word
    for _ in range(80):
        name, (one, other) = rng.choice(languages.NAMES), rng.sample(languages.INTRANSITIVES, 2)
        if (name, one) != ("sue", "run"):
            training += pairs(make(words(name), words(one), words(other), name, one, other))
    return training


def test_a_shared_subject_is_said_once(learned):
    lines = clauses(
        random.Random(0), lambda s, v, _, name, one, other: (f"{s} tries {v}", f"try({name},{one}({name}))")
    )
    assert best(learned(lines), "sue tries run") == "try(sue,run(sue))"


def test_conjuncts_have_no_order(learned):
    rng = random.Random(0)

    def make(s, v, w, name, one, other):
        conjuncts = rng.sample([f"{one}({name})", f"{other}({name})"], 2)
        return f"{s} {v} und {w}", " & ".join(conjuncts)

    assert best(learned(clauses(rng, make)), "sue run und fall") in (
        "and(run(sue),fall(sue))",
        "and(fall(sue),run(sue))",
    )


def test_bound_variables(learned):
    signature = {"big": "<e,t>", "red": "<e,t>", "dog": "<e,t>", "cup": "<e,t>", "cat": "<e,t>"}
    items = [(f"le {noun}", f"unique({noun})") for noun in ("dog", "cup", "cat")]
    items += [
        (f"le {noun} {adj}", rf"unique(\x.({adj}(x) & {noun}(x)))") for noun in ("dog", "cup") for adj in ("big", "red")
    ]
    model = learned(pairs(*items * 3, signature=signature))
    assert model.evaluate(records(pairs(("le cat red", r"unique(\y.and(cat(y),red(y)))")))).correct == 1


def test_long_utterances_neither_overflow_nor_underflow(learned):
    utterance = " ".join(f"w{index}" for index in range(80))
    model = learned(pairs(*[(utterance, "see(john,mary)")] * 10))
    assert best(model, utterance) == "see(john,mary)"


def test_pruning(learned):
    training, test = languages.corpus("SVO", size=300)
    model = learned(training, prune=0.5, prune_every=100)
    assert min(row.weight for row in model.entries().rows) >= 0.5
    assert len(model.entries().rows) < len(learned(training).entries().rows) / 5
    assert model.evaluate(records(test)).accuracy >= 0.95


def test_at_most_so_many_entries_a_word(learned):
    model = learned(languages.corpus("SVO", size=50)[0], max_entries=2)
    assert max(len(model.entries(" ".join(row.entry.words)).rows) for row in model.entries().rows) == 2


def test_smoothing_lends_more_to_unheard_categories(learned):
    training, _ = languages.corpus("SVO", size=60, distractors=0)
    light, heavy = (
        learned(training, smoothing=alpha).entries(spoken("see")).rows[0].probability for alpha in (0.1, 20)
    )
    assert light > heavy


def test_gold_is_not_seen(learned):
    training, _ = languages.corpus("SVO", size=40)
    misled = [training[0], *({**line, "gold": "see(john,john)"} for line in training[1:])]
    assert dump(learned(training)) == dump(learned(misled))


def test_a_starting_lexicon_is_used_and_kept(tmp_path):
    (tmp_path / "start.ccg").write_text(":- S, NP\nw0 => NP {john}\nw1 => NP {mary}\nzed => NP {zed}\n")
    model = blicket.new(lexicon=tmp_path / "start.ccg")
    model.observe("w1 w0 likes", "like(john,mary)")
    assert best(model, "zed w1 likes") == "like(mary,zed)"


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_resuming_is_one_run(learned, grammar, preset):
    training, _ = languages.corpus("VSO", size=60, signature=False)
    resumed = restore(json.loads(json.dumps(dump(learned(training[:30], preset=preset)))), grammar)
    resumed.learn(records(training[30:]))
    assert json.dumps(dump(resumed)) == json.dumps(dump(learned(training, preset=preset)))


def test_unusable_observations_are_counted_with_their_reasons():
    lines = [
        {"signature": {"see": "<e,<e,t>>", "dog": "<e,t>"}},
        {"utterance": "a", "meanings": ["see(a,b,c)"]},
        {"utterance": "a", "meanings": ["see(dog,b)"]},
        {"utterance": "a " * 81, "meanings": ["a"]},
        {"utterance": "a", "meanings": [f"and({','.join('a' * 130)})"]},
        {"utterance": "a", "meanings": ["see(a,"]},
        {"utterance": "a", "gold": "a"},
        {"utterance": "a", "meanings": ["a"]},
    ]
    errors = []
    summary = blicket.new().learn(records(lines), on_skip=errors.append)
    assert summary.json() == {
        "observations": 7,
        "learned_from": 1,
        "skipped": {"ill-typed": 2, "too large": 2, "malformed": 1, "no meaning": 1},
    }
    assert [error.place.line for error in errors] == [2, 3, 4, 5, 6, 7]
