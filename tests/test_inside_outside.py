"""Expected counts against a listing of every derivation."""

from functools import cache
from math import prod

import numpy as np
import pytest

from blicket.corpus.records import Candidate
from blicket.grammar.signature import Signature
from blicket.inference.inside_outside import expectation, spans, wordless_total
from blicket.learners.counts.padding import padding
from blicket.learners.hypotheses import Interpreter
from blicket.logic.notation import read_meaning, read_type

TYPES = {"the": "<<e,t>,e>", "dog": "<e,t>", "see": "<e,<e,v>>", "run": "<e,v>", "can": "<v,v>", "ask": "<v,q>"}
MEANINGS = ["the(dog)", "see(a,b)", "can(run(the(dog)))", "ask(see(a,b))", r"\x.can(see(x,b))", "and(run(a),run(b))"]


def graph_of(grammar, meaning):
    signature = Signature({name: read_type(kind) for name, kind in TYPES.items()})
    return Interpreter(grammar, signature).hypotheses([Candidate(read_meaning(meaning))])[0].graph


def derivations(graph, length):
    """Each derivation of each goal, as the weight of its rules and its leaves, each a span and an option."""
    numbers = {span: number for number, span in enumerate(spans(length))}

    @cache
    def of(node, start, end):
        found = [(1.0, ((numbers[start, end], option),)) for option in graph.leaf_option[graph.leaf_node == node]]
        for step in np.flatnonzero(graph.parent == node):
            for middle in range(start + 1, end):
                for left, first in of(graph.left[step], start, middle):
                    for right, second in of(graph.right[step], middle, end):
                        found.append((left * right * graph.weight[step], first + second))
        return found

    return [of(goal, 0, length) for goal in graph.goals]


@pytest.mark.parametrize("length", [1, 2, 4])
@pytest.mark.parametrize("meaning", MEANINGS)
def test_expected_counts(grammar, meaning, length):
    graph, random = graph_of(grammar, meaning), np.random.default_rng(length)
    weights, goals = random.random((len(spans(length)), len(graph.templates))), random.random(len(graph.goals))
    counts, by_goal = np.zeros_like(weights), np.zeros_like(goals)
    for goal, found in enumerate(derivations(graph, length)):
        for rules, leaves in found:
            weight = goals[goal] * rules * prod(weights[leaf] for leaf in leaves)
            by_goal[goal] += weight
            for leaf in leaves:
                counts[leaf] += weight
    total = by_goal.sum()
    found = expectation(graph, weights, goals, length)
    assert total > 0
    assert found.total == pytest.approx(total)
    assert found.outside * weights == pytest.approx(counts / total)
    assert found.goals == pytest.approx(by_goal / total)


@pytest.mark.parametrize("meaning", MEANINGS[:5])
def test_wordless_total(grammar, meaning):
    graph = graph_of(grammar, meaning)
    weights = np.random.default_rng(0).random(len(graph.templates))
    weights[graph.markers] = 0
    one_word_each = [
        rules * prod(weights[option] for _, option in leaves)
        for length in range(1, 5)
        for found in derivations(graph, length)
        for rules, leaves in found
        if len(leaves) == length
    ]
    assert wordless_total(graph, weights, np.ones(len(graph.goals))) == pytest.approx(sum(one_word_each))


def test_each_choice_of_empty_words_is_counted_once(grammar):
    """Two entries of one word each, among four words: six ways, each leaving two words empty."""
    graph, silences = graph_of(grammar, "the(dog)"), np.array([0.2, 0.3, 0.5, 0.7])
    weights = np.zeros((len(spans(4)), len(graph.templates)))
    weights[:4, [str(each.category) in ("NP/N", "N") for each in graph.templates]] = 1
    pairs = sum(silences[one] * silences[other] for other in range(4) for one in range(other))
    assert expectation(graph, padding(np.log(silences)) @ weights, np.ones(1), 4).total == pytest.approx(pairs)
