"""Any lexicon as a list of weighted entries, which NLTK's syntax can hold."""

from collections import defaultdict
from dataclasses import dataclass
from math import exp
from typing import Any

from blicket.errors import InputError
from blicket.learners.counts.estimates import POSITIONS
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.nltk_syntax import OURS
from blicket.lexicon.nltk_writing import write_lexicon
from blicket.lexicon.protocol import Lexicon
from blicket.model import Model


@dataclass(frozen=True)
class Exported:
    text: str
    entries: int
    #: How many of them NLTK cannot read, and takes for comments.
    beyond_nltk: int

    def json(self) -> dict[str, Any]:
        return {"entries": self.entries, "beyond_nltk": self.beyond_nltk, "text": self.text}

    def __str__(self) -> str:
        return self.text.rstrip("\n")


def export_lexicon(model: Model, min_weight: float | None = None) -> Exported:
    """Each entry weighs the factor that it gives a derivation. `min_weight` is a count or weight as listed."""
    rows = sorted(model.lexicon.listing(), key=lambda row: (row.entry.words, -row.weight, repr(row.entry)))
    entries = dict.fromkeys(row.entry for row in rows if min_weight is None or row.weight >= min_weight)
    factors: dict[Entry, float] = {}
    for words in dict.fromkeys(entry.words for entry in entries):
        factors |= _factors(model.lexicon, words)
    weighted = [(entry, factors[entry]) for entry in entries if factors.get(entry)]
    if not weighted:
        raise InputError("there is no entry to export")
    roots = model.lexicon.roots()
    starts = sorted(roots, key=lambda root: -roots[root])
    text = write_lexicon(weighted, starts, model.grammar.declared.conjunctions, model.settings.language)
    return Exported(text, len(weighted), text.count(f"\n{OURS}"))


def _factors(lexicon: Lexicon, words: Words) -> dict[Entry, float]:
    """A written entry has one weight wherever it stands, so this is the mean over positions."""
    factors: dict[Entry, float] = defaultdict(float)
    for position in POSITIONS:
        for entry, score in lexicon.lookup(words, position):
            factors[entry] += exp(score) / len(POSITIONS)
    return factors
