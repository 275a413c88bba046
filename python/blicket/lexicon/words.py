"""Utterances as words."""

import unicodedata

from blicket.lexicon.entries import Words

QUESTION_MARK = "?"
MAX_WORDS = 64

_QUESTION_MARKS = "?؟"
_FINAL = f".!…。{_QUESTION_MARKS} "
#: The typeset apostrophe, and the full-width forms. NFKC would also level letters that phoneticians tell apart.
_PLAIN = {ord("’"): "'"} | {0xFF00 + offset: chr(0x20 + offset) for offset in range(1, 95)}


def fold(word: str, fold_case: bool = True) -> str:
    """One form for a word, however it is capitalised, its accents are encoded or its apostrophe is set.

    In lower case, İ is an i with a second dot, which nobody types.
    """
    word = unicodedata.normalize("NFC", word.translate(_PLAIN))
    return unicodedata.normalize("NFC", word.lower().replace("i\u0307", "i")) if fold_case else word


def tokenise(utterance: str, fold_case: bool = True) -> Words:
    """Words stand between spaces. Final punctuation is dropped, but a question mark may be a cue, so it is a word."""
    text = fold(" ".join(utterance.split()), fold_case)
    body = text.rstrip(_FINAL) or text
    return (*body.split(), *[QUESTION_MARK] * any(mark in text[len(body) :] for mark in _QUESTION_MARKS))


def stretches(start: int, end: int, length: int) -> list[tuple[int, int]]:
    """The spans that an entry can cover. An empty word goes with the entry before it, or else the first."""
    return [(first, last) for first in dict.fromkeys((start, 0)) for last in range(end, length + 1)]
