"""Conjunctions, bound variables, and meanings that are analysed in parts."""

import json
import random

import numpy as np
import pytest

import blicket
from blicket.corpus.records import Candidate
from blicket.errors import ObservationError
from blicket.grammar.grammar import Grammar
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry
from blicket.lexicon.written import Written
from blicket.logic.notation import read_meaning
from blicket.logic.terms import apply, constants
from blicket.solver.rules import Rules
from blicket.storage import dump, restore
from worlds import records

MEANINGS = [
    "and(run(a),on(b),oh)",
    "not(can(and(sit(a),on(the(floor)),now)))",
    r"\x.and(see(a,x),on(b))",
    r"\x.and(city(x),big(x),in(x,a))",
    r"the(\x.and(dog(x),near(x,the(\y.and(red(y),box(y))))))",
    r"count(\x.and(state(x),exists(\y.and(city(y),in(y,x)))))",
    r"most(\x.state(x),\x.count(\y.and(state(y),by(x,y))))",
    r"think(a,not(give(b,the(\x.dog(x)),the(\x.and(big(x),bone(x))))))",
    r"want(the(\x.dog(x)),eat(the(\x.dog(x)),the(\x.bone(x))))",
    r"f(and(\x.see(x,a),\x.see(b,x)))",
    r"\x.and(p(x),q(x),r(x),s(x),t(x),u(x),v(x))",
]
TYPES = {"the": "<<e,t>,e>", "count": "<<e,t>,e>", "most": "<<e,t>,<<e,e>,e>>"}


def analyses(grammar, meaning):
    model = blicket.Model(grammar=grammar)
    model.learn(records([{"signature": TYPES}]))
    return model.interpreter.hypotheses([Candidate(meaning)])


def draw(hypothesis, rng):
    """The category and the entries of a random derivation, which takes a step more often than an entry."""
    graph = hypothesis.graph

    def under(node):
        steps, leaves = (graph.parent == node).nonzero()[0], (graph.leaf_node == node).nonzero()[0]
        if len(steps) and (not len(leaves) or rng.random() < 0.8):
            step = rng.choice(steps)
            return under(graph.left[step]) + under(graph.right[step])
        option = graph.leaf_option[rng.choice(leaves)]
        template, lexeme = graph.templates[option], hypothesis.lexemes[graph.option_piece[option]]
        return [(template.category, apply(template.fitting, lexeme.meaning))]

    goal = rng.randrange(len(graph.goals))
    return graph.goal_categories[goal], under(graph.goals[goal])


@pytest.mark.parametrize("text", MEANINGS)
def test_the_parser_makes_the_meaning_from_the_entries_of_any_derivation(grammar, text):
    """The parser reduces λ-terms, and knows nothing of labels, parts or subsets."""
    meaning, rng = read_meaning(text), random.Random(0)
    for hypothesis in analyses(grammar, meaning):
        for _ in range(15):
            goal, entries = draw(hypothesis, rng)
            lexicon = Written([(Entry((f"w{at}",), *entry), 1.0) for at, entry in enumerate(entries)], [goal])
            model = blicket.Model(grammar=grammar, given=lexicon)
            readings = model.parse(" ".join(f"w{at}" for at in range(len(entries))), exhaustive=True).readings
            assert any(model.same(each.meaning, meaning) for each in readings), entries


@pytest.mark.parametrize("text", MEANINGS)
def test_each_constant_can_have_a_word_of_its_own(grammar, text):
    meaning = read_meaning(text)
    graph = analyses(grammar, meaning)[0].graph
    most = np.ones(graph.size)
    for _ in range(graph.depth):
        np.maximum.at(most, graph.parent, most[graph.left] + most[graph.right])
    assert most[graph.goals].max() >= len(set(constants(meaning)) - {"and"})


def test_cutting_only_removes_entries_and_keeps_those_of_single_constants(grammar, variant):
    meaning = read_meaning(r"not(see(the(\x.and(big(x),dog(x))),the(\x.cat(x))))")
    (cut,), (whole,) = analyses(grammar, meaning), analyses(Grammar(Rules.read(variant("set(window, 0)."))), meaning)
    assert len(cut.graph.features) == 3
    assert {each for each in whole.lexemes if len(each.constants) == 1} <= set(cut.lexemes) < set(whole.lexemes)


