"""Each combinator and each rule file, on a few facts."""

from pathlib import Path

import pytest

from blicket.grammar.checking import sample_signs
from blicket.grammar.encoding import decode_category, encode_category
from blicket.grammar.grammar import Grammar
from blicket.grammar.shapes import transitive
from blicket.logic.notation import read_category, read_meaning
from blicket.logic.terms import apply
from blicket.model import Model
from blicket.solver.client import Solver
from blicket.solver.data import read
from blicket.solver.rules import Rules
from blicket.solver.slicing import sliced

#: From Steedman's The Syntactic Process: the rule, its categories, and what it makes of `left` and `right`.
TEXTBOOK = [
    ("forward_application", "X/Y", "Y", "X", "left(right)"),
    ("backward_application", "Y", r"X\Y", "X", "right(left)"),
    ("forward_composition", "X/Y", "Y/Z", "X/Z", r"\z.left(right(z))"),
    ("backward_composition", r"Y\Z", r"X\Y", r"X\Z", r"\z.right(left(z))"),
    ("forward_crossed_composition", "X/Y", r"Y\Z", r"X\Z", r"\z.left(right(z))"),
    ("backward_crossed_composition", "Y/Z", r"X\Y", "X/Z", r"\z.right(left(z))"),
    ("forward_substitution", "(X/Y)/Z", "Y/Z", "X/Z", r"\z.left(z,right(z))"),
    ("backward_substitution", r"Y\Z", r"(X\Y)\Z", r"X\Z", r"\z.right(z,left(z))"),
    ("forward_crossed_substitution", r"(X/Y)\Z", r"Y\Z", r"X\Z", r"\z.left(z,right(z))"),
    ("backward_crossed_substitution", "Y/Z", r"(X\Y)/Z", "X/Z", r"\z.right(z,left(z))"),
]


def chart(grammar, predicate, first, second):
    facts = [(name, encode_category(read_category(each))) for each in (first, second) for name in ("given", "fresh")]
    rows = grammar.solver.ask(facts, {predicate: 4})[predicate]
    rows = [(rule, *(decode_category(read(text)) for text in texts)) for rule, *texts in rows]
    return {(rule, made) for rule, *pair, made in rows if pair == [read_category(first), read_category(second)]}


def facts_of(grammar, meaning):
    return list(Model(grammar=grammar).interpreter.instances(read_meaning(meaning))[-1].shape.facts())


def atoms(grammar, meaning, name, arity):
    return {tuple(row) for row in grammar.solver.ask(facts_of(grammar, meaning), {name: arity})[name]}


def categories(grammar, meaning, piece):
    rows = atoms(grammar, meaning, "entry", 3)
    return sorted((str(decode_category(read(each))), int(weight)) for own, each, weight in rows if own == piece)


@pytest.mark.parametrize(("rule", "left", "right", "result", "meaning"), TEXTBOOK)
def test_combinator(grammar, rule, left, right, result, meaning):
    assert chart(grammar, "step", left, right) == {(rule, read_category(result))}
    assert chart(grammar, "step", right, left) == set()
    assert apply(grammar.declared.combinators[rule].meaning, "left", "right") == read_meaning(meaning)


@pytest.mark.parametrize(
    ("left", "right"),
    [("X/,Y", "Y/Z"), ("X/*Y", "Y/Z"), ("X/.Y", r"Y\Z"), ("X/NP", r"NP\Z"), ("N/Z", r"X\N")],
)
def test_modes_and_islands_stop_composition(grammar, left, right):
    assert chart(grammar, "step", left, right) == set()


def test_raising(grammar):
    assert chart(grammar, "lift", "NP", r"S\NP") == {("forward_raising", read_category(r"S/[raised](S\NP)"))}
    assert chart(grammar, "lift", "NP", "S/NP") == {("backward_raising", read_category(r"S\[raised](S/NP)"))}
    assert chart(grammar, "lift", "N", "NP/N") == set()


def test_settings(grammar, variant):
    changed = Grammar(Rules.read(variant("set(prior(svo), 7)."))).declared.settings
    assert changed == {**grammar.declared.settings, "prior(svo)": "7"}


def test_meaning(grammar):
    # Nodes are numbered children first: a is 0, b is 1, see is 2.
    assert atoms(grammar, "not(see(a,b))", "participant", 2) == {("2", "0"), ("2", "1"), ("3", "0"), ("3", "1")}
    assert len(atoms(grammar, "and(p(a),q(b),r(c))", "split", 3)) == 3 + 3 * 2


