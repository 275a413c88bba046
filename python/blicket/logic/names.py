"""The names of constants: which may stand bare, and how the others are quoted."""

import re
from functools import lru_cache
from typing import NamedTuple

import regex

#: A letter of any script, a digit or an underscore. A λ before a Latin letter begins a function instead.
LETTER = r"(?:(?![λ𝜆][A-Za-z])[\p{L}\p{M}\p{N}_\u200c\u200d])"

_BARE = regex.compile(rf"{LETTER}(?:{LETTER}|')*+")
_CONTROL = re.compile(r"[\x01-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
#: The place of a lemma, in what is left of a constant without it. Unicode keeps it for the inner use of programs.
LEMMA = "\ufdd1"


class LemmaMarks(NamedTuple):
    """A constant's lemma begins after the first of some characters, and ends before the next of some others."""

    after: str = ""
    before: str = ""


def unquoted(text: str) -> str:
    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[2], 16)) if found[2] and _CONTROL.match(chr(int(found[2], 16))) else found[1]

    return re.sub(r"\\(u([0-9a-f]{4})|.)", unescaped, text[1:-1])


def escape_controls(text: str) -> str:
    """Spelled as in JSON, they cannot drive a terminal or be taken for the end of a line."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def in_quotes(text: str) -> str:
    return '"' + escape_controls(re.sub(r'(["\\])', r"\\\1", text)) + '"'


@lru_cache(maxsize=1 << 14)
def show_name(name: str) -> str:
    return name if (name.isascii() and name.isalnum()) or _BARE.fullmatch(name) else in_quotes(name)


@lru_cache(maxsize=1 << 14)
def lemma_in(name: str, marks: LemmaMarks) -> tuple[str, str]:
    """The lemma of a constant, and the constant with `LEMMA` in its place."""
    start = min((at + 1 for at, each in enumerate(name[:-1]) if each in marks.after), default=0)
    end = min((at for at, each in enumerate(name) if at > start and each in marks.before), default=len(name))
    return name[start:end], name[:start] + LEMMA + name[end:]
