"""An edit that can have no effect, or has one in only some directions, is reported with its line."""

import warnings

import pytest

import blicket
from blicket.errors import Note, RuleError
from blicket.grammar.grammar import Grammar
from blicket.grammar.questions import QUESTIONS
from blicket.lab.editing import check_rules, copy_rules
from blicket.solver import rules as rules_module
from blicket.solver.client import Solver
from blicket.solver.rules import Rules
from conftest import ROOT

PARTICLE = 'offered(fun(X,X), bwd(atom("NP",(),X),any,atom("NP",(),X)), {}) :- type(X,"e"){}.'
BLOCK = "blocked(forward_application, L, R) :- combine(forward_application, L, R, {}){}."
NAMED = BLOCK.format('atom("NP",_,X)', ', named(X,"the")')
SWAP = 'combinator(swap, "<>", "\\\\a f.f(a)").\n'
SWAPPING = SWAP + "combine(swap, Y, fwd(X,M,Y), X) :- sign(fwd(X,M,Y)), sign(Y){}."
BARE = 'combinator(bare, "U", "\\\\p.some(p)").\n'
UNARY = BARE + 'unary(bare, atom("N",F,X), atom("NP",F,X)) :- {}(atom("N",F,X)).'

#: The fault is on the last line of each text.
IDLE = {
    "no weight": (PARTICLE.format("particle", ""), "add default(prior(particle), Weight)"),
    "misspelt prior": (PARTICLE.format("plane", ""), "did you mean plain"),
    "prior from a table": ("kind(particle).\n" + PARTICLE.format("K", ", kind(K)"), "particle has no weight"),
    "weight 0": ("default(prior(particle), 0).\n" + PARTICLE.format("particle", ""), "prior(particle) is 0"),
    "no chance": ("proposed(S, M, echo) :- refers(S, M, _).", "add default(chance(echo), Weight)"),
    "unused weight": ("default(prior(particle), 5).", "no offered/3 has the prior particle"),
    "unread setting": ("default(windw, 3).", "did you mean window"),
    "named": (NAMED, "named/2 is known only in learning"),
    "not named": (BLOCK.format('atom("NP",_,X)', ', not named(X,"the")'), "named/2 is known only in learning"),
    "counted": (BLOCK.format("_", ", 3 { constant(N) }"), "constant/1 is known only in learning"),
    "through a helper": ('the(X) :- named(X,"the").\n' + BLOCK.format("atom(_,_,X)", ", the(X)"), "rests on named/2"),
    "through offers": (BLOCK.format("_", ", seeks(L, right, _)"), "is known only in learning"),
    "feeding a combinator": ("harmonic(crossed) :- conjoined(_).", "harmonic/1 feeds"),
    "combine": (SWAPPING.format(", root(_)"), "combine/4 must hold alike"),
    "fresh": (BLOCK.format("_", ", fresh(L)"), "fresh/1 is known only in parsing"),
    "raise": (BARE + 'raise(bare, atom("N",F,X), none, atom("NP",F,X)) :- given(atom("N",F,X)).', "only in parsing"),
    "unary": (UNARY.format("given"), "unary/3 must hold alike"),
    "history": ("#defined keeps/3.\nkeeps(a, b, c) :- root(_).", "keeps/3 must hold alike"),
    "label none": (BLOCK.format('atom("NP",_,none)', ""), "the label none is known only in parsing"),
    "equal to none": (BLOCK.format('atom("NP",_,X)', ", X = none"), "the label none is known only in parsing"),
    "unequal to none": (BLOCK.format('atom("NP",_,X)', ", X != none"), "holds only in learning"),
    "a node as label": (BLOCK.format('atom("NP",_,0)', ""), "holds only in learning"),
    "none in learning": ('unlicensed(P, C) :- offered(P, C, _), C = atom("S",_,none).', "no label is none"),
    "disabled by a meaning": ("disabled(forward_raising) :- conjoined(_).", "disabled/1 is read once"),
    "set by a sign": ("set(normal_form, no) :- sign(fwd(_,_,_)).", "set/2 feeds"),
    "set by an absence": ("set(window, 0) :- not conjoined(_).", "conjoined/1 is known only in learning"),
    "normal form": (SWAPPING.format("") + "\ncomposition(right, swap) :- root(_).", "composition/2 feeds"),
    "two directions": ("goal(X) :- root(_), given(X).", "root/1 is known only in learning, and given/1"),
    "no base case": ("loop(X) :- loop(X), piece(X,_,_). goal(X) :- loop(X).", "no rule for loop/1"),
    "true and false": ("goal(X) :- sign(X), not sign(X).", "true and false"),
    "false comparison": ("disabled(forward_raising) :- 1 > 2.", "1 > 2 is always false"),
    "absent constant": ("unlicensed(P, C) :- offered(P, C, svoo).", "did you mean svo"),
    "absent side": ("unlicensed(P, C) :- offered(P, C, _), seeks(C, before, _).", "it has only left, right"),
    "absent setting": ("disabled(forward_raising) :- value(normalform, yes).", "did you mean normal_form"),
    "unread": ("spare(1).", "nothing reads spare/1"),
    "feeding what is unread": ("ping(1).  pong(X) :- ping(X).  ping(X) :- pong(X).", "nothing reads ping/1"),
    "read elsewhere": ("goal(X) :- given(X).", "holds only in parsing, but goal/1 is read only in learning"),
    "arity of atom": (BLOCK.format('atom("NP",X)', ""), 'no category matches atom("NP",X)'),
    "arity of fwd": (BLOCK.format("fwd(X,Y)", ""), "fwd(X,Mode,Y)"),
    "unquoted primitive": (BLOCK.format("atom(np,_,_)", ""), 'write "NP"'),
    "misspelt primitive": (BLOCK.format('atom("Np",_,_)', ""), 'did you mean "NP"'),
    "primitive of a setting": ('set(raisable("np"), no).', 'did you mean "NP"'),
    "bare primitive": (BLOCK.format('fwd("S",_,_)', ""), '"S" is no category'),
    "unquoted feature": (BLOCK.format('atom("NP",(nom,),_)', ""), 'write "nom"'),
    "no tuple": (BLOCK.format('atom("NP",("nom"),_)', ""), 'write ("nom",)'),
    "quoted mode": (BLOCK.format('fwd(_,"any",_)', ""), "without quotes"),
    "unquoted type": ("unlicensed(P, C) :- offered(P, C, _), type(P, e).", 'write "e"'),
    "unquoted constant": ("unlicensed(P, C) :- offered(P, C, _), named(P, the).", 'write "the"'),
    "blocked and disabled": ("disabled(forward_application).\n" + BLOCK.format("_", ""), "is disabled"),
    "unlicensed and off": ("set(prior(svo), 0).\nunlicensed(P, C) :- offered(P, C, svo).", "prior(svo) is 0"),
    "never acting": (SWAP.strip(), "swap has a meaning, but no combine/4"),
    "weak constraint": (":~ step(forward_composition, L, R, _). [1, L, R]", "optimisation statements are ignored"),
    "another program": ("#program later.", "only the base program"),
}