def noun(rng, depth, variable, after):
    head = rng.choice(["dog", "cat", "box", "cup"])
    words, parts = [[head]], [f"{head}({variable})"]
    for adjective in rng.sample(["big", "red", "old"], rng.choice([0, 0, 1, 1, 2])):
        words.append([adjective])
        parts.append(f"{adjective}({variable})")
    words = [word for each in (words if after else words[::-1]) for word in each]
    if depth and rng.random() < 0.4:
        relation, (said, meant) = rng.choice(["in", "near"]), phrase(rng, depth - 1, after)
        words = [*words, relation, *said] if after else [*said, relation, *words]
        parts.append(f"{relation}({variable},{meant})")
    rng.shuffle(parts)
    return words, f"and({','.join(parts)})" if parts[1:] else parts[0]


def phrase(rng, depth, after):
    if rng.random() < 0.4:
        name = rng.choice(["ann", "bob"])
        return [name], name
    words, body = noun(rng, depth, f"x{depth}", after)
    return ["the", *words] if after else [*words, "the"], rf"the(\x{depth}.{body})"


def modified(after, count=260):
    """A language with adjectives, prepositions and adverbs, whose modifiers follow their heads or precede them."""
    rng, lines = random.Random(1), {}
    while len(lines) < count:
        verb, adverbs = rng.choice(["runs", "falls"]), rng.sample(["now", "again"], rng.choice([0, 1, 2]))
        words, subject = phrase(rng, 1, after)
        meaning = f"and({verb}({subject}),{','.join(adverbs)})" if adverbs else f"{verb}({subject})"
        lines[" ".join([*words, verb, *adverbs] if after else [*adverbs, *words, verb])] = meaning
    types = {"the": "<<e,t>,e>", "now": "t", "again": "t"}
    return [{"signature": types}, *({"utterance": words, "meanings": [meaning]} for words, meaning in lines.items())]


@pytest.mark.parametrize("after", [True, False])
def test_modifiers_are_learned_on_either_side(grammar, after):
    lines, model = modified(after), blicket.Model(grammar=grammar)
    assert not model.learn(records(lines[:-40])).skipped
    assert model.evaluate(records(lines[-40:])).accuracy >= 0.95
    assert model.say("and(runs(ann),now)").json()["utterances"][0]["utterance"] == (
        "ann runs now" if after else "now ann runs"
    )
    assert not model.unlicensed()


def test_more_passes_count_each_observation_once(grammar):
    lines = modified(True)
    models = [blicket.Model(Settings(passes=passes), grammar) for passes in (1, 4)]
    for model in models:
        model.learn(records(lines[:21]))
        assert sum(model.learner.tallies.roots.values()) == pytest.approx(20, abs=0.1)
    once, often = (model.evaluate(records(lines[-100:])).accuracy for model in models)
    assert often >= once > 0.8


def test_a_model_that_is_saved_before_its_passes_ends_the_same(grammar):
    lines = modified(True, 15)
    whole, stopped = (blicket.Model(Settings(passes=3), grammar) for _ in range(2))
    whole.learn(records(lines))
    stopped.learn(records(lines[:1]))
    for line in lines[1:]:
        stopped.observe(line["utterance"], line["meanings"])
    resumed = restore(json.loads(json.dumps(dump(stopped))), grammar)
    resumed.learn([])
    assert dump(resumed) == dump(whole)


def test_too_many_derivations_are_refused(grammar):
    with pytest.raises(ObservationError, match="too many derivations for 64 words"):
        blicket.Model(grammar=grammar).observe("a " * 64, ["not(" * 30 + "see(a,b)" + ")" * 30])


def test_a_pass_keeps_what_it_can_no_longer_explain(grammar):
    model = blicket.Model(Settings(passes=2), grammar)
    model.learn(records([{"utterance": "a", "meanings": ["f(b,c)"]}, {"signature": {"f": "<e,t>"}}]))
    assert sum(row.weight for row in model.entries("a").rows) == pytest.approx(1, abs=0.01)
