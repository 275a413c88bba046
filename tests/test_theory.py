"""What a rule file can say and change, and that it holds in parsing, producing and learning alike."""

import pytest

import blicket
from blicket.errors import ObservationError
from blicket.grammar.grammar import Grammar
from blicket.lab.permutations import chain, permutations
from blicket.lexicon.reading import read_lexicon
from blicket.logic.notation import read_meaning, show_meaning
from blicket.solver.rules import Rules
from test_directions import derived, hypotheses

NAMES = ":- S, NP, N, PP, Q, VP\njohn => NP {john}\nmary => NP {mary}\n"
SEES = "sees => (S\\NP)/NP {\\y x.see(x,y)}\n"
AND = "and => var\\.,var/.,var {\\y x.and(x,y)}\n"
STRICT = "set(words_per_entry, 1).  set(constants_per_entry, 1).  set(empty_words, no).\n"
DROP = r"""
combinator(drop, "pro", "\\f.f(pro)").
unary(drop, bwd(S,M,atom("NP",F,X)), S) :- sign(bwd(S,M,atom("NP",F,X))), S = atom("S",_,_).
"""
BARE = r"""
combinator(bare, "N>NP", "\\p.some(p)").
unary(bare, atom("N",F,X), atom("NP",F,X)) :- sign(atom("N",F,X)).
"""


@pytest.fixture
def model(variant):
    def make(lexicon="", rules=""):
        path = rules if rules.isidentifier() else variant(rules)
        return blicket.Model(grammar=Grammar(Rules.read(path)), given=read_lexicon(NAMES + lexicon, "lexicon"))

    return make


def meanings(model, sentence):
    return {show_meaning(each.meaning) for each in model.parse(sentence, exhaustive=True).readings}


def pairs(model, sentence, meaning):
    """Whether a sentence has a meaning. Parsing, producing and the learning graph must give one answer."""
    meaning, words = read_meaning(meaning), tuple(sentence.split())
    parsed = any(model.same(each.meaning, meaning) for each in model.parse(sentence, exhaustive=True).readings)
    said = words in dict(model.say(meaning).utterances)
    names = {
        (each.category, model.interpreter.canonical(each.meaning)): each.words[0] for each, _ in model.given.weighted()
    }
    graphs = hypotheses(model.grammar, meaning, model.given)
    assert parsed == said == any(words in derived(each, names, len(words)) for each in graphs)
    return parsed


# The decisions that a rule file holds.


def test_the_shape_of_substitution(model):
    lexicon = "f => (S/VP)/NP {\\x p.f(p,x)}\ng => VP/NP {g}\nwho => S/(S/NP) {who}\n"
    assert meanings(model(lexicon), "who f g") == {r"who(\x.f(g(x),x))"}
    assert not meanings(model(lexicon, "disabled(forward_substitution)."), "who f g")
    mirrored = r"""
        disabled(forward_substitution).
        combinator(mine, "S'", "\\g f z.f(z,g(z))").
        combine(mine, fwd(Y,N,Z), fwd(fwd(X,M,Y),K,Z), fwd(X,N,Z)) :- sign(fwd(fwd(X,M,Y),K,Z)), sign(fwd(Y,N,Z)).
    """
    featured = lexicon.replace("VP/NP", "VP[base]/NP")
    assert meanings(model(featured, mirrored), "who g f") == {r"who(\x.f(g(x),x))"}


def test_how_features_percolate(model):
    lexicon = "dogs => N[num=pl] {dogs}\nthe => NP/N {the}\nrun => S\\NP[num=pl] {run}\n"
    assert not pairs(model(lexicon), "the dogs run", "run(the(dogs))")
    assert pairs(model(lexicon, 'percolates("num", "N", "NP").'), "the dogs run", "run(the(dogs))")


@pytest.mark.parametrize(
    ("rules", "extra", "missing"),
    [("", True, False), ("set(extra_features, no).", False, False), ("set(missing_features, yes).", True, True)],
)
def test_how_features_match(model, rules, extra, missing):
    made = model("he => NP[nom] {he}\nran => S\\NP {run}\nfell => S\\NP[nom] {fall}\n", rules)
    assert pairs(made, "he fell", "fall(he)")
    assert pairs(made, "he ran", "run(he)") == extra
    assert pairs(made, "john fell", "fall(john)") == missing


def test_what_a_coordinator_does(model):
    lexicon = AND + "ran => S\\NP {run}\nfell => S\\NP {fall}\n"
    assert meanings(model(lexicon), "john ran and fell") == {"and(run(john),fall(john))"}
    assert meanings(model(lexicon, 'set(distributive("and"), no).'), "john ran and fell") == {"and(run,fall,john)"}


