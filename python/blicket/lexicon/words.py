"""Utterances as words."""

import unicodedata

from blicket.lexicon.entries import Words

QUESTION_MARK = "?"
MAX_WORDS = 64


def fold(word: str) -> str:
    """One form for a word, however it is capitalised or its accents are encoded."""
    return unicodedata.normalize("NFC", word.lower())


def tokenise(utterance: str) -> Words:
    """Words stand between spaces. Final punctuation is dropped, but a question mark may be a cue, so it is a word."""
    text = fold(utterance.strip())
    body = text.rstrip(".!? ") or text
    return (*body.split(), *[QUESTION_MARK] * (QUESTION_MARK in text[len(body) :]))


def stretches(start: int, end: int, length: int) -> list[tuple[int, int]]:
    """The spans that an entry can cover. An empty word goes with the entry before it, or else the first."""
    return [(first, last) for first in dict.fromkeys((start, 0)) for last in range(end, length + 1)]
