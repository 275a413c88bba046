"""Parsing utterances as they come, with words that the lexicon may not know."""

from collections.abc import Sequence

from blicket.forest.parsing import Effort, Parse, parse_all
from blicket.grammar.grammar import Grammar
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

    if not guess:
        return parses

    failed = [index for index, each in enumerate(parses) if not each.readings and len(utterances[index]) <= MAX_WORDS]
    guesses = {word: lexicon.guess(word) for index in failed for word in utterances[index] if lexicon.doubts(word)}
    failed = [index for index in failed if not guesses.keys().isdisjoint(utterances[index])]
    again = parse_all([utterances[index] for index in failed], Guessed(lexicon, guesses), grammar, effort)
    for index, parse in zip(failed, again, strict=True):
        if parse.readings:
            unknown = tuple(word for word in dict.fromkeys(parse.words) if not lexicon.knows(word))
            own = {word: guesses[word] for word in parse.words if word in guesses}
            parses[index] = parse._replace(unknown=unknown, guesses=own)
    return parses
