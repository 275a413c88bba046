"""Which entries are part of the grammar, and which are only noise that a listener may fall back on."""

from collections import defaultdict
from collections.abc import Mapping
from math import sqrt

from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.bearing import Use
from blicket.learners.counts.estimates import Estimates
from blicket.lexicon.entries import Lexeme, Template, Words
from blicket.logic.types import Type

Sense = tuple[Words, Lexeme]


def kind_of(lexeme: Lexeme) -> tuple[Type, int]:
    """Words of one kind may share their categories."""
    return lexeme.type, len(lexeme.constants)


def established(heard: Mapping[Use, float], estimates: Estimates) -> dict[Sense, dict[Template, float]]:
    """Each sense that is no noise, with the count of each template. One that is only lent has a share of one use."""
    counts: dict[Sense, dict[Template, float]] = defaultdict(lambda: defaultdict(float))
    for (words, lexeme, template, *_), count in heard.items():
        if template in estimates.tallies.entries.get(words, {}).get(lexeme, ()):  # It has not been pruned or removed.
            counts[words, lexeme][template] += count
    kinds: dict[tuple[Type, int], dict[Sense, dict[Template, float]]] = defaultdict(dict)
    for sense, uses in counts.items():
        if _is_real(sense, sum(uses.values()), estimates):
            kinds[kind_of(sense[1])][sense] = uses
    found = {}
    for senses in kinds.values():
        shared = _shared(list(senses.values()))
        for sense, uses in senses.items():
            total, most = sum(uses.values()), max(uses.values())
            own = {each: count for each, count in uses.items() if count >= min(max(NOISE * total, TELLING), most)}
            lent = (each for each, share in shared.items() if each in uses or share * total < 2 * TELLING)
            found[sense] = {each: uses.get(each, 0.0) or shared[each] for each in lent} | own
    return found


def _is_real(sense: Sense, count: float, estimates: Estimates) -> bool:
    """The main form of a constant is real. Any other phrase must account for most of one of its words.

    Any other sense must be no slip, and its word must mostly have a meaning. One use is enough for a part of the
    word's main sense.
    """
    (words, lexeme), tallies = sense, estimates.tallies
    total, senses = min(tallies.words[word] for word in words), tallies.entries[words]
    if _is_outgrown(count, tallies.ages.get(sense, 0.0) / tallies.words[words[0]]):
        return False
    usual = len(lexeme.constants) == 1 and 2 * sum(senses[lexeme].values()) > tallies.lexemes[lexeme]
    if words[1:]:
        return count >= TELLING and (usual or 2 * count >= total)
    if usual and round(tallies.lexemes[lexeme]) >= TELLING:
        return True
    main = max(senses, key=lambda each: sum(senses[each].values()))
    if count < NOISE * total or (2 * estimates.idleness(words[0]) > 1 and not usual):
        return False
    return {*lexeme.constants} <= {*main.constants} or count >= min(total / 2, TELLING)


def _is_outgrown(count: float, ages: float) -> bool:
    """Whether a sense was used only while its word was new. `ages` sums how far on the word was, from 0 to 1.

    In steady use, each is uniform. The test is of three standard errors, and of being mostly in the first half.
    """
    return 0 < ages < count / 2 - TELLING * sqrt(count / 12) and ages < count / 3


def _shared(words: list[dict[Template, float]]) -> dict[Template, float]:
    """The templates that most words of a kind have, of those heard often enough to tell; and the share of each."""
    sums: dict[Template, float] = defaultdict(float)
    for uses in words:
        for each, count in uses.items():
            sums[each] += count
    totals, found = [sum(uses.values()) for uses in words], {}
    for each, count in sums.items():
        share = count / sum(totals) if count >= 2 * TELLING else 0.0
        tested = [(uses, total) for uses, total in zip(words, totals, strict=True) if share * total >= TELLING]
        having = sum(uses.get(each, 0.0) >= share * total / TELLING for uses, total in tested)
        if having > max(len(tested) / 2, 1):
            found[each] = share
    return found
