"""A lexeme as a *lemma* in a *frame*: `the(plural(dog))` is `dog` in `the(plural(?))`.

The lemma is the lexeme's rarest constant. Where a corpus writes features on its constants, it is only a part of that:
`n|dog-pl` is `dog` in `n|?-pl`.
"""

from functools import lru_cache

from blicket.lexicon.entries import Lexeme, lexeme_of
from blicket.logic.names import LEMMA, LemmaMarks, lemma_in
from blicket.logic.terms import rename


@lru_cache(maxsize=1 << 15)
def framed(lexeme: Lexeme, head: str, marks: LemmaMarks) -> tuple[str, Lexeme]:
    """The lemma of one of a lexeme's constants, and the frame that is left."""
    lemma, rest = lemma_in(head, marks)
    return lemma, lexeme_of(rename(lexeme.meaning, {head: rest}), lexeme.type)


@lru_cache(maxsize=1 << 15)
def filled(frame: Lexeme, lemma: str) -> Lexeme:
    names = {name: name.replace(LEMMA, lemma) for name in frame.constants}
    return lexeme_of(rename(frame.meaning, names), frame.type)


def with_new(frame: Lexeme, word: str) -> Lexeme:
    """A constant that was never met is its word after a question mark."""
    return lexeme_of(rename(frame.meaning, {name: f"?{word}" for name in frame.constants if LEMMA in name}), frame.type)


def is_frame(lexeme: Lexeme) -> bool:
    return any(LEMMA in name for name in lexeme.constants)
