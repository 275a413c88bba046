"""Understanding utterances as they come: by the grammar where it will do, and otherwise by repair."""

from collections.abc import Sequence
from math import inf, log

from blicket.grammar.grammar import Grammar
from blicket.inference.parsing import BEST, LIKELY, Effort, Parse, log_sum, parse_all
from blicket.lexicon.entries import Words
from blicket.lexicon.guesses import Guessed, split
from blicket.lexicon.protocol import Lexicon
from blicket.lexicon.words import MAX_WORDS
from blicket.logic.terms import canonical


def understand_all(
    utterances: Sequence[Words], lexicon: Lexicon, grammar: Grammar, effort: Effort, guess: bool
) -> list[Parse]:
    """The readings of each, from the first trusted lexicon that gives any, or else by repair."""
    found: dict[int, Parse] = {}
    for each in lexicon.trusted:
        waiting = [at for at in range(len(utterances)) if at not in found]
        parses = parse_all([utterances[at] for at in waiting], each, grammar, effort)
        found.update((at, parse) for at, parse in zip(waiting, parses, strict=True) if parse.readings)
    rest = [words for at, words in enumerate(utterances) if at not in found]
    repaired = iter(repairing(rest, lexicon, grammar, effort, guess))
    return [found.get(at) or next(repaired) for at in range(len(utterances))]


def with_status(parses: Sequence[Parse], lexicon: Lexicon, grammar: Grammar, effort: Effort) -> list[Parse]:
    """A parse is `repaired` unless the grammar derives its first reading from the very words that were said."""
    known, conjunctions, found = lexicon.grammar, grammar.declared.conjunctions, list(parses)
    doubted = [at for at, each in enumerate(parses) if each.status == "parsed" and each.lexicon is not known]
    stricts = parse_all([parses[at].words for at in doubted], known, grammar, min(effort, BEST))
    for at, strict in zip(doubted, stricts, strict=True):
        first, *others = parses[at].readings
        derived = {canonical(each.meaning, conjunctions): each.analysis for each in strict.readings}
        if analysis := derived.get(canonical(first.meaning, conjunctions)):
            found[at] = found[at]._replace(readings=(first._replace(analysis=analysis), *others), unknown=())
        else:
            entries = (leaf.entry for leaf in first.analysis.leaves if not parses[at].is_guess(leaf.entry))
            found[at] = found[at]._replace(doubtful=tuple(each for each in entries if not lexicon.establishes(each)))
    return [
        each._replace(status="repaired")
        if each.status == "parsed" and (each.splits or each.doubtful is not None)
        else each
        for each in found
    ]


def log_probabilities(utterances: Sequence[Words], lexicon: Lexicon, grammar: Grammar) -> list[float]:
    """log P(utterance). It comes from the grammar as often as a word does, and otherwise needs repair."""
    known = lexicon.grammar
    sources = [(known, known.coverage), (lexicon, 1 - known.coverage)]
    columns = [
        [log(share) + parse.weight for parse in parse_all(utterances, each.normalised(), grammar, LIKELY)]
        for each, share in sources
        if share > 0
    ]
    return [log_sum([each for each in row if each > -inf]) for row in zip(*columns, strict=True)]


def repairing(
    utterances: Sequence[Words], lexicon: Lexicon, grammar: Grammar, effort: Effort, guess: bool
) -> list[Parse]:
    """An unknown word is split into known ones if it can be. Where that leaves no reading, the lexicon may guess."""
    splits = [{word: parts for word in words if len(parts := split(word, lexicon)) > 1} for words in utterances]
    spelled = [
        tuple(part for word in words for part in found.get(word, (word,)))
        for words, found in zip(utterances, splits, strict=True)
    ]
    parses = parse_all(spelled, lexicon, grammar, effort)
    parses = [each._replace(splits=found) for each, found in zip(parses, splits, strict=True)]

    # A split that leaves no word unknown, and still gives no reading, was probably wrong.
    failed = {
        index: each if each.unknown else each._replace(words=utterances[index], splits={})
        for index, each in enumerate(parses)
        if guess and not each.readings and len(each.words) <= MAX_WORDS
    }
    if not failed:
        return parses
    doubted = dict.fromkeys(word for each in failed.values() for word in each.words if lexicon.doubts(word))
    guesses = {word: lexicon.guess(word) for word in doubted}
    failed = {index: each for index, each in failed.items() if not guesses.keys().isdisjoint(each.words)}
    again = parse_all([each.words for each in failed.values()], Guessed(lexicon, guesses), grammar, effort)
    for (index, tried), parse in zip(failed.items(), again, strict=True):
        if parse.readings:
            parses[index] = parse._replace(
                unknown=tuple(word for word in dict.fromkeys(parse.words) if not lexicon.knows(word)),
                splits=tried.splits,
                guesses={word: guesses[word] for word in parse.words if word in guesses},
            )
    return parses
