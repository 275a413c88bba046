"""LaTeX, in which users' text stays text. A document needs no package, and declares the letters that it uses."""

import unicodedata
from collections.abc import Iterable

from blicket.views.text import printable

_ESCAPES = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%&_{}"},
        **{mark: f"${mark}$" for mark in "<>|"},
        **{mark: f"{{{mark}}}" for mark in "[]*-'`"},
        "\\": r"$\backslash$",
        "^": r"\^{}",
        "~": r"\~{}",
        '"': r"\texttt{\char34}",
        "λ": r"$\lambda$",
    }
)
#: The combining marks that TeX can set: above a letter by its commands, and below it as these shapes.
_ABOVE = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv", strict=True))
_BELOW = {
    "\u0323": r"\lower.5ex\hbox{.}",
    "\u0326": r"\lower.5ex\hbox{\scriptsize,}",
    "\u0327": r"\char24",
    "\u0328": r"\kern.3em\lower.55ex\hbox{\tiny c}",
    "\u0331": r"\lower1.7ex\hbox{\char22}",
}
_LETTERS = dict(zip("ßæÆœŒøØłŁıȷ", ["ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "i", "j"], strict=True))
#: The phonetic letters, as the package tipa spells them.
_PHONETIC = dict(zip("ʉɨʌɜɥɐɒɤɵɘəɑβɕðɛɸɣɦɪʝʁʎɱŋɔʔʕɾʃθʊʋɯχʏʒː", "0123456789@ABCDEFGHIJKLMNOPQRSTUVWXYZ:", strict=True))
_PHONETIC |= {"þ": r"\textthorn", "đ": r"\textcrd", "ħ": r"\textcrh", "ɲ": r"\textltailn", "ɹ": r"\textturnr"}
#: Without that package, these are set as Semitists set them.
_SEMITIC = {"ʔ": r"$^\supset$", "ʾ": r"$^\supset$", "ʕ": r"$^\subset$", "ʿ": r"$^\subset$", "ʝ": r"\b{\j}"}

# Each part has a page of its own size. XeLaTeX and LuaLaTeX need no declarations, but a font for the script.
_DOCUMENT = r"""\documentclass{article}
\ifdefined\pdftexversion
\IfFileExists{tipa.sty}{\usepackage{tipa}}{}
\protected\def\ipa#1#2{\ifdefined\textipa\textipa{#1}\else#2\fi}
\protected\def\marked#1#2{{\leavevmode\setbox2\hbox{#2}\rlap{\hbox to\wd2{\hss#1\hss}}\box2}}
\def\lifted#1{\raise\dimexpr\ht2-1ex\hbox{#1}}
%s
\fi
\ifdefined\pagewidth \let\pdfpagewidth\pagewidth \let\pdfpageheight\pageheight \fi
\hoffset=\dimexpr1cm-1in\relax \voffset=\hoffset
\def\page{\pdfpagewidth=\dimexpr\wd0+2cm\relax \pdfpageheight=\dimexpr\ht0+\dp0+2cm\relax \shipout\box0}
\begin{document}
%s
\end{document}"""


def latex(text: str) -> str:
    return printable(text).translate(_ESCAPES)


def latex_document(parts: Iterable[str]) -> str:
    body = "\n".join(f"\\setbox0=\\hbox{{%\n{part}}}\\page" for part in parts if part)
    foreign = sorted(each for each in set(body) if not each.isascii())
    return _DOCUMENT % (
        "\n".join(rf"\DeclareUnicodeCharacter{{{ord(each):04X}}}{{{_set(each)}}}" for each in foreign),
        body,
    )


def _set(character: str) -> str:
    """A letter with its accents. What pdflatex has no shape for is shown as its number in Unicode."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    number = rf"{{\upshape\tiny[U+{ord(character):04X}]}}"
    if base in _ABOVE or base in _BELOW:  # A mark that no letter has built in is laid over the letter before it.
        return r"\llap{" + _marked(base, r"\phantom{a}") + "}"
    if any(mark not in _ABOVE and mark not in _BELOW for mark in marks):
        return latex(base) * base.isascii() + number
    if base in "ij" and not _ABOVE.keys().isdisjoint(marks):
        base = "ıȷ"[base == "j"]
    text = (
        latex(base) if base.isascii() else rf"\{_LETTERS[base]}{{}}" if base in _LETTERS else _SEMITIC.get(base, number)
    )
    text = rf"\ipa{{{_PHONETIC[base]}}}{{{text}}}" if base in _PHONETIC else text
    for mark in marks:
        text = _marked(mark, text)
    return text


def _marked(mark: str, letter: str) -> str:
    """TeX's own accents cannot be stacked, nor set on a made-up letter."""
    shape = _BELOW.get(mark) or rf"\lifted{{\{_ABOVE[mark]}{{}}}}"
    return rf"\marked{{{shape}}}{{{letter}}}"
