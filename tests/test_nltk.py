"""Meanings and lexicons are read as NLTK reads them, and NLTK reads what is exported."""

import random
import re
from pathlib import Path

import nltk
import pytest
from nltk.ccg import lexicon as nltk_lexicon
from nltk.sem import logic

import blicket
from blicket.errors import NotationError, Note
from blicket.lexicon.entries import Entry
from blicket.lexicon.nltk_writing import write_lexicon
from blicket.lexicon.reading import read_lexicon
from blicket.logic.notation import read_category, read_meaning, show_meaning
from blicket.logic.terms import canonical
from samples import HOSTILE

INFIX = ["&", "^", " and ", "|", " or ", "->", "=>", " implies ", "<->", "<=>", " iff ", "=", "==", " != "]
BINDERS = ["\\", "all ", "forall ", "exists ", "some ", "exist ", "iota "]
PREDICATES = ["P", "see", "dog'"]
CONSTANTS = {"&": "and", "|": "or", "->": "implies", "<->": "iff", "=": "equals"}


def spelled_out(expression):
    """NLTK's tree, in a form that no precedence can change."""
    match expression:
        case logic.LambdaExpression():
            return f"(\\{expression.variable}.({spelled_out(expression.term)}))"
        case logic.QuantifiedExpression():
            return f'("{expression.getQuantifier()}"(\\{expression.variable}.({spelled_out(expression.term)})))'
        case logic.NegatedExpression():
            return f'("not"({spelled_out(expression.term)}))'
        case logic.BinaryExpression():
            return (
                f'("{CONSTANTS[expression.getOp()]}"({spelled_out(expression.first)},{spelled_out(expression.second)}))'
            )
        case logic.ApplicationExpression():
            return f"(({spelled_out(expression.function)})({spelled_out(expression.argument)}))"
    return f'"{expression}"'


def text_of(chance, depth=4):
    """Brackets are rare, so that precedence decides."""
    part, pick = (lambda: text_of(chance, depth - 1)), chance.choice
    forms = [
        lambda: pick(["x", "y", "e1", "rex", "hoot'", "3"]),
        lambda: f"{pick(PREDICATES)}({','.join(part() for _ in range(pick([1, 2])))})",
        lambda: f"{part()}{pick(INFIX)}{part()}",
        lambda: f"{part()} {pick(INFIX)} {part()}",
        lambda: f"{pick(['-', '! ', 'not '])}{part()}",
        lambda: f"{pick(BINDERS)}{pick(['x', 'y', 'x y', 'P', 'e1'])}{pick(['.', '.', ' . ', ' '])}{part()}",
        lambda: f"{part()}({part()})",
        lambda: f"({part()})",
    ]
    return pick(forms if depth else forms[:1])()


def agreement(texts):
    """How many of the texts that NLTK reads are read alike, and for how many brackets are asked."""
    alike = asked = 0
    for text in texts:
        try:
            expression = logic.Expression.fromstring(text)
            wanted = read_meaning(spelled_out(expression))
        except logic.LogicalExpressionException, NotationError:  # The second has no normal form.
            continue
        try:
            assert read_meaning(text) == wanted, text
            alike += 1
        except NotationError as error:
            name, _, cause = error.cause.partition(" ")
            assert cause.startswith("is outside its binder") and logic.Variable(name) in expression.free(), text
            asked += 1
    return alike, asked


def test_random_meanings_are_read_as_nltk_reads_them():
    chance = random.Random(0)
    alike, asked = agreement({text_of(chance, chance.randint(2, 4)): None for _ in range(12_000)})
    assert alike > 2000 and asked > 100


def test_the_meanings_of_nltks_own_doctest():
    page = (Path(nltk.__file__).parent / "test" / "logic.doctest").read_text(encoding="utf-8")
    alike, asked = agreement({text for _, text in re.findall(r"""read_expr\(r?(['"])(.*?)\1""", page)})
    assert alike > 120 and asked < 5


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("λx.¬sleep(x)", r"\x.not(sleep(x))"),
        ("λPλx.(P(x) ∧ ~red(x) ∨ x ≠ a)", r"\P x.or(and(P(x),not(red(x))),not(equals(x,a)))"),
        ("λα.f(α)", r"\x.f(x)"),
        ("λύκος(μήλο)", "λύκος(μήλο)"),
        ("∀x.(dog(x) → ∃y see(x,y))", r"all(\x.implies(dog(x),exists(\y.see(x,y))))"),
        ("∀x∃y R(x,y) ↔ p", r"iff(all(\x.exists(\y.R(x,y))),p)"),
        ("see′（adam’，“a b”）", "see'(adam',\"a b\")"),
        ("\u200f追(狗,कुत्ता)", "追(狗,कुत्ता)"),
        (r"unique(\x.red(x) & ball(x))", r"unique(\x.and(red(x),ball(x)))"),
        ("(all x.dog(x)) -> bark(x)", r"implies(all(\y.dog(y)),bark(x))"),
        ("most x.(dog(x) & big(x))", r"most(\x.and(dog(x),big(x)))"),
        ("and(some(dog),all,not)", "and(some(dog),all,not)"),
    ],
)
def test_beyond_nltk(text, meaning):
    assert show_meaning(read_meaning(text)) == meaning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("all x.dog(x) -> bark(x)", "x is outside its binder.*put brackets"),
        (r"\x.red(x) & ball(x)", "x is outside its binder"),
        (r"\y x.see(x)(y)", "y is outside its binder"),
        ("∃x.dog(x) ∧ (big(x))", "x is outside its binder"),
        ("λxy.see(x,y)", "xy is one variable"),
        ("melt(ice-cream)", "unexpected '-'.*needs quotes"),
        ("□sleep(adam)", "unexpected '□'"),
        ("a ∈ b", "unexpected '∈'"),
        ("f(a)。", "unexpected '。'"),
    ],
)
def test_what_is_not_guessed(text, message):
    with pytest.raises(NotationError, match=message):
        read_meaning(text)


