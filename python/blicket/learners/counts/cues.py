"""What a listener notices about a reading. Each cue is a number, most often the logarithm of a probability.

`docs/learning.md` says what each one is, and `listener.py` learns how much it is worth.
"""

from collections.abc import Sequence
from functools import cache
from math import log

import numpy as np

from blicket.grammar.graph import Weights
from blicket.inference.parsing import Reading
from blicket.learners.counts.assumptions import NOISE, OPENNESS
from blicket.learners.counts.claims import ABSTRACTION, AFTER, BEFORE, features_of
from blicket.learners.counts.estimates import Estimates
from blicket.learners.counts.foresight import foresee, outcomes_of
from blicket.learners.counts.links import BESIDE, FILLS, KINDS, MOODS, OUTLINE, PART, SHARES, UNDER
from blicket.learners.counts.paradigms import Paradigms
from blicket.lexicon.entries import Entry, Words
from blicket.logic.terms import Term, constants

#: Each cue, with the weight that it starts from. Those were fitted to unheard utterances of eight corpora together.
OF_MEANING = {
    "words given constants": 0.45,
    "hints": 0.8,
    BEFORE: 0.15,
    AFTER: 0.45,
    ABSTRACTION: 0.9,
    "constants": -1.6,
    **dict.fromkeys((FILLS, SHARES, BESIDE, KINDS), 0.3),
    UNDER: 0.15,
    **dict.fromkeys(MOODS, 0.55),
    "unheard links": -0.3,
}
OF_HABIT = {OUTLINE: 0.3, PART: 0.55, "foresight": 0.2}
OF_DERIVATION = {
    "derivations": 0.45,
    "other derivations": 0.4,
    "phrases": -0.2,
    "ignored words": 0.7,
    "idleness": 0.2,
    "senses heard": -0.2,
    "categories heard": 0.1,
    "new constants": -1.0,
    "root": -0.25,
}
CUES = OF_MEANING | OF_HABIT | OF_DERIVATION

#: Links of these kinds are so often new that it tells nothing.
_EXCUSED = {*MOODS, *OF_HABIT}


def of_meanings(words: Words, meanings: Sequence[Term], paradigms: Paradigms) -> Weights:
    """A row for each canonical meaning, and a column for each of `CUES`. Those of derivations are left at 0."""
    estimates, links = paradigms.estimates, paradigms.estimates.links
    used = [[name for name in constants(each) if name not in estimates.grammar.conjunctions] for each in meanings]
    names = list(dict.fromkeys(name for each in used for name in each))
    uses = np.array([list(map(each.count, names)) for each in used], dtype=float)
    names, sizes = list(map(paradigms.stand_in, names)), uses.sum(axis=1)
    cues = {name: np.zeros(len(meanings)) for name in CUES}
    cues["words given constants"] = np.log(
        (uses @ estimates.lifts(names, words) + OPENNESS) / (sizes[:, None] + 1)
    ).sum(1)
    cues["hints"] = (uses > 0) @ -np.log(1 + NOISE - _hinted(names, words, estimates))
    features = [features_of(each, estimates.signature.lemmas) for each in meanings]
    kinds = {name: kind for own in features for name, kind in own.items()}
    for (name, kind), hinted in zip(kinds.items(), _hinted(list(kinds), words, estimates).tolist(), strict=True):
        cues[kind] += [log((hinted + NOISE) / (1 + NOISE - hinted)) * (name in own) for own in features]
    cues["constants"] = sizes
    linked, affinity = [estimates.links_of(each, words) for each in meanings], cache(links.affinity)
    for at, own in enumerate(linked):
        for link in own:
            cues[link[0]][at] += links.familiarity(link) if link[0] in OF_HABIT else affinity(link)
        cues["unheard links"][at] = sum([each not in links.counts for each in own if each[0] not in _EXCUSED])
    if estimates.foresight:
        outcomes = [outcomes_of(map(estimates.sort_of, each), own) for each, own in zip(used, linked, strict=True)]
        cues["foresight"] += foresee(estimates.foresight, estimates.signs(words), outcomes)
    return np.column_stack(list(cues.values()))


def of_readings(words: Words, readings: Sequence[Reading], paradigms: Paradigms) -> Weights:
    cues = of_meanings(words, [each.canonical for each in readings], paradigms)
    of_entry = cache(lambda entry: _of_entry(entry, paradigms))
    for row, reading in zip(cues, readings, strict=True):
        best = reading.summed[0]
        ignored = [word for leaf in best.leaves for word in (*leaf.before, *leaf.after)]
        row[-len(OF_DERIVATION) :] = (
            reading.weight,
            float(np.logaddexp.reduce([each.score - best.score for each in reading.summed])),
            len(words) - len(ignored) - len(best.leaves),
            len(ignored),
            sum(log(paradigms.estimates.idleness(word) + NOISE**2) for word in ignored),
            *map(sum, zip(*(of_entry(leaf.entry) for leaf in best.leaves), strict=True)),
            log(paradigms.estimates.roots([best.category])[0]),
        )
    return cues


def _hinted(names: Sequence[str], words: Words, estimates: Estimates) -> Weights:
    """For each name, the best claim that a word or a pair of words has on it."""
    best: Weights = estimates.hints.chances(names, estimates.signs(words)).max(axis=1, initial=0)
    return best


def _of_entry(entry: Entry, paradigms: Paradigms) -> tuple[float, float, int]:
    """How far its sense and its category were ever heard, and how many of its lemmas are new."""
    tallies, joins = paradigms.estimates.tallies, paradigms.estimates.grammar.conjunctions
    names, senses = set(constants(entry.meaning)) - joins, tallies.entries.get(entry.words, {})
    uses = [each for lexeme, own in senses.items() if names == set(lexeme.constants) - joins for each in own.items()]
    counts = sum(count for _, count in uses), sum(count for each, count in uses if each.category == entry.category)
    sense, category = (log((each + NOISE**2) / (each + 1)) for each in counts)
    return sense, category, sum(not tallies.constants.get(paradigms.stand_in(name)) for name in names)
