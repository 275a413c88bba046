"""Utterances as words. `docs/files.md` has the rules, with examples."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import regex

from blicket.errors import InputError
from blicket.lexicon.entries import Words

QUESTION_MARK = "?"
MAX_WORDS = 80
#: The languages in which, says Unicode, the small I has no dot.
DOTLESS = ("tr", "tur", "az", "aze")

#: The typeset apostrophe, and the full-width forms. NFKC would also level letters that phoneticians tell apart.
_PLAIN = {ord("’"): "'"} | {0xFF00 + offset: chr(0x20 + offset) for offset in range(1, 95)}
#: Marks of direction and hyphenation, and the Armenian marks of intonation, which stand inside a word.
_UNSEEN = regex.compile(r"[\p{Bidi_Control}\u00ad\u2060\ufeff՛՜՞]")
_QUESTION_MARKS = frozenset("?؟⁇⁈⁉‽፧︖﹖")
_WORD = regex.compile(
    r"""(?V1)(?:
      [^\s\p{P}`\u200b]++
    | [\#%&*@\\/_§¶†‡‰′″׳]                                            # Signs that are read aloud, and tones
    | (?<![-‐‑־]) [-‐‑־] (?![-‐‑־])  |  (?<!') ' (?!')                # ice-cream, -ed, n't, dogs'
    | (?<=\d) [.,:٫٬] (?=\d)  |  (?<!\S) \. (?=\d)                    # 3.50, 1,000, .5
    | (?<=[\p{L}\p{M}]) [:·‘`״] (?=\p{L})                             # ba:ba, col·legi
    | (?<=[^\s\p{P}`\u200b]) (?P<group> [(\[{] [^\s\p{P}\u200b]++ [)\]}] )    # dog(s)
    | (?&group) (?=[^\s\p{P}`\u200b])                                 # (be)cause
    | (?<=\p{Cc}) \[                                                  # An escape, which is spelled out when shown
    | (?<=\p{Hebrew}) " (?=\p{Hebrew})
    | (?<=\b\p{L}) \. (?=\p{L})  |  (?<=\p{L}) \. (?=\p{Cased}\b)     # u.s, ph.d
    )++""",
    regex.VERBOSE,
)
#: A word that is hardly more than its apostrophe is a clitic, and no beginning of a quotation.
_CLITIC = regex.compile(r"'\p{L}{1,2}")

Span = tuple[int, int]


class Spelling(NamedTuple):
    """How text becomes words."""

    fold_case: bool = True
    language: str = ""
    #: The words of a lexicon that hold punctuation, or are punctuation, and whether each may end an utterance.
    punctuated: Mapping[str, bool] = {}

    def fold(self, text: str) -> str:
        """One form, however it is capitalised, its accents are encoded or its apostrophes are set."""
        text = text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))
        if not self.fold_case:
            return text
        text = text.replace("I", "ı") if self.language.partition("-")[0].lower() in DOTLESS else text
        # In lower case, İ is an i with a second dot, which nobody types.
        return unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i"))

    def words(self, utterance: str) -> Words:
        """Punctuation is dropped. A final question mark may be a cue, so it is a word."""
        chunks = self.fold(utterance).split()
        if "".join(chunks).isalnum():
            return tuple(chunks)
        text = " ".join(each if each in self.punctuated else self.fold(_UNSEEN.sub("", each)) for each in chunks)
        spans = list(self._known(text, _spans(text)) if self.punctuated else _spans(text))
        if not spans:
            return tuple(text.split())
        asks = "՞" in utterance or not _QUESTION_MARKS.isdisjoint(text[spans[-1][1] :])
        return (*[text[start:end] for start, end in spans], *[QUESTION_MARK] * asks)

    def knowing(self, words: Iterable[str]) -> Spelling:
        """The spelling that leaves these words whole."""
        broken = [word for word in words if word != QUESTION_MARK and not _is_plain(word)]
        return self._replace(punctuated={**self.punctuated, **dict.fromkeys(broken, True)})

    def _known(self, text: str, plain: list[Span]) -> Iterator[Span]:
        """At each place the longest punctuated word that cuts no plain one in two, or else the plain one."""
        ends, inside = dict(plain), {at for start, end in plain for at in range(start + 1, end)}
        start, longest, last = 0, max(map(len, self.punctuated)), plain[-1][1] if plain else 0
        while start < len(text):
            known = (
                end
                for end in range(min(start + longest, len(text)), start, -1)
                if (may_end := self.punctuated.get(text[start:end])) is not None
                and end not in inside
                and (may_end or end < last)
            )
            if end := next(known, ends.get(start)):
                yield start, end
            start = end or start + 1


def check_language(code: str) -> str:
    if not regex.fullmatch(r"[A-Za-z]{2,3}(?:-\w+)*", code):
        raise InputError(f"give the language by its code of two or three letters, such as tr, not {code!r}")
    return code


def _is_plain(word: str) -> bool:
    """Whether it has no punctuation to lose."""
    return word.isalnum() or (_spans(word) == [(0, len(word))] and not _UNSEEN.search(word))


def _spans(text: str) -> list[Span]:
    """Where the words are. An apostrophe at the edge of a word is part of it, unless it is one of a pair of quotes."""
    spans = [list(found.span()) for found in _WORD.finditer(text)]
    opened: list[list[int] | None] = []
    for index, span in enumerate(spans if "'" in text else ()):
        start, end = span
        word, before = text[start:end], text[start - 1 : start]
        if before in ("‘", "`"):
            opened.append(None)
        elif word[0] == "'" and word != "'" and not (index and _CLITIC.fullmatch(word)):
            opened.append(span)
        if word[-1] == "'" and opened:
            span[1] -= 1
            if first := opened.pop():
                first[0] += 1
    return [(start, end) for start, end in spans if text[start:end].strip("'-‐‑־")]


def stretches(start: int, end: int, length: int, following: bool) -> list[Span]:
    """The spans that an entry can cover, with the empty words that follow it, or else with those before it.

    The first entry, or the last, also takes those that no other can.
    """
    if following:
        return [(first, last) for first in dict.fromkeys((start, 0)) for last in range(end, length + 1)]
    return [(first, last) for first in range(start, -1, -1) for last in dict.fromkeys((end, length))]
