"""Parsing utterances as they come, with words that the lexicon may not know."""

from collections.abc import Sequence

from blicket.grammar.grammar import Grammar
from blicket.inference.parsing import Effort, Parse, parse_all
from blicket.lexicon.entries import Words
from blicket.lexicon.guesses import Guessed, split
from blicket.lexicon.protocol import Lexicon
from blicket.lexicon.words import MAX_WORDS


def understand_all(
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
