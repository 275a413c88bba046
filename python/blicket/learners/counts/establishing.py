"""Which entries are part of the grammar, and which are only noise that a listener may fall back on."""

from collections import defaultdict
from collections.abc import Mapping, Set
from math import sqrt

from blicket.learners.counts.assumptions import NOISE, TELLING
from blicket.learners.counts.bearing import LIKELY, Use
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.estimates import Estimates
from blicket.lexicon.entries import Lexeme, Template, Words, lexeme_of
from blicket.logic.types import Type

Sense = tuple[Words, Lexeme]
Senses = dict[Sense, dict[Template, float]]


def kind_of(lexeme: Lexeme) -> tuple[Type, int]:
    """Words of one kind may share their categories."""
    return lexeme.type, len(lexeme.constants)


def established(heard: Mapping[Use, float], estimates: Estimates, lenient: bool) -> Senses:
    """Each sense that is no noise, with the count of each template. One that is only lent has a share of one use."""
    counts: Senses = defaultdict(lambda: defaultdict(float))
    tallies = estimates.tallies
    alone = {word for word, count in tallies.alone.items() if count > tallies.words[word] - LIKELY}
    for (words, lexeme, template, *_), count in heard.items():
        if template in tallies.entries.get(words, {}).get(lexeme, ()):  # It has not been pruned or removed.
            counts[words, lexeme][template] += count
    kinds: dict[tuple[Type, int], Senses] = defaultdict(dict)
    for sense, uses in counts.items():
        if _is_real(sense, sum(uses.values()), estimates):
            kinds[kind_of(sense[1])][sense] = uses
    found: Senses = {}
    for senses in kinds.values():
        shared = _shared(list(senses.values()))
        for sense, uses in senses.items():
            total, most = sum(uses.values()), max(uses.values())
            own = {each: count for each, count in uses.items() if count >= min(max(NOISE * total, TELLING), most)}
            lent = (each for each, share in shared.items() if each in uses or share * total < 2 * TELLING)
            found[sense] = {each: uses.get(each, 0.0) or shared[each] for each in lent} | own
        if lenient:
            general = shares(found[sense] for sense in senses if sense[0][0] not in alone)
            found.update({sense: general | found[sense] for sense in senses})
    found |= {sense: uses | found.get(sense, {}) for sense, uses in _placed(found, alone, estimates).items()}
    return (_clipped(found, estimates) if lenient else {}) | found


def _clipped(senses: Senses, estimates: Estimates) -> Senses:
    """A word that was only heard in phrases may stand for one."""
    phrases = ((word, lexeme, uses) for (words, lexeme), uses in senses.items() if words[1:] for word in words)
    return {((word,), lexeme): uses for word, lexeme, uses in phrases if _is_bound(word, estimates)}


def _placed(senses: Senses, alone: Set[str], estimates: Estimates) -> Senses:
    """A word that was only heard alone has shown its constant, and nothing of its category.

    It goes where the other words for that constant go. Failing any, it goes where the words of any open class do.
    """
    lexemes: dict[Lexeme, list[dict[Template, float]]] = defaultdict(list)
    for (words, lexeme), uses in senses.items():
        if isinstance(lexeme.meaning, str) and words[0] not in alone:
            lexemes[lexeme].append(uses)
    classes: dict[Type, list[dict[Template, float]]] = defaultdict(list)
    for lexeme, uses_of in lexemes.items():
        classes[lexeme.type].append(shares(uses_of))
    general = {kind: shares(each) for kind, each in classes.items() if len(each) >= 2 * TELLING}
    found: Senses = {}
    for word in sorted(alone):
        heard = estimates.tallies.entries.get((word,), {})
        for name in dict.fromkeys(each.constants[0] for each in heard if len(each.constants) == 1):
            own = {each: shares(lexemes[each]) for kind in classes if (each := lexeme_of(name, kind)) in lexemes}
            unheard = {} if estimates.signature.type_of(name) else general
            for lexeme, uses in (own or {lexeme_of(name, kind): each for kind, each in unheard.items()}).items():
                found[(word,), lexeme] = uses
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
        bound = any(_is_bound(word, estimates) and count >= 2 * NOISE * tallies.words[word] for word in words)
        return count >= TELLING and (usual or bound or 2 * count >= total)
    if usual and round(tallies.lexemes[lexeme]) >= TELLING:
        return True
    main = max(senses, key=lambda each: sum(senses[each].values()))
    if count < NOISE * total or (2 * estimates.idleness(words[0]) > 1 and not usual):
        return False
    return {*lexeme.constants} <= {*main.constants} or count >= min(total / 2, TELLING)


def _is_bound(word: str, estimates: Estimates) -> bool:
    """Whether a word is hardly ever heard but as part of a phrase."""
    own = sum(sum(uses.values()) for uses in estimates.tallies.entries.get((word,), {}).values())
    return own / estimates.tallies.words[word] + estimates.idleness(word) < 2 * NOISE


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
