"""The weight of a derivation as a product of named factors.

Each factor is worked out in an `Arithmetic`: floats, fractions, or symbols for the hyperparameters.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from math import exp, prod
from typing import Any, NamedTuple

from blicket.inference.chart import Leaf, root_score
from blicket.inference.parsing import Parse, Reading
from blicket.inference.ranking import Analysis
from blicket.learners.counts.lexicon import Attested, Counted
from blicket.learners.perceptron.lexicon import Weighted
from blicket.lexicon.entries import Entry, Lexeme, Template
from blicket.lexicon.guesses import Guessed
from blicket.lexicon.protocol import Lexicon, Position
from blicket.model import Model

_SH = "Steedman and Hockenmaier"
_GLT = "Gauthier, Levy and Tenenbaum"


class Arithmetic(NamedTuple):
    number: Callable[[float], Any]
    #: Takes the name and the value of a hyperparameter.
    parameter: Callable[[str, float], Any]
    exp: Callable[[Any], Any]


FLOATS = Arithmetic(float, lambda _, value: value, exp)


class Factor(NamedTuple):
    #: The words or the step that it belongs to.
    subject: str
    name: str
    source: str
    value: Any


Part = tuple[str, str, Any]


def factors(model: Model, parse: Parse, reading: Reading, analysis: Analysis, arithmetic: Arithmetic) -> list[Factor]:
    """Those of one of a reading's derivations."""
    lexicon = parse.lexicon if parse.lexicon and parse.lexicon.featured else model.lexicon
    found, last = [], len(analysis.leaves) - 1
    silence = Guessed(lexicon, parse.guesses).silence
    for index, leaf in enumerate(analysis.leaves):
        position = Position(index == 0 and not leaf.before, index == last and not leaf.after)
        score = leaf.score - sum(map(silence, (*leaf.before, *leaf.after)))
        parts = _entry(lexicon, leaf, score, position, arithmetic)
        if parse.is_guess(leaf.entry):
            parts = [("weight", "a guess", arithmetic.number(exp(score)))]
        found += [Factor(" ".join(leaf.entry.words), *each) for each in parts]
        for word in (*leaf.before, *leaf.after):
            found.append(Factor(word, "P(w, no meaning)", "", arithmetic.number(exp(silence(word)))))
    for rule in _rules(analysis):
        if (weight := model.grammar.declared.combinators[rule].weight) != 1:
            found.append(
                Factor(rule, "1/penalty", "the rules", 1 / arithmetic.parameter(f"penalty_{rule}", 1 / weight))
            )
    if root := root_score(
        analysis.category, lexicon.roots(), model.grammar.apart if lexicon.featured else model.grammar
    ):
        found.append(Factor(str(analysis.category), "P(root)", "", arithmetic.number(exp(root))))
    if reading.plausibility:
        found.append(Factor("the meaning", "plausibility", "", arithmetic.number(exp(reading.plausibility))))
    return found


def weight(found: list[Factor]) -> Any:
    return prod(factor.value for factor in found)


def _rules(analysis: Analysis) -> Iterator[str]:
    for part in analysis.parts:
        yield from _rules(part)
    if analysis.rule:
        yield analysis.rule


def _entry(lexicon: Lexicon, leaf: Leaf, score: float, position: Position, arithmetic: Arithmetic) -> list[Part]:
    if isinstance(lexicon, Weighted):
        return [
            ("exp θ", f"{_GLT} (1)", arithmetic.exp(arithmetic.parameter(f"θ_{'_'.join(leaf.entry.words)}", score)))
        ]
    if isinstance(lexicon, Attested):
        return [("P(σ,μ|φ)", f"{_SH} (5), (6)", arithmetic.number(exp(score)))]
    if isinstance(lexicon, Counted):
        for lexeme, template in _sources(lexicon, leaf.entry, position, exp(score)):
            return _counted(lexicon, leaf.entry, lexeme, template, position, arithmetic)
    if lexicon.featured:
        return [("P(φ,σ,μ)", "the grammar", arithmetic.number(exp(score)))]
    return [("weight", "the lexicon", arithmetic.number(exp(score)))]


def _sources(lexicon: Counted, entry: Entry, position: Position, factor: float) -> Iterator[tuple[Lexeme, Template]]:
    """The counts behind an entry. One that was only given has none."""
    for lexeme in lexicon.tallies.entries.get(entry.words, ()):
        for template, each in lexicon.weigh(entry.words, lexeme):
            fits = abs(each * lexicon.placed(template, position) / factor - 1) < 1e-9
            if fits and lexicon.entry(entry.words, lexeme, template) == entry:
                yield lexeme, template


def _counted(
    lexicon: Counted, entry: Entry, lexeme: Lexeme, template: Template, position: Position, arithmetic: Arithmetic
) -> list[Part]:
    """The model's own equations, with the counts of this one entry as numbers of the `arithmetic`."""
    model, number, counted = copy(lexicon.estimates), arithmetic.number, lexicon.tallies
    model.alpha, model.telling = arithmetic.parameter("α", model.alpha), number(model.telling)
    model.openness, model.tallies = arithmetic.parameter("openness", model.openness), copy(counted)
    keys: dict[str, Sequence[Any]] = {
        "lexemes": [lexeme],
        "results": [lexeme.result],
        "templates": [template],
        "types": [template.type],
        "constants": lexeme.constants,
    }
    for table, own in keys.items():
        setattr(model.tallies, table, {key: number(getattr(counted, table).get(key, 0.0)) for key in own})
    model.tallies.all_constants = number(counted.all_constants)
    uses = {each: number(count) for each, count in counted.entries[entry.words][lexeme].items()}
    return [
        ("P(μ)", f"{_SH} (3)", model.meaning(lexeme)),
        ("P(φ|μ)", f"{_SH} (8)", model.wording(lexeme, uses)),
        ("P(σ|μ,φ)", f"{_SH} (5), (7)", model.category(template, uses)),
        ("position", "", number(lexicon.placed(template, position))),
    ]
