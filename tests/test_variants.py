"""One suite over every shipped grammar, and what sets each one apart."""

import itertools

import pytest

import blicket
from blicket.errors import InputError
from blicket.grammar.grammar import Grammar
from blicket.lab.editing import check_rules
from blicket.lab.grammars import grammars
from blicket.lab.permutations import chain, permutations
from blicket.lexicon.reading import read_lexicon
from blicket.logic.notation import read_meaning, show_meaning
from blicket.model import Model
from blicket.solver.rules import Rules, shipped
from languages import corpus, write
from test_spurious_ambiguity import counted_twice, graphs, sequences, without_normal_form

LEXICON = r"""
:- S, NP, N
john => NP {john}
mary => NP {mary}
dogs => N {dogs}
the => NP/N {\p.the(p)}
saw => (S\NP)/NP {\y x.see(x,y)}
gave => ((S\NP)/NP)/NP {\y z x.give(x,y,z)}
may => (S\NP)/(S\NP) {\p x.may(p(x))}
today => (S\NP)\(S\NP) {\p x.today(p(x))}
near => (NP\NP)/NP {\y x.near(x,y)}
that => (N\N)/(S/NP) {\p q x.and(q(x),p(x))}
"""
SENTENCES = [
    *("john saw mary", "john may saw mary today", "john saw today the dogs", "john may gave mary the dogs"),
    *("john saw the dogs that mary may saw", "john saw mary near john near mary", "saw john mary"),
]


def readings(grammar, sentence):
    model = Model(grammar=grammar, given=read_lexicon(LEXICON, "lexicon"))
    return {model.interpreter.canonical(each.meaning) for each in model.parse(sentence, exhaustive=True).readings}


def named(name):
    return Grammar(Rules.read(name))


@pytest.mark.parametrize("name", shipped())
def test_every_shipped_grammar(name, tmp_path):
    assert len(check_rules(name).doubts) == 0
    training, test = corpus("VSO" if name == "head_initial" else "SOV", size=80, distractors=1)
    for _, rules in grammars([name]):
        on, off = Grammar(rules), without_normal_form(rules)
        assert readings(on, SENTENCES[0]) == {read_meaning("see(john,mary)")}
        for sentence in SENTENCES:
            assert readings(on, sentence) == readings(off, sentence), sentence
        for meaning in ("not(see(a,b))", "not(give(a,b,c))"):
            counted = sequences(graphs(on, meaning)[0])
            assert set(counted) == set(sequences(graphs(off, meaning)[0]))
            assert counted_twice(counted) == []
        model = Model(grammar=on)
        model.learn(write(tmp_path / "train.jsonl", training))
        assert model.evaluate(write(tmp_path / "test.jsonl", test)).accuracy >= 0.9


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("application_only", "john saw the dogs that mary saw"),
        ("no_type_raising", "john saw the dogs that mary saw"),
        ("no_crossed_composition", "john saw today the dogs"),
    ],
)
def test_fewer_combinators_lose_a_construction(grammar, name, sentence):
    assert readings(grammar, sentence)
    assert not readings(named(name), sentence)


def test_second_order_composition_derives_more(grammar):
    lexicon = ":- S, A, B, C\nf => S/A\ng => (A/B)/C\nh => S\\((S/B)/C)"
    default, more = (
        Model(grammar=each, given=read_lexicon(lexicon, "lexicon")).parse("f g h").readings
        for each in (grammar, named("second_order_composition"))
    )
    assert not default
    assert [each.meaning for each in more] == [read_meaning(r"h(\c b.f(g(c,b)))")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("head_final", {"SOV": 564 / 568, "OSV": 4 / 568}),
        ("head_initial", {"VSO": 95 / 120, "VOS": 25 / 120}),
        ("uniform_priors", dict.fromkeys(map("".join, itertools.permutations("SVO")), 1 / 6)),
    ],
)
def test_priors_of_word_orders(name, expected):
    orders = blicket.new(rules=name).orders().json()["orders"]
    assert {order: share for order, share in orders.items() if share} == pytest.approx(expected)


def heard(rules):
    model = blicket.new(rules=rules, preset="paper")
    model.observe("i see you", ["see(i,you)"])
    return {(entry.words, str(entry.category), show_meaning(entry.meaning)) for entry, *_ in model.entries().rows}


def test_15b_is_offered_only_by_its_variant():
    assert (("see",), r"(S/NP)\NP", "see") in heard("subject_first") - heard("default")


def test_single_words():
    assert {len(words) for words, _, _ in heard("default")} == {1, 2, 3}
    assert {len(words) for words, _, _ in heard("single_words")} == {1}


