"""The baseline that only looks utterances up. It keeps digests of them and of their meanings, and no text."""

from collections.abc import Iterable
from hashlib import blake2s

from blicket.lexicon.entries import Words
from blicket.lexicon.words import QUESTION_MARK
from blicket.logic.notation import show_meaning
from blicket.logic.terms import Term

#: The most meanings that are kept for one utterance.
KEPT = 3
#: A corpus marks its questions if so many of its distinct utterances, or such a share, end in a question mark.
MARKED, MARKED_SHARE = 10, 0.02


def _digest(text: str) -> str:
    return blake2s(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()


class Rote:
    """Meanings are given to it in canonical form."""

    def __init__(self) -> None:
        #: For each utterance, the meanings that were offered with it most, with their summed priors.
        self.heard: dict[str, dict[str, float]] = {}
        #: How many of them end in a question mark.
        self.questions = 0

    def __contains__(self, words: Words) -> bool:
        return _digest(" ".join(words)) in self.heard

    @property
    def marks_questions(self) -> bool:
        """Whether question marks are the corpus's practice, and not strays."""
        return self.questions >= min(MARKED, max(MARKED_SHARE * len(self.heard), 1))

    def add(self, words: Words, meanings: Iterable[tuple[Term, float]]) -> None:
        utterance = _digest(" ".join(words))
        self.questions += utterance not in self.heard and words[-1:] == (QUESTION_MARK,)
        counts = self.heard.setdefault(utterance, {})
        for meaning, share in meanings:
            key = _digest(show_meaning(meaning))
            counts[key] = counts.get(key, 0.0) + share
        if len(counts) > 1:
            self.heard[utterance] = dict(sorted(counts.items(), key=lambda item: -item[1])[:KEPT])

    def count(self, words: Words, meaning: Term) -> float:
        """How often the utterance was offered with this meaning."""
        return self.heard.get(_digest(" ".join(words)), {}).get(_digest(show_meaning(meaning)), 0.0)

    def recalls(self, words: Words, meaning: Term) -> bool:
        """Whether this is the meaning that the utterance was most often offered with."""
        return next(iter(self.heard.get(_digest(" ".join(words)), ())), None) == _digest(show_meaning(meaning))
