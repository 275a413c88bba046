"""Parsing, producing and learning agree on which sentences have which meanings, under every shipped grammar."""

import random
from collections import defaultdict
from functools import cache
from itertools import permutations

import pytest

import blicket
from blicket.corpus.records import Candidate
from blicket.grammar.grammar import Grammar
from blicket.lab.grammars import grammars
from blicket.lexicon.entries import Entry
from blicket.lexicon.written import Written
from blicket.logic.notation import read_meaning
from blicket.logic.terms import apply, canonical
from blicket.solver.rules import shipped

#: No sentence that is compared has more words.
LONGEST = 4
MEANINGS = (
    *("see(a,b)", "not(see(a,b))", "give(a,b,c)", "think(a,run(b))", "see(a,the(dog))", "and(run(a),now)"),
    *("give(agent: a, goal: b, theme: c)", r"exists(\x.see(x,a))", "not(can(run(a)))"),
)


def entries_of(hypothesis):
    """For each option of a learning graph, its category and meaning."""
    graph = hypothesis.graph
    options = zip(graph.option_piece, graph.templates, strict=True)
    filled = ((each.category, apply(each.fitting, hypothesis.lexemes[piece].meaning)) for piece, each in options)
    return [(category, canonical(meaning, {"and"})) for category, meaning in filled]


def derived(hypothesis, words, longest=LONGEST):
    """The sentences that a learning graph derives, by brute force. `words` names entries."""
    graph, entries = hypothesis.graph, entries_of(hypothesis)
    leaves, steps = defaultdict(set), defaultdict(set)
    for option, node in zip(graph.leaf_option, graph.leaf_node, strict=True):
        if entries[option] in words:
            leaves[node].add((words[entries[option]],))
    for left, right, parent in zip(graph.left, graph.right, graph.parent, strict=True):
        steps[parent].add((left, right))

    @cache
    def under(node, length):
        pairs = ((left, right, first) for left, right in steps[node] for first in range(1, length))
        joined = {
            a + b for left, right, first in pairs for a in under(left, first) for b in under(right, length - first)
        }
        return joined if length > 1 else leaves[node]

    return {each for node in graph.goals for length in range(1, longest + 1) for each in under(node, length)}


def drawn(hypothesis, rng):
    """The entries of a random derivation, which takes a step more often than an entry."""
    graph, entries = hypothesis.graph, entries_of(hypothesis)

    def under(node, depth):
        steps, leaves = (graph.parent == node).nonzero()[0], (graph.leaf_node == node).nonzero()[0]
        if len(steps) and (not len(leaves) or rng.random() < 0.9 - 0.15 * depth):
            step = rng.choice(steps)
            return under(graph.left[step], depth + 1) + under(graph.right[step], depth + 1)
        return [entries[graph.leaf_option[rng.choice(leaves)]]]

    return under(rng.choice(graph.goals), 0)


def three_ways(grammar, meaning, entries):
    """The sentences that mean `meaning`, by parsing, by producing and by learning. No word is in one twice."""
    words = {entry: f"w{at}" for at, entry in enumerate(dict.fromkeys(entries))}
    goals = {goal for each in hypotheses(grammar, meaning, Written()) for goal in each.graph.goal_categories}
    lexicon = Written([(Entry((word,), *entry), 1.0) for entry, word in words.items()], sorted(goals, key=str))
    model = blicket.Model(grammar=grammar, given=lexicon)
    sentences = [each for length in range(1, LONGEST + 1) for each in permutations(words.values(), length)]
    parses = zip(sentences, model.parse_words(sentences, exhaustive=True), strict=True)
    parsed = {each for each, parse in parses if any(model.same(one.meaning, meaning) for one in parse.readings)}
    said = {each for each, _ in model.say(meaning).utterances}
    learned = {each for one in hypotheses(grammar, meaning, lexicon) for each in derived(one, words)}
    return parsed, said.intersection(sentences), learned.intersection(sentences)


def hypotheses(grammar, meaning, lexicon):
    return blicket.Model(grammar=grammar, given=lexicon).interpreter.hypotheses([Candidate(meaning)])


@pytest.mark.parametrize(
    "name", [each if each == "default" else pytest.param(each, marks=pytest.mark.slow) for each in shipped()]
)
def test_the_three_directions_agree_on_small_lexicons(name):
    """Each lexicon is the entries of two random derivations, so it has ways that neither of them took."""
    rng = random.Random(name)
    for _, rules in grammars([name]):
        grammar, found = Grammar(rules), 0
        for meaning in map(read_meaning, MEANINGS):
            hypothesis = rng.choice(hypotheses(grammar, meaning, Written()))
            entries = list(dict.fromkeys(drawn(hypothesis, rng) + drawn(hypothesis, rng)))[:6]
            parsed, said, learned = three_ways(grammar, meaning, entries)
            assert parsed == said == learned, entries
            found += len(parsed)
        assert found > len(MEANINGS)
