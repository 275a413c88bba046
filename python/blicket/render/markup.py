"""HTML and LaTeX, in which users' text stays text."""

from collections.abc import Iterable, Sequence
from html import escape

from blicket.render.text import printable

_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%&_{}"},
        **{mark: f"${mark}$" for mark in "<>|"},
        **{mark: f"{{{mark}}}" for mark in "[]*"},
        "\\": r"$\backslash$",
        "^": r"\^{}",
        "~": r"\~{}",
        '"': r"\texttt{\char34}",
        "λ": r"$\lambda$",
    }
)

# The page is cut to the size of what it holds, however wide a derivation is.
_DOCUMENT = r"""\documentclass{article}
\begin{document}
\setbox0=\vbox{%s}
\pdfpagewidth=\dimexpr\wd0+2cm \pdfpageheight=\dimexpr\ht0+\dp0+2cm
\hoffset=\dimexpr1cm-1in \voffset=\hoffset
\shipout\box0
\end{document}"""


def html(text: str) -> str:
    return escape(printable(text))


def latex(text: str) -> str:
    return printable(text).translate(_LATEX)


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "".join(f'<{tag} style="text-align:left">{html(cell)}</{tag}>' for cell in cells)

    lines = [line("th", header), *(line("td", row) for row in rows)]
    return "<table>" + "".join(f"<tr>{each}</tr>" for each in lines) + "</table>"


def html_document(parts: Iterable[str]) -> str:
    return '<!DOCTYPE html>\n<meta charset="utf-8">\n<title>Derivations</title>\n' + "\n<br>\n".join(parts)


def latex_document(parts: Iterable[str]) -> str:
    return _DOCUMENT % "\\bigskip".join(f"\\hbox{{%\n{part}}}" for part in parts)
