"""A mistake in a rule file gets a message with the file, the line and what to change."""

import json

import pytest

from blicket.errors import RuleError
from blicket.grammar.grammar import Grammar
from blicket.lab.editing import check_rules, copy_rules, dump_rules
from blicket.lab.listing import list_rules
from blicket.solver.rules import Rules
from conftest import ROOT

SWAP = "combine(swap, Y, fwd(X,M,Y), X) :- sign(fwd(X,M,Y)), sign(Y)."
COMPOSE = "combine(mine, fwd(X,M,Y), fwd(Y,N,Z), fwd(X,N,Z)) :- sign(fwd(X,M,Y)), sign(fwd(Y,N,Z))."
UNARY = """unary(lone, atom("N",F,X), atom("NP",F,X)) :- sign(atom("N",F,X))."""

#: The fault is on the last line of each text.
MISTAKES = {
    "syntax": ("disabled(forward_raising.", "syntax error"),
    "no full stop": ("disabled(forward_raising)\ndisabled(backward_raising).", "statement from line 2"),
    "unsafe": ("blocked(forward_raising, Left, Right) :- sign(Left).", "unsafe variable Right"),
    "misspelt head": ("disable(forward_raising).", "did you mean disabled/1"),
    "misspelt body": ("disabled(R) :- combinater(R, _, _).", "did you mean combinator/3"),
    "arity": ("blocked(forward_raising, X) :- sign(X).", "did you mean blocked/3"),
    "disabled name": ("disabled(forward_compositon).", "did you mean forward_composition"),
    "blocked name": ("blocked(forward_compositon, X, X) :- sign(X).", "did you mean forward_composition"),
    "compared name": ("blocked(R, X, X) :- sign(X), R = forward_compositon.", "did you mean forward_composition"),
    "penalty name": ("set(penalty(forward_compositon), 2).", "forward_composition"),
    "setting": ("set(normalform, no).", "did you mean normal_form"),
    "prior": ("set(prior(svoo), 3).", "did you mean prior(svo)"),
    "switch": ("set(normal_form, off).", "yes or no"),
    "weight": ("set(prior(svo), high).", "whole number"),
    "two values": ("default(prior(svo), 999).", "two values"),
    "no meaning": (SWAP, "swap has no meaning"),
    "unreadable meaning": (SWAP + '\ncombinator(swap, "<>", "f(").', "in the meaning of swap"),
    "swapped meaning": (SWAP + '\ncombinator(swap, "<>", "\\\\f a.f(a)").', "does not fit"),
    "inverted meaning": (COMPOSE + '\ncombinator(mine, "B", "\\\\f g z.g(f(z))").', "does not fit"),
    "looping meaning": (SWAP + '\ncombinator(swap, "<>", "\\\\a f.f(f)").', "does not fit"),
    "one backslash": ('combinator(swap, "<>", "\\a f.f(a)").', "two backslashes"),
    "no category": ('combinator(odd, "?", "\\\\a b.a").\ncombine(odd, X, X, 3) :- sign(X).', "3 is no category"),
    "unary meaning": (UNARY + '\ncombinator(lone, "U", "\\\\p q.p").', "does not fit N  =>  NP"),
    "constraint": (":- disabled(forward_raising).\n:- combinator(forward_raising, _, _).", "derive blocked("),
    "constraint on steps": (":- step(forward_composition, _, _, _).", "integrity constraint"),
    "odd loop": ("odd :- not odd.", "its own negation"),
    "missing include": ('#include "grammar_rule.lp".', "did you mean grammar_rules.lp"),
    "open string": ('primitive("p", "PP).', "does not end"),
    "open comment": ("%* a %* nested *% comment", "never ends"),
}


@pytest.mark.parametrize(("text", "advice"), MISTAKES.values(), ids=MISTAKES)
def test_check_finds(variant, text, advice):
    path = variant(text)
    with pytest.raises(RuleError) as caught:
        check_rules(path)
    assert caught.value.place[:2] == (str(path), text.count("\n") + 2)
    assert advice in caught.value.cause


def test_every_command_refuses_a_mistake_with_one_message(variant, cli):
    variant("disable(forward_raising).")
    corpus = ROOT / "corpora" / "doggies.jsonl"
    for command in (("rules", "check"), ("learn", corpus, "--out", "m"), ("compare", corpus, "--seeds", 1)):
        (message,) = cli(*command, "--rules", "variant.lp", status=2).stderr.splitlines()
        assert message.startswith("error: variant.lp:2: nothing reads disable/1")