def test_fragments(grammar):
    pieces = {piece: int(size) for _, piece, size in atoms(grammar, "see(a,b)", "piece", 3)}
    assert pieces == {"0": 1, "1": 1, "2": 3, "fun(0,2)": 2, "fun(1,2)": 2, "fun(0,fun(1,2))": 1}


def test_categories_are_those_of_16_with_the_counts_of_wals(grammar):
    assert categories(grammar, "see(a,b)", "fun(0,fun(1,2))") == [
        *(("(S/NP)/NP", 25), ("(S/NP)/NP", 95), (r"(S/NP)\NP", 11)),
        *((r"(S\NP)/NP", 488), (r"(S\NP)\NP", 4), (r"(S\NP)\NP", 564)),
    ]


def test_displacement(grammar):
    assert (r"(S\NP)/(S\NP)", 100) in categories(grammar, "not(run(a))", "fun(1,2)")
    assert categories(grammar, "see(a,b)", "1") == [("NP", 200), ("S/(S/NP)", 1), (r"S\(S\NP)", 1)]


def test_restrictions(variant):
    grammar = Grammar(Rules.read(variant("unlicensed(P, C) :- offered(P, C, _), adnominal(C), seeks(C, left, _).")))
    offered = {each for each, _ in categories(grammar, "run(unique(dog))", "fun(0,1)")}
    assert offered & {"NP/N", r"NP\N"} == {"NP/N"}


def test_derivation_exempts_the_whole_utterance_from_the_bounds(grammar):
    assert categories(grammar, "give(a,b,c)", "3") == []
    assert atoms(grammar, "give(a,b,c)", "holophrase", 2) == {("3", 'atom("S",(),3)')}


def test_normal_form(grammar):
    assert "forward_composition" in grammar.declared.redundant["forward_application", 0]
    assert ("forward_application", 1) not in grammar.declared.redundant


def test_a_rule_may_single_out_a_constant(variant):
    grammar = Grammar(Rules.read(variant('unlicensed(P, C) :- offered(P, C, svo), piece(N, P, _), named(N, "see").')))
    verbs = [categories(grammar, meaning, "fun(0,fun(1,2))") for meaning in ("see(a,b)", "hit(a,b)")]
    assert set(verbs[1]) - set(verbs[0]) == {(r"(S\NP)/NP", 488)}


AWKWARD = """
    busy :- 2 { constant(N) : type(N, _) }.
    quiet :- not busy, root(_).
    all_typed :- type(N, _) : constant(N); root(_).
    count(K) :- K = #count { N : constant(N) }.
    blocked(backward_application, L, R) :- combine(backward_application, L, R, _), busy, all_typed, count(3).
    blocked(forward_composition, L, R) :- combine(forward_composition, L, R, _), not quiet, not given(L), 1 = 1..2.
    dotted("a. b :- c.").
    blocked(forward_application, L, R) :- combine(forward_application, L, R, _), dotted(_), fresh(L).
"""


@pytest.mark.parametrize("extra", ["", AWKWARD], ids=["default", "awkward"])
def test_slicing_changes_no_answer(variant, extra):
    grammar = Grammar(Rules.read(variant(extra)))
    questions = [facts_of(grammar, each) for each in ("see(a,b)", "and(p(a),q(a))", r"exists(\x.not(see(x,a)))")]
    questions.append(sample_signs(grammar.rules, grammar.declared))
    with Solver(grammar.rules, slicing=False) as whole:
        for facts in questions:
            for wanted in ({"step": 4, "lift": 4}, {"entry": 3, "goal": 1, "holophrase": 2}):
                part, full = grammar.solver.ask(facts, wanted), whole.ask(facts, wanted)
                assert {name: sorted(part[name]) for name in wanted} == {name: sorted(full[name]) for name in wanted}


def test_slicing_changes_no_answer_about_a_scene(grammar):
    facts = [("scene", 0), ("heard", 0, 3), ("fact", 0, ("app", "dog", "a"))]
    facts += [("typed", "a", "e"), ("typed", "dog", ("fun", "e", "t")), ("typed", "cat", ("fun", "e", "t"))]
    with Solver(grammar.rules, slicing=False) as whole:
        part, full = (sorted(each.ask(facts, {"sayable": 5})["sayable"]) for each in (grammar.solver, whole))
    assert part == full != []


def test_slicing_leaves_out_what_cannot_bear_on_the_question(grammar):
    given = frozenset(fact[0] for fact in transitive("first").facts())
    programs = sliced(grammar.rules.programs, given, frozenset({"entry"}))
    kept = {Path(file.name).stem for file, text in zip(grammar.rules.files, programs, strict=True) if text.strip()}
    assert {"pieces", "categories"} <= kept
    assert kept.isdisjoint({"truth", "restrictions"})