SOUND = {
    "a weight": "default(prior(particle), 50).\n" + PARTICLE.format("particle", ""),
    "a draft": PARTICLE.format("draft", "") + "\noffered(P, C, plain) :- offered(P, C, draft).",
    "computed weights": "default(prior(role(1..3)), 5).\n" + PARTICLE.format("role(I)", ", argument(_,I,X)"),
    "binding a learner": 'unlicensed(P, C) :- offered(P, C, svo), piece(N, P, _), named(N, "see").',
    "a deep term": f"#defined deep/1.  deep({'f(' * 2000}a{')' * 2000}).",
    "a wider bound": "sign(R) :- made(R).",
    "a goal": 'goal(atom("S",("hi",),R)) :- root(R).',
    "both ways": "big(X) :- given(X).  big(X) :- entry(_, X, _).\n" + BLOCK.format("_", ", big(L)"),
    "a lexicon's own names": BLOCK.format('atom("PP",("to",),_)', ""),
    "a #const": '#const kind = "NP".\n' + BLOCK.format("atom(kind,_,_)", ""),
    "waiting for a setting": "disabled(forward_raising) :- value(empty_words, no).",
    "waiting for a switch": "disabled(forward_raising) :- disabled(backward_raising).",
    "an option": "#defined option/1.  option(a).\ndisabled(forward_raising) :- option(b).",
    "off in one member": "{ disabled(forward_application) }.\n" + BLOCK.format('atom("N",_,_)', ""),
    "no frame": BARE + 'raise(bare, atom("N",F,X), none, atom("NP",F,X)) :- sign(atom("N",F,X)).',
    "unary": UNARY.format("sign"),
    "a connective": 'connective("nor").\ntable("nor", 1,1,0;  "nor", 1,0,0;  "nor", 0,1,0;  "nor", 0,0,1).',
}