@pytest.mark.parametrize(("rules", "parts"), [("", 3), ('set(apart("e"), 0).', 1), ("set(window, 0).", 1)])
def test_which_nodes_are_islands(model, rules, parts):
    (cut,) = model("", rules).interpreter.cuts(read_meaning("see(a(cat),the(dog))"))
    assert len(cut.layout.shapes()) == parts


def test_which_conjuncts_stay_together(model):
    def entries(end):
        made = model("", f"set(free_conjuncts, 2).  set(conjuncts_together, {end}).")
        (hypothesis,) = hypotheses(made.grammar, read_meaning("and(p,q,r)"), made.given)
        return {frozenset(each.constants) - {"and"} for each in hypothesis.lexemes}

    assert entries("first") - entries("last") == {frozenset("pq")}
    assert entries("last") - entries("first") == {frozenset("qr")}


@pytest.mark.parametrize(("depth", "derives"), [(1, False), (2, True)])
def test_how_far_unary_rules_chain(model, depth, derives):
    lexicon = "dogs => N {dogs}\nwho => S/(S/NP) {who}\n" + SEES
    made = model(lexicon, f"{BARE}set(unary_depth, {depth}).")
    assert pairs(made, "dogs sees mary", "see(some(dogs),mary)")
    assert pairs(made, "who dogs sees", r"who(\x.see(some(dogs),x))") == derives


def test_the_modes_of_slashes(model):
    lexicon = "who => S/(S/NP) {who}\nsees => (S\\NP)/[diamond]NP {\\y x.see(x,y)}\n"
    assert pairs(model(lexicon), "john sees mary", "see(john,mary)")
    assert not meanings(model(lexicon), "who john sees")
    assert meanings(model(lexicon, "harmonic(diamond)."), "who john sees") == {r"who(\x.see(john,x))"}


def test_a_learner_is_offered_a_new_mode(model):
    made = model("", "harmonic(diamond).\noffered(P, fwd(X,diamond,Y), plain) :- offered(P, fwd(X,any,Y), plain).")
    made.observe("runs john", "run(john)")
    assert "S/[diamond]NP" in {str(row.entry.category) for row in made.entries("runs").rows}


@pytest.mark.parametrize(("side", "host"), [("previous", "john"), ("next", "runs")])
def test_where_an_empty_word_attaches(model, side, host):
    made = model(
        "runs => S\\NP {run}\n", f"set(empty_words_join, {side}).  set(words_per_entry, 1).  set(prior(marker), 0)."
    )
    for _ in range(5):
        made.observe("john um runs", "run(john)")
        made.observe("mary um runs", "run(mary)")
        made.observe("john runs", "run(john)")
    leaves = made.parse("john um runs").readings[0].analysis.leaves
    assert [leaf.entry.words for leaf in leaves if leaf.before or leaf.after] == [(host,)]


@pytest.mark.parametrize(("rules", "cues"), [("", {"did"}), ("set(mood(first), no).  set(mood(last), yes).", {"ka"})])
def test_which_word_signals_mood(model, rules, cues):
    made = model("", rules)
    made.observe("did john run ka", "q(run(john))")
    assert {word for _, word, mood in made.learner.estimates.links.counts if mood == "q"} == cues


# Unary rules.


def test_a_unary_rule_makes_a_whole_utterance_and_supplies_a_constant(model):
    made = model(SEES, DROP)
    assert pairs(made, "sees john", "see(pro,john)")
    assert not pairs(made, "sees john", "see(mary,john)")


def test_learning_honours_the_meaning_of_a_unary_rule(model):
    made = model("", DROP + STRICT)
    with pytest.raises(ObservationError, match="derives none"):
        made.observe("sees mary", "see(john,mary)")
    made.observe("sees mary", "see(pro,mary)")
    assert "see(pro,mary)" in meanings(made, "sees mary")


@pytest.mark.parametrize("frame", ["Frame) :- frame(Frame),", "none) :-"])
def test_a_rule_that_lifts_may_feed_raising(model, frame):
    where, condition = frame.split(")", 1)
    rule = f'raise(bare, atom("N",F,X), {where}, atom("NP",F,X)){condition} sign(atom("N",F,X)).'
    made = model("dogs => N {dogs}\n" + SEES + AND, BARE.splitlines()[1] + rule)
    assert meanings(made, "dogs sees and mary sees john") == {"and(see(some(dogs),john),see(mary,john))"}


# Features, markers and roles.

AGREEING = r"""
the => NP[num=?n]/N[num=?n] {the}
dog => N[num=sg] {dog}
dogs => N[num=pl] {dogs}
he => NP[case=nom,num=sg] {he}
him => NP[case=acc,num=sg] {he}
runs => S\NP[num=sg] {run}
run => S\NP[num=pl] {run}
fell => S\NP[case=nom] {fall}
"""


