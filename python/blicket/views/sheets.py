"""CSV files, in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from blicket.views.text import printable

_FORMULA = ("=", "+", "-", "@")


def cell(value: Any) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe."""
    if not isinstance(value, str):
        return f"{value:.9g}" if isinstance(value, float) else str(value)
    text = printable(value).encode(errors="backslashreplace").decode()
    return f"'{text}" if text.lstrip().startswith(_FORMULA) else text


def text_of(written: str) -> str:
    """A cell without the apostrophe that `cell` gave it."""
    return written[1:] if written[:1] == "'" and written[1:].lstrip().startswith(_FORMULA) else written


def sheet(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *(map(cell, row) for row in rows)])
    return text.getvalue()