def test_the_meaning_of_a_combinator_needs_no_brackets(variant):
    model = blicket.new(rules=variant(r'combinator(mine, "M", "\\f g z.f(z)(g(z)) & z").'))
    assert show_meaning(model.grammar.declared.combinators["mine"].meaning) == r"\P F x.and(P(x,F(x)),x)"


def test_nltk_reads_an_export_or_the_line_says_why():
    chance, entries = random.Random(1), {}
    words = ["dog", "śpię", "n't", ".", "a-", "a=>b", "hot dog", *HOSTILE]
    categories = ["S", r"(S\NP[sg])/.NP", "NP[?n]/N[?n]", "S/*S", "V_2", r"var\,var", "NP[num=sg]"]
    meanings = ["not", "a", r"\x.a(x)", "a(b)", "and(a,b,c)", "or(a,b,c)", "all(dog)", "some(dog)", '"v|go"', "f(not)"]
    while len(entries) < 1500:
        try:
            meaning = read_meaning(chance.choice([chance.choice(meanings), *[text_of(chance, 3)] * 3]))
        except NotationError:
            continue
        word = chance.choice([chance.choice(words), f"w{len(entries)}"])
        category = read_category(chance.choice(categories[: chance.choice([2, 7])]))
        entries[word, category, canonical(meaning, {"and"})] = Entry(tuple(word.split()), category, meaning)
    text = write_lexicon([(entry, 0.5) for entry in entries.values()], [read_category("S")], {"and"})

    def key(entry):
        return " ".join(entry.words), entry.category, canonical(entry.meaning, {"and"})

    assert {key(entry) for entry, _ in read_lexicon(text, "exported").weighted()} == entries.keys()
    theirs, lines = nltk_lexicon.fromstring(text, True), text.splitlines()[1:]
    read = [
        key(
            Entry(
                (word,), read_category(str(each.categ()).replace("'", "")), read_meaning(spelled_out(each.semantics()))
            )
        )
        for word, tokens in theirs._entries.items()
        for each in tokens
        if "_var" not in str(each.categ())
    ]
    assert set(read) <= entries.keys() and len(read) > 400
    assert sum(map(len, theirs._entries.values())) + sum("  # NLTK " in line for line in lines) == len(entries)


def readings(tmp_path, text, sentence):
    (tmp_path / "lexicon").write_text(text, encoding="utf-8")
    return [each["meaning"] for each in blicket.load(tmp_path / "lexicon").parse(sentence).json()["readings"]]


def test_a_coordinator_that_is_no_connective(tmp_path):
    text = ":- S, NP\na => NP\nb => NP\nplus => var\\.,var/.,var {\\y x.both(x,y)}\nhoot => S\\NP"
    assert readings(tmp_path, text, "a plus b hoot") == ["hoot(both(a,b))"]


@pytest.mark.parametrize(
    ("sentence", "parses"),
    [
        ("the owl hoots", True),
        ("the owl hoot", False),
        ("the owls hoot", True),
        ("the owls hoots", False),
        ("the owls slept", True),
        ("him hoots", False),
        ("him slept", False),
    ],
)
def test_features_with_values(tmp_path, sentence, parses):
    text = r""":- S, NP, N
        the => NP[num=?n,case=?c]/N[num=?n]
        owl => N[num=sg]
        owls => N[num = pl]
        him => NP[num=sg,case=acc]
        hoots => S\NP[num=sg,case=nom]
        hoot => S\NP[case=nom,num=pl]
        slept => S\NP[num=?n,case=nom]
    """
    assert bool(readings(tmp_path, text, sentence)) == parses
    blicket.save(blicket.load(tmp_path / "lexicon"), tmp_path / "model")
    assert bool(blicket.load(tmp_path / "model").parse(sentence).readings) == parses


def test_a_loose_lexicon_of_spf(tmp_path):
    text = "owls:-N[pl]:owl:<e,t>\nowl :-N[sg] :owl:<e,t>\nthe :- NP[x]/N[x] : the:<<e,t>,e> {origin=seed}\n"
    text += "hoot:- S\\NP[pl] : (lambda $0:e (hoot:<e,t> $0)\n"
    with pytest.warns(Note, match="lexicon:4: the brackets do not match"):
        assert readings(tmp_path, text, "the owls hoot") == ['"hoot:<e,t>"("the:<<e,t>,e>"("owl:<e,t>"))']
        assert readings(tmp_path, text, "the owl hoot") == []
