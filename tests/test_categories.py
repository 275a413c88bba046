"""The pieces of a meaning and their categories, on a few facts."""

import pytest

from blicket.grammar.grammar import Grammar
from blicket.logic.notation import read_meaning
from blicket.model import Model
from blicket.solver.data import read
from blicket.solver.rules import Rules

# Nodes are numbered children first. In see(a,b), a is 0, b is 1 and see is 2.
VERB = "fun(0,fun(1,2))"
ROLES = [("role", 2, 1, "agent"), ("role", 2, 2, "theme")]
ONE_SIDED = {"(2/0)/1", "(2/1)/0", r"(2\0)\1", r"(2\1)\0"}


def ask(grammar, meaning, name, roles=(), subject="first"):
    shape = Model(grammar=grammar).interpreter.instances(read_meaning(meaning))[-1].shape
    return grammar.solver.ask([*shape._replace(subject=subject).facts(), *roles], {name: 3})[name]


def labelled(category, inner=False):
    """A category, with each atom written as its node."""
    if category[0] == "atom":
        return str(category[3])
    text = labelled(category[1], True) + {"fwd": "/", "bwd": "\\"}[category[0]] + labelled(category[3], True)
    return f"({text})" if inner else text


def offers(grammar, meaning, piece, roles=(), subject="first"):
    rows = ask(grammar, meaning, "offered", roles, subject)
    return {(labelled(read(category)), prior) for own, category, prior in rows if own == piece}


def plain(categories):
    return {(each, "plain") for each in categories}


def pieces(grammar, meaning, top):
    return {piece for own, piece, size in ask(grammar, meaning, "piece") if (own, size) == (str(top), "1")}


def test_a_variable_is_one_argument_and_stands_at_its_last_use(grammar):
    # x is 0, a is 2 and give is 4.
    assert pieces(grammar, r"\x.give(x,a,x)", 4) == {"fun(2,fun(0,4))"}


def test_a_control_verb_may_hand_its_subject_on(grammar):
    # x is 0, go is 3 and want is 4.
    assert pieces(grammar, r"\x.want(x,go(x))", 4) == {"fun(0,fun(3,4))", "fun(0,fun(fun(0,3),4))"}


def test_a_binder_must_hand_its_variable_on(grammar):
    assert pieces(grammar, r"unique(\x.dog(x))", 3) == {"fun(fun(0,2),3)"}


@pytest.mark.parametrize(("subject", "category"), [("first", r"(2\0)/1"), ("last", r"(2\1)/0")])
def test_the_corpus_says_which_argument_is_the_subject(grammar, subject, category):
    assert (category, "svo") in offers(grammar, "see(a,b)", VERB, subject=subject)


def test_the_more_oblique_argument_is_taken_first(grammar):
    found = offers(grammar, "give(a,b,c)", "fun(0,fun(1,fun(2,3)))")
    assert (r"((3\0)/2)/1", "plain") in found
    assert (r"((3/2)/1)\0", "plain") not in found


@pytest.mark.parametrize("subject", ["first", "last"])
def test_roles_give_each_word_order_one_plain_category(grammar, subject):
    assert offers(grammar, "see(a,b)", VERB, ROLES, subject) == plain({*ONE_SIDED, r"(2\0)/1", r"(2\1)/0"})
    assert ask(grammar, "see(a,b)", "order", ROLES, subject) == []


def test_roles_may_be_taken_on_the_left_first(variant):
    grammar = Grammar(Rules.read(variant("set(roles_right_first, no).")))
    assert offers(grammar, "see(a,b)", VERB, ROLES) == plain({*ONE_SIDED, r"(2/0)\1", r"(2/1)\0"})


@pytest.mark.parametrize("subject", ["first", "last"])
def test_one_role_is_enough_to_leave_two_holes_unranked(grammar, subject):
    assert offers(grammar, "see(a,b)", VERB, ROLES[1:], subject) == offers(grammar, "see(a,b)", VERB, ROLES)


def test_a_role_that_the_word_fills_itself_changes_nothing(grammar):
    question = (grammar, "give(a,b,c)", "fun(0,fun(1,3))")
    assert offers(*question, [("role", 3, 3, "theme")]) == offers(*question)


def test_a_variable_fills_the_role_of_its_occurrence(grammar):
    # x is 0, y is 1 and see is 4.
    found = offers(grammar, r"\x y.see(x,y)", "fun(0,fun(1,4))", [("role", 4, 1, "agent"), ("role", 4, 2, "theme")])
    assert plain({r"(4\0)/1", r"(4\1)/0"}) <= found
    assert {prior for _, prior in found} == {"plain"}


def test_a_role_inside_a_hole_is_not_the_role_of_the_piece(grammar):
    question = (grammar, r"\x.want(x,go(x))", "fun(0,fun(3,4))")
    assert offers(*question, [("role", 3, 1, "agent")]) == offers(*question) != set()
