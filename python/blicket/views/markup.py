"""HTML, in which users' text stays text."""

from collections.abc import Iterable, Sequence
from html import escape

from blicket.views.text import printable


def html(text: str) -> str:
    return escape(printable(text))


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "".join(f'<{tag} style="text-align:left">{html(cell)}</{tag}>' for cell in cells)

    lines = [line("th", header), *(line("td", row) for row in rows)]
    return "<table>" + "".join(f"<tr>{each}</tr>" for each in lines) + "</table>"


def html_document(parts: Iterable[str]) -> str:
    return '<!DOCTYPE html>\n<meta charset="utf-8">\n<title>Derivations</title>\n' + "\n<br>\n".join(parts)
