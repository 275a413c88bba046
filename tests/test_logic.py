"""Terms and categories: reduction against NLTK, and reading back what is printed."""

from hypothesis import given
from hypothesis import strategies as st
from nltk.sem.logic import Expression

from blicket.grammar.matching import Matcher, tidy
from blicket.logic.categories import Functor, Primitive, Variable
from blicket.logic.notation import read_category, read_meaning, show_meaning
from blicket.logic.terms import Apply, Lambda, apply, canonical, expand

NAMES = st.sampled_from(["x", "P", "see", "çocuk", "犬", "a b", 'q"\\', "all", "-"])


@st.composite
def terms(draw, names=NAMES, bound=0, depth=3, higher=True):
    variables = st.integers(0, bound - 1) if bound else st.nothing()
    kind = draw(st.sampled_from(["atom", "lambda", "apply"] if depth else ["atom"]))
    if kind == "lambda":
        return Lambda(draw(terms(names, bound + 1, depth - 1, higher)))
    if kind == "atom":
        return draw(names | variables)
    arguments = draw(st.lists(terms(names, bound, depth - 1, higher), min_size=1, max_size=2))
    return Apply(draw(names | variables if higher else names), tuple(arguments))


FEATURES = st.sampled_from([(), ("sg",), (Variable("?n"), "nom")])
CATEGORIES = st.recursive(
    st.builds(Primitive, st.sampled_from(["S", "NP"]), FEATURES) | st.just(Variable("var")),
    lambda part: st.builds(
        Functor,
        part,
        st.sampled_from("/\\"),
        part,
        st.sampled_from(["any", "harmonic", "crossed", "application", "gap"]),
    ),
    max_leaves=5,
)
PLAIN = st.sampled_from(["see", "dog"])


@given(terms())
def test_a_meaning_reads_back(term):
    assert read_meaning(show_meaning(term)) == term


@given(terms(PLAIN, bound=1), terms(PLAIN, higher=False))
def test_reduction_agrees_with_nltk(body, argument):
    text = f"({show_meaning(Lambda(body))})({show_meaning(argument)})"
    # NLTK takes a small letter for an individual, which cannot be applied.
    reduced = Expression.fromstring(text.translate(str.maketrans("xyzw", "XYZW"))).simplify()
    assert apply(Lambda(body), argument) == read_meaning(str(reduced)) == read_meaning(text)


@given(terms(), st.integers(0, 3))
def test_expansion_changes_no_meaning(term, arity):
    assert canonical(expand(term, arity), ()) == canonical(term, ())


@given(CATEGORIES)
def test_a_category_reads_back_and_fits_itself(category):
    assert read_category(str(category)) == category
    assert Matcher().accepts(category, tidy(category))