def separable(order):
    """By definition: no four elements stand in the pattern 2413 or 3142."""
    patterns = ([sorted(four).index(each) + 1 for each in four] for four in itertools.combinations(order, 4))
    return all(pattern not in ([2, 4, 1, 3], [3, 1, 4, 2]) for pattern in patterns)


@pytest.mark.parametrize(
    ("length", "composed", "applied"), [(2, 2, 2), (3, 6, 4), (4, 22, 8), (5, 90, 16), (6, 394, 32)]
)
def test_ccg_derives_the_separable_permutations(length, composed, applied):
    derived = permutations(chain(length), ["free_composition", "application_only"]).derived
    assert [len(orders) for orders in derived.values()] == [composed, applied]
    assert derived["free_composition"] == list(
        filter(separable, map("".join, itertools.permutations("123456"[:length])))
    )


def test_the_excluded_orders_of_four_are_named(cli):
    (found,) = cli("permutations", "--chain", 4, "--rules", "free_composition", "--json").json["grammars"]
    assert found["excluded"] == ["2413", "3142"]


def test_permutations_run_over_a_family_and_use_raising():
    derived = permutations([r"R/(S/NP)", "NP", r"(S\NP)/NP"], ["combinator_family"]).derived
    assert ["123" in orders for orders in derived.values()] == [True, True, False, False]


def test_a_long_sequence_is_refused():
    with pytest.raises(InputError, match="from 1 to 8"):
        permutations(["A"] * 9)


SWAP = r"""
combinator(swap, "<>", "\\a f.f(a)").
combine(swap, Y, fwd(X,M,Y), X) :- sign(fwd(X,M,Y)), sign(Y).
"""
#: Every functor looks rightwards and nothing is fronted, so only the new combinator can find an argument on the left.
RIGHTWARDS = """
unlicensed(P, C) :- offered(P, C, _), seeks(C, left, _).
set(words_per_entry, 1).  set(prior(fronted; topic), 0).
"""


@pytest.mark.parametrize(
    ("lines", "used"), [(SWAP, True), ("", False), (SWAP + "disabled(swap).", False)], ids=["added", "absent", "off"]
)
def test_a_users_combinator_serves_learning_parsing_and_saying(variant, cli, tmp_path, lines, used):
    variant(RIGHTWARDS + lines)
    names = [{"utterance": name, "meanings": [name]} for name in ("john", "mary")]
    write(tmp_path / "corpus.jsonl", [*names * 5, *[{"utterance": "john runs", "meanings": ["run(john)"]}] * 5])
    cli("learn", "corpus.jsonl", "--out", "model", "--rules", "variant.lp")
    model = blicket.load(tmp_path / "model")
    verbs = {(str(entry.category), entry.meaning) for entry, *_ in model.entries("runs").above(2).rows}
    assert (("S/NP", "run") in verbs) == used
    best = [show_meaning(each.meaning) for each in model.parse("mary runs").readings[:1]]
    assert (best == ["run(mary)"]) == used
    assert (("mary", "runs") in dict(model.say("run(mary)").utterances)) == used


@pytest.mark.parametrize(("lines", "works"), [("", True), ("disabled(backward_application).", False)])
def test_disabling_a_shipped_combinator_removes_it_from_parsing_and_saying(variant, lines, works):
    grammar = Grammar(Rules.read(variant(f"disabled(forward_raising).  {lines}")))
    model = Model(grammar=grammar, given=read_lexicon(LEXICON, "lexicon"))
    assert bool(model.parse("john saw mary").readings) == works
    assert bool(model.say("see(john,mary)").utterances) == works


@pytest.mark.parametrize("rule", ["forward_application", "backward_application"])
def test_raising_does_not_stand_in_for_a_disabled_application(rule, variant, tmp_path):
    (tmp_path / "lexicon").write_text(":- S, NP\na => NP\nb => NP\nsees => (S\\NP)/NP\n")
    assert blicket.load(tmp_path / "lexicon").parse("a sees b").status == "parsed"
    assert blicket.load(tmp_path / "lexicon", variant(f"disabled({rule}).")).parse("a sees b").status == "no-parse"


def test_two_objects_do_not_share_a_modifier(tmp_path):
    entries = ["gave => ((S\\NP)/NP)/NP {\\y z x.give(x,y,z)}", "in => (NP\\NP)/NP {\\y x.in(x,y)}"]
    (tmp_path / "lexicon").write_text("\n".join([":- S, NP", *entries, *(f"{name} => NP" for name in "jmbp")]))
    readings = blicket.load(tmp_path / "lexicon").parse("j gave m b in p", exhaustive=True).json()["readings"]
    assert [each["meaning"] for each in readings] == ["give(j,m,in(b,p))"]
