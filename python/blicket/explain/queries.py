"""ASP queries of a chart. `docs/shell.md` lists the facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from blicket.errors import InputError, RuleError
from blicket.explain.derivations import chart_for
from blicket.inference.chart import Chart
from blicket.logic.notation import show_meaning
from blicket.model import Model
from blicket.solver.client import Solver
from blicket.solver.data import Fact, read, write
from blicket.solver.rules import RuleFile, Rules
from blicket.solver.statements import STRING
from blicket.views.text import table

_PREDICATES = "word/2, constituent/3, used/3, entry/4, step/7 and lift/5"


@dataclass(frozen=True)
class Answers:
    variables: tuple[str, ...]
    rows: tuple[tuple[int | str, ...], ...]
    #: Whether the beam kept every constituent.
    complete: bool

    def json(self) -> dict[str, Any]:
        answers = [dict(zip(self.variables, row, strict=True)) for row in self.rows]
        return {"answers": answers, "complete": self.complete}

    def __str__(self) -> str:
        note = "" if self.complete else "\nthe beam left unlikely constituents out of the chart"
        if not self.rows:
            return f"no (the chart has {_PREDICATES}){note}"
        return (table(self.variables, [list(map(str, row)) for row in self.rows]) if self.variables else "yes") + note


def ask(model: Model, sentence: str, query: str) -> Answers:
    """The values of a query's variables for which it holds. Those within braces are local."""
    chart = chart_for(model, model.parse(sentence))
    outline = re.sub(r"\{.*?\}", "", re.sub(STRING, "", query))
    variables = tuple(dict.fromkeys(re.findall(r"\b[A-Z][\w']*", outline)))
    rule = f"answer({','.join(['0', *variables])}) :- {query.strip().removesuffix('.')}."
    try:
        with Solver(Rules((RuleFile("query", rule),)), slicing=False) as solver:
            found = solver.ask(list(_facts(chart)), {"answer": len(variables) + 1})["answer"]
    except RuleError as error:
        raise InputError(f"in the query: {error.cause}") from None
    rows = [tuple(map(_value, row[1:])) for row in found]
    rows.sort(key=lambda row: [(isinstance(each, str), each) for each in row])
    return Answers(variables, tuple(rows), not chart.pruned)


def _value(text: str) -> int | str:
    data = read(text)
    return data if isinstance(data, int | str) else write(data)


def _facts(chart: Chart) -> Iterator[Fact]:
    places = {
        each: (*span, str(chart.table.signs[number].category))
        for span, cell in chart.cells.items()
        for number, each in cell.items()
    }
    yield from (("word", index, word) for index, word in enumerate(chart.words))
    for constituent, (start, end, category) in places.items():
        yield "constituent", start, end, category
        yield from (("entry", start, end, category, show_meaning(leaf.entry.meaning)) for leaf in constituent.leaves)
        for rule, children in constituent.steps:
            taken = [places[child][2] for child in children]
            if len(children) == 2:
                yield "step", (rule,), start, places[children[0]][1], end, *taken, category
            else:
                yield "lift", (rule,), start, end, *taken, category
    used = {root for root, _ in chart.roots()}
    waiting = list(used)
    while waiting:
        children_found = {child for _, children in waiting.pop().steps for child in children} - used
        used |= children_found
        waiting += children_found
    yield from (("used", *place) for constituent, place in places.items() if constituent in used)