def test_a_family_passes_the_check_but_is_not_one_grammar(variant):
    path = variant("{ disabled(forward_raising) }.")
    assert check_rules(path).grammars == ("variant{}", "variant{disabled(forward_raising)}")
    with pytest.raises(RuleError, match=r"variant.lp:2: the rules have several answer sets"):
        Grammar(Rules.read(path))


def test_a_family_by_negation_has_its_members_told_apart(variant):
    assert len(check_rules(variant("a :- not b.  b :- not a.")).grammars) == 2


def test_a_huge_family_is_refused(variant):
    with pytest.raises(RuleError, match="more than 256 grammars"):
        check_rules(variant("{ disabled(Rule) } :- combinator(Rule, _, _)."))


@pytest.mark.parametrize(
    "text",
    [
        "#defined strict/0.\ndisabled(forward_raising) :- strict.",
        '#show combine/4.\nset(raisable("PP"), yes).  %* nested %* comments *% too *%',
        "#const most = 2.\nset(constants_per_entry, most).",
    ],
)
def test_what_is_no_mistake_passes(variant, text):
    assert check_rules(variant(text)).doubts == ()


def test_doubts_are_warnings(variant):
    (unread,) = check_rules(variant("{ spare }.")).doubts
    assert ":2: nothing reads spare/0" in unread


def test_a_copy_is_the_default_grammar_until_it_is_edited(tmp_path, cli, grammar):
    entry = tmp_path / cli("rules", "init", "mine", "--json").json["rules"]
    assert Rules.read(entry).same_as(grammar.rules)
    assert all(file.name.startswith(str(tmp_path)) for file in Rules.read(entry).files)
    edited = entry.read_text() + "disabled(forward_raising).\n"
    entry.write_text(edited)
    assert "would be overwritten" in cli("rules", "init", "mine", status=2).stderr
    assert entry.read_text() == edited
    assert Grammar(Rules.read(tmp_path / "mine/asp/variants/head_final.lp")).declared.disabled == {"forward_raising"}


def test_a_fault_in_an_included_file_is_placed_there(tmp_path):
    entry, part = copy_rules(tmp_path).entry, tmp_path / "asp" / "theory" / "raising.lp"
    text = part.read_text()
    part.write_text(text.replace("raise(forward_raising", "rase(forward_raising"))
    with pytest.raises(RuleError, match="did you mean raise/4") as caught:
        check_rules(entry)
    assert caught.value.place[:2] == (str(part), text[: text.index("raise(forward_raising")].count("\n") + 1)
    part.unlink()
    with pytest.raises(RuleError, match=r"asp/theory/raising.lp is not in"):
        check_rules(entry)


def test_a_rule_file_may_be_saved_as_windows_saves_it(tmp_path):
    path = tmp_path / "windows.lp"
    path.write_bytes('\ufeff#include "grammar_rules.lp".\r\n\r\n% λ\r\ndisabled(forward_raising).\r\n'.encode())
    assert Grammar(Rules.read(path)).declared.disabled == {"forward_raising"}


def test_list_gives_each_rule_its_state_description_and_place(variant):
    path = variant(f'% Y  X/Y  =>  X\ncombinator(swap, "<>", "\\\\a f.f(a)").\n{SWAP}\ndisabled(forward_raising).')
    rules = {each["name"]: each for each in json.loads(json.dumps(list_rules(path).json()))["rules"]}
    assert (rules["swap"]["description"], rules["swap"]["place"]) == ("Y  X/Y  =>  X", f"{path}:3")
    assert (rules["swap"]["value"], rules["forward_raising"]["value"]) == ("on", "off")
    assert all(each["description"] for each in rules.values())


def test_a_dump_is_a_grammar_in_one_file(tmp_path):
    path = tmp_path / "flat.lp"
    path.write_text(str(dump_rules("combinator_family", member=3)))
    assert Grammar(Rules.read(path)).declared.disabled == {"forward_raising", "backward_raising"}
    path.write_text(str(dump_rules(meaning="see(a,b)")))
    assert Grammar(Rules.read(path)).solver.ask([], {"whole": 1}) == {"whole": [["2"]]}
