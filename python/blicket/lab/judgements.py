"""Judgements of sentences, run against a lexicon under one grammar or several.

A line is `sentence`, `* sentence`, `sentence => meaning`, or `* sentence => meaning` for a reading that it lacks.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from blicket.errors import InputError, Place
from blicket.files import PathLike, read_text
from blicket.lab.grammars import grammars, under
from blicket.lexicon.entries import Words
from blicket.lexicon.words import MAX_WORDS, Spelling
from blicket.logic.notation import read_meaning, show_meaning
from blicket.logic.terms import Term
from blicket.model import Model
from blicket.views.results import Parsed
from blicket.views.text import printable, table

_LINE = re.compile(r"(?P<star>[*∗]*)\s*(?P<sentence>.*?)\s*(?:=>(?P<meaning>.*))?")
_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*")|(?<!\S)#.*')


class Judgement(NamedTuple):
    text: str
    words: Words
    starred: bool
    meaning: Term | None
    place: Place


class Verdict(NamedTuple):
    agrees: bool
    #: What the grammar made of the sentence, in a few words.
    finding: str
    readings: tuple[str, ...]


class Pair(NamedTuple):
    """A sentence and the starred one after it, with the logarithm of the probability of each."""

    good: Judgement
    starred: Judgement
    good_score: float
    starred_score: float

    def json(self) -> dict[str, Any]:
        scores = [each if each > -inf else None for each in self[2:]]
        return {
            "line": self.good.place.line,
            "log_probabilities": scores,
            "ranked": self.good_score > self.starred_score,
        }


def read_judgements(path: PathLike, spelling: Spelling | None = None) -> list[Judgement]:
    judgements = []
    for number, raw in enumerate(read_text(path).split("\n"), 1):
        place = Place(str(path), number)
        try:
            if line := _COMMENT.sub(lambda found: found[1] or "", raw).strip():
                judgements.append(_judgement(line, place, spelling or Spelling()))
        except InputError as error:
            raise InputError(error.cause, place) from None
    if not judgements:
        raise InputError("there is no judgement in this file", Place(str(path), 1))
    return judgements


def _judgement(line: str, place: Place, spelling: Spelling) -> Judgement:
    found = _LINE.fullmatch(line)
    assert found
    words = spelling.words(found["sentence"])
    if not 0 < len(words) <= MAX_WORDS:
        raise InputError(f"a judgement needs a sentence of 1 to {MAX_WORDS} words")
    meaning = None if found["meaning"] is None else read_meaning(found["meaning"].strip())
    return Judgement(" ".join(line.split()), words, bool(found["star"]), meaning, place)


@dataclass(frozen=True)
class Judged:
    judgements: tuple[Judgement, ...]
    #: For each grammar, its verdict on each judgement.
    verdicts: dict[str, list[Verdict]]
    pairs: tuple[Pair, ...] = ()

    def differences(self) -> list[dict[str, Any]]:
        """The readings that each later grammar gains or loses against the first, sentence by sentence."""
        (_, first), *others = self.verdicts.items()
        found: dict[tuple[str, Words], dict[str, Any]] = {}
        for name, verdicts in others:
            for judgement, before, after in zip(self.judgements, first, verdicts, strict=True):
                gained = sorted(set(after.readings) - set(before.readings))
                lost = sorted(set(before.readings) - set(after.readings))
                if gained or lost:
                    sentence = " ".join(judgement.words)
                    found[name, judgement.words] = {
                        "grammar": name,
                        "sentence": sentence,
                        "gains": gained,
                        "loses": lost,
                    }
        return list(found.values())

    def json(self) -> dict[str, Any]:
        return {
            "total": len(self.judgements),
            "agreed": {name: sum(each.agrees for each in verdicts) for name, verdicts in self.verdicts.items()},
            "judgements": [
                {
                    "line": judgement.place.line,
                    "judgement": judgement.text,
                    "verdicts": {name: verdicts[index]._asdict() for name, verdicts in self.verdicts.items()},
                }
                for index, judgement in enumerate(self.judgements)
            ],
            "differences": self.differences(),
            "pairs": [each.json() for each in self.pairs],
        }

    def __str__(self) -> str:
        rows = [
            (str(judgement.place.line), judgement.text, *("ok" if each.agrees else each.finding for each in verdicts))
            for judgement, *verdicts in zip(self.judgements, *self.verdicts.values(), strict=True)
        ]
        rows.append(("", "agreed", *(f"{count} of {len(rows)}" for count in self.json()["agreed"].values())))
        changes = [
            printable(f'{each["grammar"]} {change} "{each["sentence"]}" as {meaning}')
            for each in self.differences()
            for change in ("gains", "loses")
            for meaning in each[change]
        ]
        if len(self.verdicts) > 1:
            changes = ["", *(changes or ["the grammars give these sentences the same readings"])]
        if self.pairs:
            ranked = sum(each.good_score > each.starred_score for each in self.pairs)
            changes.append(
                f"the sentence is likelier than the starred one after it in {ranked} of {len(self.pairs)} pairs"
            )
        return "\n".join([table(("line", "judgement", *map(printable, self.verdicts)), rows, widest=64), *changes])


def judge(model: Model, path: PathLike, rules: Sequence[PathLike] = (), *, repair: bool = False) -> Judged:
    """Run a file of judgements against a model's lexicon, under each of some grammars or else its own."""
    judgements = read_judgements(path, model.spelling)
    verdicts = {name: _verdicts(under(model, each), judgements, repair) for name, each in grammars(rules)}
    scores = [each.log_probability for each in model.score_words([each.words for each in judgements])]
    pairs = [
        Pair(good, bad, scores[at], scores[at + 1])
        for at, (good, bad) in enumerate(pairwise(judgements))
        if model.learner
        and bad.starred
        and not good.starred
        and bad.place.line == good.place.line + 1
        and good.words != bad.words
    ]
    return Judged(tuple(judgements), verdicts or {"verdict": _verdicts(model, judgements, repair)}, tuple(pairs))


def _verdicts(model: Model, judgements: list[Judgement], repair: bool) -> list[Verdict]:
    parses = model.parse_words([each.words for each in judgements], exhaustive=True, guess=False, repair=repair)
    return [_verdict(model, *pair) for pair in zip(judgements, parses, strict=True)]


def _verdict(model: Model, judgement: Judgement, parsed: Parsed) -> Verdict:
    """A star is never upheld for want of a word, or by a search that was cut short."""
    meanings, wanted = [reading.meaning for reading in parsed.readings], judgement.meaning
    readings = tuple(show_meaning(model.interpreter.canonical(meaning)) for meaning in meanings)
    if unknown := [word for word in parsed.parse.unknown if not model.lexicon.knows(word)]:
        return Verdict(False, f"unknown word: {unknown[0]}", readings)
    if any(wanted is None or model.same(meaning, wanted) for meaning in meanings):
        return Verdict(not judgement.starred, "derived", readings)
    if not parsed.parse.complete:
        return Verdict(False, "undecided: limit", readings)
    return Verdict(judgement.starred, "other meaning" if meanings else "no parse", readings)
