"""Plain text for the terminal."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def table(header: Sequence[str], rows: Iterable[Sequence[str]], widest: int = 48) -> str:
    """Aligned columns. A cell that is wider than `widest` pushes only its own row along."""
    lines = [list(header), *([printable(cell) for cell in row] for row in rows)]
    widths = [max([width for width in map(cell_len, column) if width <= widest]) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(padded, line, widths, strict=False)).rstrip() for line in lines)