def notes(path):
    with warnings.catch_warnings(record=True, action="always", category=Note) as caught:
        Grammar(Rules.read(path))
    return [str(each.message) for each in caught]


@pytest.mark.parametrize(("text", "advice"), IDLE.values(), ids=IDLE)
def test_an_idle_edit_is_noted_and_fails_the_check(variant, text, advice):
    path = variant(text)
    noted = notes(path)
    with pytest.raises(RuleError) as caught:
        check_rules(path)
    assert caught.value.place[:2] == (str(path), text.count("\n") + 2)
    assert advice in caught.value.cause
    assert noted == [str(caught.value)]


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_a_sound_edit_passes(variant, text):
    assert check_rules(variant(text)).doubts == ()


def test_a_computed_prior_is_tried_on_meanings(variant):
    text = "default(prior(role(1)), 5).\n" + PARTICLE.format("role(I)", ", argument(_,I,X)")
    with pytest.raises(RuleError, match=r"variant.lp:3: the prior role\(2\) has no weight"):
        check_rules(variant(text))


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [("atom(NP,_,_)", "NP is a variable"), ('atom("NPs",_,_)', '"NP"'), ('atom("S",("stressed",),none)', "label none")],
)
def test_what_may_be_meant_is_a_doubt(variant, pattern, advice):
    path = variant(BLOCK.format(pattern, ""))
    assert notes(path) == []
    (doubt,) = check_rules(path).doubts
    assert doubt.startswith(f"{path}:2: ")
    assert advice in doubt


def test_a_stray_constant_is_a_doubt(variant):
    (doubt,) = check_rules(variant("composition(lft, forward_substitution).")).doubts
    assert doubt.endswith(":2: no other statement has lft; did you mean left?")


def test_other_commands_go_on_and_say_it_once(variant, cli):
    variant(NAMED)
    (error,) = cli("rules", "check", "variant.lp", status=2).stderr.splitlines()
    lexicon, corpus = ROOT / "corpora/lexicons/english.ccg", ROOT / "corpora/orders/sov.jsonl"
    for command in (
        ("parse", lexicon, "john likes mary"),
        ("why-not", lexicon, "likes john mary"),
        ("compare", corpus, "--seeds", 2, "--points", 1),
    ):
        lines = cli(*command, "--rules", "variant.lp").stderr.splitlines()
        assert [line for line in lines if ".lp:" in line] == [error.replace("error", "note", 1)]


def test_an_edit_of_a_copy_is_placed_in_its_file(tmp_path):
    entry, part = copy_rules(tmp_path).entry, tmp_path / "asp" / "theory" / "combinators.lp"
    text = part.read_text()
    part.write_text(f"{text}{NAMED}\n")
    with pytest.raises(RuleError, match="named/2") as caught:
        check_rules(entry)
    assert caught.value.place[:2] == (str(part), text.count("\n") + 1)


def test_an_edit_of_the_default_grammar_itself_is_found(tmp_path, monkeypatch):
    entry = copy_rules(tmp_path).entry
    text = entry.read_text()
    entry.write_text(f"{text}{NAMED}\n")
    monkeypatch.setattr(rules_module.Rules.read.__func__, "__defaults__", (entry,))
    assert Rules.read(entry).edits == ()
    with pytest.raises(RuleError, match="named/2") as caught:
        check_rules(entry)
    assert caught.value.place[:2] == (str(entry), text.count("\n") + 1)


def test_the_table_of_questions_has_those_that_are_asked(monkeypatch):
    asked, ask = [], Solver.ask

    def recording(solver, facts, predicates):
        asked.append(({(fact[0], len(fact) - 1) for fact in facts}, set(predicates.items())))
        return ask(solver, facts, predicates)

    monkeypatch.setattr(Solver, "ask", recording)
    model = blicket.new()
    for meaning in ("see(john,mary)", r"and(exists(\x.see(x,john)),run(john))", r"\P.P(mary)"):
        model.observe("john sees mary", [meaning])
    model.observe("john runs", scene=["run(john)"])
    model.parse("john sees mary")
    kinds = [
        [each.name for each in QUESTIONS if given <= each.given.items() and wanted <= each.asked.items()]
        for given, wanted in asked
    ]
    assert [question for question, names in zip(asked, kinds, strict=True) if not names] == []
    assert {names[-1] for names in kinds} == {each.name for each in QUESTIONS}
