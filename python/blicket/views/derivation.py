"""Derivations, drawn as in the CCG literature."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rich.cells import cell_len, chop_cells

from blicket.grammar.declarations import Combinator
from blicket.inference.ranking import Analysis
from blicket.logic.notation import show_meaning
from blicket.logic.terms import reify
from blicket.views.latex import latex
from blicket.views.markup import html
from blicket.views.text import padded, printable

WIDTH, LATEX_WIDTH = 80, 400
_GAP = "  "


@dataclass(frozen=True)
class Derivation:
    #: With hyphens between their stems and affixes.
    words: str
    category: str
    meaning: str
    #: The last rule, its symbol and what it took. An entry has none of them.
    rule: str = ""
    symbol: str = ""
    parts: tuple[Derivation, ...] = ()
    #: The words as they were said.
    said: str = ""

    def json(self) -> dict[str, Any]:
        step = {"rule": self.rule, "parts": [part.json() for part in self.parts]} if self.parts else {}
        morphs = {"morphs": self.words} if self.said != self.words else {}
        return {"words": self.said, **morphs, "category": self.category, "meaning": self.meaning, **step}

    def text(self, width: int = WIDTH) -> str:
        """Where it is too wide, parts are drawn first, and then stand as [1], [2] and so on."""
        pieces: list[Derivation] = []
        whole = _narrowed(self, width, pieces)
        drawings = [f"[{number}]\n{_drawn(piece, width)}" for number, piece in enumerate(pieces, 1)]
        return "\n\n".join([*drawings, _drawn(whole, width)])

    def html(self) -> str:
        def cell(span: int, step: Derivation | None) -> str:
            if step is None:
                return f'<td colspan="{span}"></td>'
            return (
                f'<td colspan="{span}" style="text-align:center;vertical-align:top;border-top:1px solid">'
                f'<small style="float:right">{html(step.symbol)}</small>'
                f"{html(step.category)}<br><i>{html(_lambdas(step.meaning))}</i></td>"
            )

        rows = ["".join(f'<th style="text-align:center">{html(leaf.words)}</th>' for leaf in _leaves(self))]
        rows += ["".join(cell(*each) for each in row) for row in _rows(self)]
        body = "".join(f"<tr>{row}</tr>\n" for row in rows)
        return f'<table style="border-collapse:separate;border-spacing:1em 0.2em">\n{body}</table>'

    def latex(self) -> str:
        return "\n\n".join(self.tabulars())

    def tabulars(self) -> list[str]:
        """LaTeX that needs no package. Where it would be wider than TeX can measure, parts come first, as in `text`."""
        pieces: list[Derivation] = []
        whole = _narrowed(self, LATEX_WIDTH, pieces)
        return [*(f"{{[{number}]}} {_tabular(piece)}" for number, piece in enumerate(pieces, 1)), _tabular(whole)]

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()


def derivation_of(
    analysis: Analysis, combinators: Mapping[str, Combinator], forms: Mapping[str, Sequence[str]]
) -> Derivation:
    """`forms` has the parts of some words."""
    words = [
        word
        for entry, _, before, after in analysis.leaves
        for word in (*(f"({each})" for each in before), *entry.words, *(f"({each})" for each in after))
    ]
    return Derivation(
        " ".join(re.sub("-+", "-", "-".join(forms[word])) if word in forms else word for word in words),
        str(analysis.category),
        show_meaning(reify(analysis.value)),
        analysis.rule,
        combinators[analysis.rule].symbol if analysis.parts else "",
        tuple(derivation_of(part, combinators, forms) for part in analysis.parts),
        " ".join(words),
    )


def _narrowed(step: Derivation, width: int, pieces: list[Derivation]) -> Derivation:
    """A derivation that fits the width. The parts that had to go are added to `pieces`."""
    parts = [_narrowed(part, width, pieces) for part in step.parts]
    widths = [cell_len(_block(part, width)[0]) for part in parts]
    for index in sorted(range(len(parts)), key=lambda index: -widths[index]):
        if parts[index].parts and cell_len(_block(replace(step, parts=tuple(parts)), width)[0]) > width:
            pieces.append(parts[index])
            parts[index] = Derivation(f"[{len(pieces)}]", parts[index].category, parts[index].meaning)
    return replace(step, parts=tuple(parts))


def _drawn(step: Derivation, width: int) -> str:
    return "\n".join(line.rstrip() for line in _block(step, width))


def _block(step: Derivation, width: int) -> list[str]:
    """The lines of a constituent, all of one width. Text wraps so that any two entries fit side by side."""
    half = (width - len(_GAP)) // 2
    if step.parts:
        blocks = [_block(part, width) for part in step.parts]
        height = max(map(len, blocks))
        columns = [block + [" " * cell_len(block[0])] * (height - len(block)) for block in blocks]
        above = [_GAP.join(row) for row in zip(*columns, strict=True)]
    else:
        above = chop_cells(printable(step.words), half)
    room = max(half, cell_len(above[0]))
    below = [line for text in (step.category, step.meaning) for line in chop_cells(printable(text), room)]
    symbol = printable(step.symbol)
    needed = max(map(cell_len, [*above, *below, f"-{symbol}"]))
    return [padded(line, needed) for line in [*above, "-" * (needed - cell_len(symbol)) + symbol, *below]]


def _leaves(step: Derivation) -> Iterator[Derivation]:
    if not step.parts:
        yield step
    for part in step.parts:
        yield from _leaves(part)


def _rows(step: Derivation) -> list[list[tuple[int, Derivation | None]]]:
    """The steps as a grid with a column for each entry. A cell is a number of columns, and a step or a gap."""
    grids = [_rows(part) for part in step.parts]
    spans = [grid[-1][0][0] for grid in grids]
    rows: list[list[tuple[int, Derivation | None]]] = [[] for _ in range(max(map(len, grids), default=0))]
    for grid, span in zip(grids, spans, strict=True):
        for index, row in enumerate(rows):
            row += grid[index] if index < len(grid) else [(span, None)]
    return [*rows, [(sum(spans) or 1, step)]]


def _tabular(whole: Derivation) -> str:
    leaves = list(_leaves(whole))
    lines = [" & ".join(_lines(leaf.words, "textbf") for leaf in leaves)]
    for row in _rows(whole):
        texts = [_latex_lines(step) if step else ("", "", "") for _, step in row]
        for line in zip(*texts, strict=True):
            cells = [rf"\multicolumn{{{span}}}{{c}}{{{text}}}" for (span, _), text in zip(row, line, strict=True)]
            lines.append(" & ".join(cells))
    return f"\\begin{{tabular}}{{{'c' * len(leaves)}}}\n" + " \\\\\n".join(lines) + "\n\\end{tabular}"


def _latex_lines(step: Derivation) -> tuple[str, str, str]:
    rule = rf"\hrulefill\raisebox{{-2pt}}{{\scriptsize {latex(step.symbol)}}}"
    return rule, _lines(step.category, "textup"), _lines(_lambdas(step.meaning), "textit")


def _lines(text: str, style: str) -> str:
    lines = [rf"\{style}{{{latex(line)}}}" for line in chop_cells(text, LATEX_WIDTH // 2)]
    return "".join(lines) if len(lines) < 2 else r"\vtop{\hbox{" + r"}\hbox{".join(lines) + "}}"


def _lambdas(meaning: str) -> str:
    """A backslash in a quoted name is no λ."""
    return re.sub(r'("(?:[^"\\]|\\.)*")|\\', lambda found: found[1] or "λ", meaning)
