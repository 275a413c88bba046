"""What a listener notices about a reading. `listener.py` learns how much each cue is worth.

A *factor* is a number that every reading has, most often the logarithm of a probability. A *mark* is something
that a reading has or lacks, such as one link or one entry.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from blicket.grammar.graph import Weights
from blicket.inference.parsing import Reading
from blicket.inference.ranking import Analysis
from blicket.learners.counts.assumptions import NOISE, OPENNESS
from blicket.learners.counts.claims import Claims
from blicket.learners.counts.foresight import foresee, outcomes_of
from blicket.learners.counts.links import BESIDE, FILLS, KINDS, MOODS, OUTLINE, PART, SHARES, UNDER
from blicket.learners.counts.paradigms import Paradigms
from blicket.lexicon.entries import Entry, Words
from blicket.logic.terms import Term, constants

#: Each factor, with the weight that it starts from. Those were fitted to unheard utterances of nine corpora together.
OF_MEANING = {
    "words given constants": 0.6,
    "claims": 0.5,
    "constants": -1.5,
    **dict.fromkeys((FILLS, SHARES), 0.4),
    **dict.fromkeys((BESIDE, UNDER), 0.2),
    **dict.fromkeys(MOODS, 0.5),
    KINDS: 0.3,
    "unheard links": -0.3,
}
OF_HABIT = {OUTLINE: 0.3, PART: 0.6, "foresight": 0.3}
OF_DERIVATION = {
    "derivations": 0.45,
    "other derivations": 0.3,
    "entries": 0.0,
    "phrases": -0.3,
    "ignored words": 0.4,
    "idleness": 0.1,
    "senses heard": -0.25,
    "categories heard": 0.2,
    "new constants": -1.5,
}
FACTORS = OF_MEANING | OF_HABIT | OF_DERIVATION

_text = lru_cache(maxsize=1 << 14)(str)


class Cues(NamedTuple):
    """Those of some readings of one utterance."""

    #: A row for each reading, and a column for each of `FACTORS`.
    factors: Weights
    marks: list[list[str]]


def of_meanings(words: Words, meanings: Sequence[Term], paradigms: Paradigms, claims: Claims) -> Cues:
    """The cues that some canonical meanings have, however they were derived."""
    estimates = paradigms.estimates
    used = [[name for name in constants(each) if name not in estimates.grammar.conjunctions] for each in meanings]
    names = list(dict.fromkeys(name for each in used for name in each))
    uses = np.array([list(map(each.count, names)) for each in used], dtype=float)
    sizes, factors = uses.sum(axis=1), [dict.fromkeys(FACTORS, 0.0) for _ in meanings]
    names = list(map(paradigms.stand_in, names))
    columns = {
        "words given constants": np.log((uses @ estimates.lifts(names, words) + OPENNESS) / (sizes[:, None] + 1)).sum(
            1
        ),
        "claims": (uses > 0) @ -np.log(1 + NOISE - claims.chances(names, words).max(axis=1, initial=0)),
        "constants": sizes,
    }
    marks, links = [list(map(estimates.sort_of, each)) for each in used], estimates.links
    linked = [estimates.links_of(each, words) for each in meanings]
    if estimates.foresight:
        columns["foresight"] = np.array(
            foresee(estimates.foresight, words, list(map(outcomes_of, marks, linked, strict=False)))
        )
    for at, (row, own) in enumerate(zip(factors, marks, strict=True)):
        row.update((name, column[at]) for name, column in columns.items())
        for link in linked[at]:
            if link[0] in OF_HABIT:
                row[link[0]] += links.familiarity(link)
            else:
                row[link[0]] += links.affinity(link)
                row["unheard links"] += link not in links.counts and link[0] not in MOODS
                own.append(" ".join(link))
    return Cues(np.array([list(row.values()) for row in factors]), marks)


def of_readings(words: Words, readings: Sequence[Reading], paradigms: Paradigms, claims: Claims) -> Cues:
    meanings, estimates = [each.canonical for each in readings], paradigms.estimates
    factors, marks = of_meanings(words, meanings, paradigms, claims)
    of_entry = lru_cache(maxsize=None)(lambda entry: _of_entry(entry, paradigms))
    for row, own, reading in zip(factors, marks, readings, strict=True):
        best = reading.summed[0]
        ignored = [word for leaf in best.leaves for word in (*leaf.before, *leaf.after)]
        senses, categories, new, named = zip(*(of_entry(leaf.entry) for leaf in best.leaves), strict=True)
        row[-len(OF_DERIVATION) :] = (
            reading.weight,
            float(np.logaddexp.reduce([each.score - best.score for each in reading.summed])),
            len(best.leaves),
            len(words) - len(ignored) - len(best.leaves),
            len(ignored),
            sum(log(estimates.idleness(word) + NOISE**2) for word in ignored),
            *map(sum, (senses, categories, new)),
        )
        root = _text(best.category)
        own += [
            *named,
            *(f"({word})" for word in ignored),
            *_steps(best),
            f"{words[0]} ⊢ {root}",
            f"{root} ⊣ {words[-1]}",
        ]
    return Cues(factors, marks)


def _of_entry(entry: Entry, paradigms: Paradigms) -> tuple[float, float, int, str]:
    """How far its sense and its category were ever heard, its number of new constants, and the sense as a mark."""
    estimates = paradigms.estimates
    tallies, names = estimates.tallies, set(constants(entry.meaning)) - estimates.grammar.conjunctions
    heard = Counter[bool]()
    for lexeme, uses in tallies.entries.get(entry.words, {}).items():
        if names.issubset(lexeme.constants) and set(lexeme.constants) - names <= estimates.grammar.conjunctions:
            for template, count in uses.items():
                heard[template.category == entry.category] += count  # type: ignore[assignment]
    sense, category = (log((each + NOISE**2) / (each + 1)) for each in (heard.total(), heard[True]))
    new = sum(not tallies.constants.get(paradigms.stand_in(name)) for name in names)
    return sense, category, new, " ".join((*entry.words, ":=", *sorted(names)))


def _steps(analysis: Analysis) -> Iterator[str]:
    yield " ".join([analysis.rule or "", *[_text(each.category) for each in analysis.parts or [analysis]]])
    for part in analysis.parts:
        yield from _steps(part)
