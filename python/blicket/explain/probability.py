"""Why this? The probability of a reading, as its factors."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp, log
from typing import Any, NamedTuple

lazy import sympy

from blicket.errors import InputError
from blicket.explain.factors import FLOATS, Arithmetic, Factor, factors, weight
from blicket.inference.parsing import Reading
from blicket.logic.notation import show_meaning
from blicket.model import Model
from blicket.views.results import Parsed
from blicket.views.text import printable, table

#: A count is a float. It is taken as the simplest fraction that is this close to it, relative to its size.
TOLERANCE = 1e-12
#: A fraction of more bits than this is not written out.
MOST_BITS = 12_000


class Exact(NamedTuple):
    factors: list[str]
    weight: str
    probability: str
    #: The weight in terms of the hyperparameters, and the values that they have.
    formula: str
    parameters: dict[str, float]


@dataclass(frozen=True)
class Account:
    meaning: str
    probability: float
    #: Those of its best derivation.
    factors: tuple[Factor, ...]
    #: The number of derivations that it sums, and of those that all readings do.
    derivations: tuple[int, int]
    #: The best derivation's share of the reading's weight.
    share: float
    #: The chance that any of the readings is right.
    confidence: float
    exact: Exact | None = None

    def json(self) -> dict[str, Any]:
        return {
            "meaning": self.meaning,
            "probability": self.probability,
            "factors": [factor._asdict() for factor in self.factors],
            "weight": weight(list(self.factors)),
            "share": self.share,
            "confidence": self.confidence,
            "derivations": self.derivations,
            "exact": self.exact and self.exact._asdict(),
        }

    def __str__(self) -> str:
        fractions = [f" = {each}" for each in self.exact.factors] if self.exact else [""] * len(self.factors)
        rows = [
            (subject, name, source, f"{value:.4g}{fraction}")
            for (subject, name, source, value), fraction in zip(self.factors, fractions, strict=True)
        ]
        best = weight(list(self.factors))
        own = best / self.share
        lines = [
            f"product, the weight of its best derivation: {best:.4g}",
            f"sum over its {self.derivations[0]} of the {self.derivations[1]} derivations found: {own:.4g}",
        ]
        ratio = f"{own:.4g} / {own * self.confidence / self.probability:.4g}"
        if self.confidence < 1:
            lines.append(f"the chance that any reading is right: {self.confidence:.4g}")
            ratio = f"{self.confidence:.4g} · {ratio}"
        lines.append(f"P = {ratio} = {self.probability:.4g}")
        if self.exact:
            values = ", ".join(f"{name} = {value:g}" for name, value in self.exact.parameters.items())
            lines += [f"exactly, P = {self.exact.probability}", f"product = {self.exact.formula}"]
            lines += [f"where {values}"] if values else []
        factor_table = table(("of", "factor", "from", "value"), rows)
        return "\n".join([printable(self.meaning), factor_table, *map(printable, lines)])


def why(model: Model, sentence: str, reading: int = 1, *, exact: bool = False) -> Account | Parsed:
    """Readings count from 1, best first. A sentence without one gives its failed parse."""
    parsed = model.parse(sentence)
    if not parsed.readings:
        return parsed
    if not 1 <= reading <= len(parsed.readings):
        raise InputError(f"there is no reading {reading}; the sentence has {len(parsed.readings)}")
    chosen = parsed.readings[reading - 1]
    scores = [
        sum(log(each.value) for each in factors(model, parsed.parse, chosen, analysis, FLOATS))
        for analysis in chosen.summed
    ]
    return Account(
        show_meaning(chosen.meaning),
        chosen.probability,
        tuple(factors(model, parsed.parse, chosen, chosen.summed[0], FLOATS)),
        (len(scores), sum(len(each.summed) for each in parsed.readings)),
        1 / sum(exp(score - scores[0]) for score in scores),
        parsed.parse.confidence,
        _exactly(model, parsed, chosen) if exact else None,
    )


def _exactly(model: Model, parsed: Parsed, chosen: Reading) -> Exact:

    def number(value: float) -> Any:
        return sympy.Rational(*_fraction(value).as_integer_ratio())

    def symbol(name: str, value: float) -> Any:
        while parameters.setdefault(name, value) != value:
            name += "'"
        return sympy.Symbol(name)

    def total(reading: Reading) -> Any:
        return sum(weight(factors(model, parsed.parse, reading, analysis, fractions)) for analysis in reading.summed)

    def written(value: Any) -> str:
        return "a fraction too long to print" if value.is_Rational and value.q.bit_length() > MOST_BITS else str(value)

    parameters: dict[str, float] = {}
    fractions = Arithmetic(number, lambda _, value: number(value), sympy.exp)
    found = factors(model, parsed.parse, chosen, chosen.summed[0], fractions)
    formula = weight(factors(model, parsed.parse, chosen, chosen.summed[0], Arithmetic(number, symbol, sympy.exp)))
    probability = number(parsed.parse.confidence) * total(chosen) / sum(map(total, parsed.readings))
    each = [written(factor.value) for factor in found]
    return Exact(each, written(weight(found)), written(probability), str(formula), parameters)


def _fraction(value: float) -> Fraction:
    denominator = 1
    while abs((near := Fraction(value).limit_denominator(denominator)) - value) > abs(value) * TOLERANCE:
        denominator *= 100
    return near
