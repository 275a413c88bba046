"""The learning graph counts each sequence of entries once, however many ways it could be bracketed."""

import random
from collections import Counter
from functools import cache

import pytest

from blicket.grammar.grammar import Grammar
from blicket.logic.categories import Functor
from blicket.logic.notation import read_meaning
from blicket.model import Model
from blicket.solver.rules import RuleFile, Rules


def sequences(graph, longest=9):
    """Every derivation, listed by brute force, and counted under its goal and entries."""
    entries = [
        (graph.pieces[piece].term, each) for piece, each in zip(graph.option_piece, graph.templates, strict=True)
    ]
    leaves, steps = [[] for _ in range(graph.size)], [[] for _ in range(graph.size)]
    for option, node in zip(graph.leaf_option, graph.leaf_node, strict=True):
        leaves[node] += [] if option in graph.markers else [(option,)]
    for left, right, parent in zip(graph.left, graph.right, graph.parent, strict=True):
        steps[parent].append((left, right))

    @cache
    def under(node, length):
        pairs = ((left, right, first) for left, right in steps[node] for first in range(1, length))
        joined = [
            a + b for left, right, first in pairs for a in under(left, first) for b in under(right, length - first)
        ]
        return joined if length > 1 else leaves[node]

    goals = zip(graph.goals, graph.goal_categories, strict=True)
    found = ((goal, each) for node, goal in goals for length in range(1, longest + 1) for each in under(node, length))
    return Counter((goal, *(entries[at] for at in each)) for goal, each in found)


def counted_twice(counted):
    """An auxiliary between a fronted word and its gap may pass on the gap or another argument: two analyses."""

    def is_auxiliary(category):
        return (
            isinstance(category, Functor)
            and isinstance(category.argument, Functor)
            and category.result == category.argument
        )

    repeated = (entries for (_, *entries), count in counted.items() if count > 1)
    return [entries for entries in repeated if not any(is_auxiliary(each.category) for _, each in entries)]


def graphs(grammar, meaning):
    return [grammar.graph(shape) for shape, _ in Model(grammar=grammar).interpreter.instances(read_meaning(meaning))]


def without_normal_form(rules):
    return Grammar(rules.extended(RuleFile("off.lp", "set(normal_form, no).")))


def random_meaning(rng, size):
    if size == 1:
        return f"c{rng.randrange(10**6)}"
    first = rng.randint(1, size - 1)
    parts = [random_meaning(rng, part) for part in (first, size - 1 - first) if part]
    return f"f{rng.randrange(10**6)}({','.join(parts)})"


@pytest.fixture(scope="module")
def unnormalised(grammar):
    return without_normal_form(grammar.rules)


MEANINGS = [
    *("see(a,b)", "give(a,b,c)", "not(see(a,b))", "not(not(run(a)))", "see(a,a)", "and(run(a),fall(b))"),
    *("and(run(a),fall(a))", r"exists(\x.see(x,a))", r"\x.and(dog(x),big(x))", "not(give(a,b,c))", "want(a,see(a,b))"),
    *("and(p,q,r)", "and(p,q,r,s)", "and(p(a),q(b),r)", r"the(\x.and(dog(x),big(x),red(x)))"),
    *(random_meaning(random.Random(seed), 4 + seed % 2) for seed in range(8)),
]


@pytest.mark.parametrize("meaning", MEANINGS)
def test_each_sequence_of_entries_is_counted_once_and_none_is_lost(meaning, grammar, unnormalised):
    for graph, full in zip(graphs(grammar, meaning), graphs(unnormalised, meaning), strict=True):
        counted = sequences(graph)
        assert set(counted) == set(sequences(full))
        assert counted_twice(counted) == []


def test_without_normal_form_some_are_counted_twice(unnormalised):
    assert max(sequences(graphs(unnormalised, "not(see(a,b))")[0]).values()) > 1


def test_a_users_combinator_is_constrained_only_if_it_says_so(variant):
    own = r"""
        disabled(forward_composition).
        combinator(mine, "B", "\\f g z.f(g(z))").
        combine(mine, fwd(X,M,Y), fwd(Y,N,Z), fwd(X,N,Z)) :- sign(fwd(X,M,Y)), sign(fwd(Y,N,Z)).
    """
    free, declared = (
        sequences(graphs(Grammar(Rules.read(variant(text))), "f(g(h(a)))")[0])
        for text in (own, own + "composition(left, mine).")
    )
    assert set(free) == set(declared)
    assert max(free.values()) > 1
    assert max(declared.values()) == 1