@pytest.mark.parametrize(
    ("sentence", "meaning", "good"),
    [
        ("the dogs run", "run(the(dogs))", True),
        ("the dogs runs", "run(the(dogs))", False),
        ("the dog runs", "run(the(dog))", True),
        ("he fell", "fall(he)", True),
        ("him fell", "fall(he)", False),
    ],
)
def test_features_with_values_and_variables(model, sentence, meaning, good):
    assert pairs(model(AGREEING), sentence, meaning) == good


def test_raising_does_not_excuse_a_missing_feature(model):
    made = model("ran => S\\NP {run}\nran => S\\NP[nom] {flee}\n")
    assert meanings(made, "john ran") == {"run(john)"}


def test_a_starting_entry_with_features_is_used(model):
    made = model("he => NP[case=nom] {he}\nfell => S\\NP[case=nom] {fall}\n")
    made.observe("he fell", "fall(he)")
    made.observe("she fell", "fall(she)")
    assert str(made.entries("she").rows[0].entry.category) == "NP[case=nom]"
    assert made.entries("fell").rows[0].weight > 6


def test_a_marker_may_add_a_feature_of_the_users(model):
    rules = """
        cased(X, atom("NP",("nom",),X)) :- argument(V, 1, X), clause(V), type(X, "e").
        category(X, K) :- cased(X, K).
        offered(fun(X,X), bwd(K,any,atom("NP",(),X)), plain) :- cased(X, K).
        set(prior(marker), 0).
    """
    made = model("runs => S\\NP[nom] {run}\n", rules + STRICT)
    made.observe("john ga runs", "run(john)")
    made.observe("mary ga runs", "run(mary)")
    assert str(made.entries("ga").rows[0].entry.category) == r"NP[nom]\NP"
    assert made.say("run(john)").utterances[0][0] == ("john", "ga", "runs")


def test_one_verb_serves_every_frame_of_roles(model):
    made = model()
    for sentence, meaning in {
        "john gave mary it": "give(agent: john, recipient: mary, theme: it)",
        "john gave it": "give(agent: john, theme: it)",
        "it given": "give(theme: it)",
    }.items():
        made.observe(sentence, meaning)
    lexemes = [
        {show_meaning(each.meaning) for each in made.learner.tallies.entries[word,]} for word in ("gave", "given")
    ]
    assert all("give" in each for each in lexemes)
    frames = next(uses for each, uses in made.learner.tallies.entries["gave",].items() if each.meaning == "give")
    assert {str(each.category).count("NP") for each in frames} == {2, 3}


# Extraction, composition and history.


def test_an_object_that_is_not_last_is_extracted_and_not_shifted(model):
    made = model("sent => ((S\\NP)/PP)/NP {\\y z x.send(x,y,z)}\nhome => PP {home}\nwhat => S/(S/NP) {what}\n")
    assert pairs(made, "what john sent home", r"what(\x.send(john,x,home))")
    assert not pairs(made, "john sent home mary", "send(john,mary,home)")


def test_generalised_composition_crosses_three_verbs(model):
    lexicon = r"""
        henk => NP {henk}
        it => NP {it}
        saw => ((S\NP)\NP)/VP {\P y x.see(x,P(y))}
        help => (VP\NP)/VP {\P y x.help(x,P(y))}
        feed => VP\NP {\y x.feed(x,y)}
    """
    sentence, meaning = "john mary henk it saw help feed", "see(john,help(mary,feed(henk,it)))"
    assert meaning in meanings(model(lexicon, "generalised_composition"), sentence)
    assert meaning not in meanings(model(lexicon, "application_only"), sentence)


def test_the_final_over_final_condition(model):
    found = permutations(["S|VP", "VP|NP", "NP"], ["default", "final_over_final"])
    assert (found.excluded("default"), found.excluded("final_over_final")) == ([], ["231"])
    lexicon = SEES + "has => (S\\NP)\\(S\\NP) {\\P x.have(P(x))}\nseen => (S\\NP)\\NP {\\y x.notice(x,y)}\n"
    for rules, allowed in (("default", True), ("final_over_final", False)):
        assert pairs(model(lexicon, rules), "john sees mary has", "have(see(john,mary))") == allowed
        assert pairs(model(lexicon, rules), "john mary seen has", "have(notice(john,mary))")


def test_universal_20():
    """The attested orders are those of Cinque (2005)."""
    attested = "DCAN DCNA DNCA NDCA ANDC NADC DANC DNAC NDAC CAND CNAD NCAD ANCD NACD"
    found = permutations(chain(4), ["universal_20"]).derived["universal_20"]
    assert set(found) == set(attested.translate(str.maketrans("DCAN", "1234")).split())
