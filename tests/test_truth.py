"""Truth in a scene, against an evaluator that shares nothing with the rules."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blicket
from blicket.learners.settings import Settings
from blicket.logic.notation import read_meaning, show_meaning
from conftest import ROOT
from worlds import records

SIGNATURE = {"red": "<e,t>", "toy": "<e,t>", "move": "<e,v>", "hit": "<e,<e,v>>", "cause": "<e,<v,v>>"}
ENTITIES = "abc"
FACTS = [(name, x) for name in ("red", "toy", "move") for x in ENTITIES]
FACTS += [("hit", x, y) for x, y in product(ENTITIES, repeat=2)]
FACTS += [("cause", x, ("move", y)) for x, y in product(ENTITIES, repeat=2)]


class Undefined(Exception):
    pass


def text(tree):
    if isinstance(tree, str):
        return tree
    return rf"(\{tree[1]}.{text(tree[2])})" if tree[0] == "λ" else f"{tree[0]}({','.join(map(text, tree[1:]))})"


def value(tree, scene, scope):
    """An entity, a truth value, or for a λ the set of entities that it holds of."""

    def things(fact):
        return {fact} if isinstance(fact, str) else set().union(*map(things, fact[1:]))

    def described(part):
        return (part[0], *map(described, part[1:])) if part[0] in SIGNATURE else value(part, scene, scope)

    domain = set().union(*map(things, scene))
    if isinstance(tree, str):
        return {x for x in domain if (tree, x) in scene} if tree in SIGNATURE else scope[tree]
    if tree[0] == "λ":
        return {x for x in domain if value(tree[2], scene, scope | {tree[1]: x})}
    if tree[0] in SIGNATURE:
        return described(tree) in scene
    first, *rest = [value(part, scene, scope) for part in tree[1:]]
    if tree[0] == "unique":
        if len(first) != 1:
            raise Undefined
        return next(iter(first))
    if tree[0] in ("exists", "all"):
        among, holds = (first, rest[0]) if rest else (domain, first)
        return bool(among & holds) if tree[0] == "exists" else among <= holds
    return {"not": not first, "and": first and all(rest), "or": first or any(rest)}[tree[0]]


def verdict(tree, scene):
    try:
        return bool(value(tree, scene, {}))
    except Undefined:
        return None


@st.composite
def properties(draw, variables, depth):
    if depth == 0 or draw(st.booleans()):
        return draw(st.sampled_from(["red", "toy"]))
    variable = f"x{len(variables)}"
    return ("λ", variable, draw(clauses((*variables, variable), depth - 1)))


@st.composite
def clauses(draw, variables=(), depth=3):
    """A description is closed, so it fails for every value of a variable or for none."""

    def entity():
        bound = variables and draw(st.booleans())
        return draw(st.sampled_from(variables)) if bound else ("unique", draw(properties((), min(depth, 1))))

    kind = draw(st.sampled_from(["red", "hit", "cause", *(["not", "and", "or", "exists", "all"] if depth else [])]))
    if kind in SIGNATURE:
        return (kind, entity(), *{"red": [], "hit": [entity()], "cause": [("move", entity())]}[kind])
    if kind in ("exists", "all"):
        return (kind, *[draw(properties(variables, depth)) for _ in range(draw(st.integers(1, 2)))])
    count = {"not": 1, "or": 2, "and": draw(st.integers(2, 3))}[kind]
    return (kind, *[draw(clauses(variables, depth - 1)) for _ in range(count)])


scenes = st.sets(st.sampled_from(FACTS[6:]), max_size=10).flatmap(
    lambda events: st.sampled_from([("a", "b"), ("a", "a"), ("ab", "bc"), ("c", "")]).map(
        lambda owners: events | {(name, x) for name, xs in zip(("red", "toy"), owners, strict=True) for x in xs}
    )
)


@pytest.fixture(scope="module")
def model(grammar):
    model = blicket.Model(Settings(), grammar)
    model.learn(records([{"signature": SIGNATURE}]))
    return model


def truth(model, meanings, facts):
    return model.truth([read_meaning(each) for each in meanings], [read_meaning(each) for each in facts])


@given(scene=scenes, meanings=st.lists(clauses(), min_size=4, max_size=4))
def test_truth_agrees_with_an_evaluator(model, scene, meanings):
    assert truth(model, map(text, meanings), map(text, sorted(scene, key=str))) == [
        verdict(each, scene) for each in meanings
    ]


def test_a_failed_presupposition_is_not_made_true(model):
    meanings = [
        "move(unique(toy))",
        "not(move(unique(toy)))",
        "not(red(unique(red)) & move(unique(toy)))",
        "unique(toy)",
    ]
    assert truth(model, meanings, ["toy(a)", "toy(b)", "red(a)"]) == [None] * 4
    assert truth(model, meanings, ["toy(a)", "red(a)"]) == [False, True, True, True]


def listed(model, facts, words):
    listing = model.interpreter.judge.listing(tuple(map(read_meaning, facts)), words)
    return {show_meaning(candidate.meaning): candidate.prior for candidate in listing.candidates}


def test_the_listed_meanings_of_a_small_scene(model):
    found = listed(model, ["toy(a)", "red(b)", "cause(a,move(b))"], 5)
    toy, red = "unique(toy)", "unique(red)"
    denied = [f"red({toy})", f"toy({red})", f"move({toy})", f"move({red})", f"hit({toy},{red})", f"hit({red},{toy})"]
    denied.append(f"cause({red},move({toy}))")
    assert found.keys() == {toy, red, f"cause({toy},move({red}))", *(f"not({each})" for each in denied)}
    assert sum(found.values()) == pytest.approx(1)
    assert found[f"cause({toy},move({red}))"] > 5 * found[f"not(move({toy}))"]


def test_conjunctions_and_quantifiers_are_listed(model):
    found = listed(model, ["toy(a)", "toy(b)", "red(b)", "red(c)", "move(a)", "move(b)", "hit(b,b)"], 8)
    both = r"unique(\x.and(red(x),toy(x)))"
    assert {r"all(toy,\x.move(x))", r"exists(toy,\x.move(x))", f"and(move({both}),hit({both},{both}))"} <= found.keys()
    assert r"all(red,\x.move(x))" not in found


def test_a_connective_is_added_in_a_rule_file_alone(variant):
    rules = variant("""
        connective("nor").
        table("nor", 1,1,0;  "nor", 1,0,0;  "nor", 0,1,0;  "nor", 0,0,1).
        default(chance(neither), 10).
        proposed(Scene, app(app("nor",M),N), neither) :- statement(Scene, M, _, 1), statement(Scene, N, _, 1), M < N.
    """)
    model = blicket.new(rules=rules)
    model.learn(records([{"signature": SIGNATURE}]))
    meanings = ["nor(move(unique(toy)),red(unique(toy)))", "nor(move(unique(toy)),toy(unique(toy)))"]
    assert truth(model, meanings, ["toy(a)"]) == [True, False]
    assert meanings[0] in listed(model, ["toy(a)"], 6)


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        (["state(b,idle,1)", "touch(a,b,2)", "state(b,active,3)"], [True, True, True]),
        (["state(b,idle,1)", "touch(a,b,2)", "state(b,idle,3)", "state(b,active,10)"], [False, True, True]),
        (["state(b,idle,1)", "state(b,active,2)", "touch(a,b,3)"], [False, True, True]),
        (["state(b,active,1)", "touch(a,b,2)", "state(b,active,3)"], [False, False, True]),
        (["state(b,idle,9)", "state(b,active,10)"], [False, True, False]),
    ],
)
def test_the_robot_sees_events_in_its_readings(readings, expected):
    model = blicket.new(rules=ROOT / "asp" / "variants" / "robot.lp")
    model.learn(records([{"signature": {"active": "state", "idle": "state", "toy": "<e,t>", "red": "<e,t>"}}]))
    meanings = [
        "cause(unique(red),become(unique(toy),active))",
        "become(unique(toy),active)",
        "contact(unique(red),unique(toy))",
    ]
    facts = ["red(a)", "toy(b)", *readings]
    assert truth(model, meanings, facts) == expected
    found = listed(model, facts, 5)
    assert [meaning in found for meaning in meanings] == expected
    assert not any("state(" in meaning or "touch(" in meaning for meaning in found)
