"""The derivations of a sentence."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from blicket.inference.chart import Chart
from blicket.inference.parsing import chart_of, ranked
from blicket.model import Model
from blicket.views.derivation import Derivation, derivation_of
from blicket.views.latex import latex, latex_document
from blicket.views.markup import html, html_document
from blicket.views.results import Parsed

#: The most derivations that are drawn.
MOST = 1000


@dataclass(frozen=True)
class Derivations:
    trees: tuple[Derivation, ...]
    #: What the reader must be told besides: that there is no parse, or that there may be more.
    note: str = ""

    def json(self) -> dict[str, Any]:
        return {"derivations": [tree.json() for tree in self.trees], "note": self.note}

    def html(self) -> str:
        return html_document([self._repr_html_()])

    def latex(self) -> str:
        return latex_document([*(table for tree in self.trees for table in tree.tabulars()), latex(self.note)])

    def __str__(self) -> str:
        drawn = [f"Derivation {number} of {len(self.trees)}\n{tree}" for number, tree in enumerate(self.trees, 1)]
        return "\n\n".join(filter(None, [*drawn, self.note]))

    def _repr_html_(self) -> str:
        return "\n<br>\n".join([*(tree.html() for tree in self.trees), html(self.note)])


def derivations(model: Model, sentence: str, *, every: bool = False) -> Derivations:
    """The best derivation of each meaning, in normal form. With `every`, all that the rules allow."""
    parsed = model.parse(sentence, exhaustive=True)
    if not parsed.readings:
        return Derivations((), str(parsed))
    if every:
        analyses = [analysis for _, analysis in islice(ranked(chart_for(model, parsed), normal_form=False), MOST + 1)]
    else:
        analyses = [reading.analysis for reading in parsed.readings]
    complete = parsed.parse.complete and len(analyses) <= MOST
    trees = tuple(derivation_of(analysis, parsed.combinators, parsed.parts) for analysis in analyses[:MOST])
    return Derivations(
        trees, "\n".join([*parsed.notes(), *["a beam or a limit may have left derivations out"] * (not complete)])
    )


def chart_for(model: Model, parsed: Parsed) -> Chart:
    return chart_of(parsed.parse.words, parsed.parse.lexicon or model.lexicon, model.grammar)
