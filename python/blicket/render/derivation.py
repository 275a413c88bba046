"""Derivations, drawn as in the CCG literature."""

from collections.abc import Mapping

from rich.cells import cell_len

from blicket.forest.ranking import Analysis
from blicket.grammar.declarations import Combinator
from blicket.logic.notation import show_meaning
from blicket.logic.terms import reify
from blicket.render.text import padded, printable

_GAP = "  "


def draw(analysis: Analysis, combinators: Mapping[str, Combinator]) -> str:
    return "\n".join(line.rstrip() for line in _block(analysis, combinators))


def _block(analysis: Analysis, combinators: Mapping[str, Combinator]) -> list[str]:
    """The lines of a constituent, all of one width."""
    if analysis.parts:
        blocks = [_block(part, combinators) for part in analysis.parts]
        height = max(map(len, blocks))
        columns = [block + [" " * cell_len(block[0])] * (height - len(block)) for block in blocks]
        above, symbol = (
            [_GAP.join(row) for row in zip(*columns, strict=True)],
            combinators[analysis.rule].symbol,
        )
    else:
        entry, _, before, after = analysis.leaves[0]
        words = [*(f"({word})" for word in before), *entry.words, *(f"({word})" for word in after)]
        above, symbol = [printable(" ".join(words))], ""
    below = [printable(str(analysis.category)), printable(show_meaning(reify(analysis.value)))]
    width = max(map(cell_len, [*above, *below, f"-{symbol}"]))
    return [padded(line, width) for line in [*above, printable(symbol).rjust(width, "-"), *below]]
