"""Small languages with known answers, from grammars that users write. `docs/languages.md` has the format."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

import msgspec

from blicket.errors import InputError, Place
from blicket.files import PathLike, located, read_text
from blicket.lexicon.entries import Words
from blicket.logic.notation import read_meaning, show_meaning
from blicket.logic.terms import Term, apply

#: The symbol of a whole sentence.
START = "start"
#: A sentence has no more words than this, and so many tries may fail before the grammar is blamed.
LONGEST, TRIES = 20, 1000

_SYMBOL = re.compile(r"<(.+)>")


class _File(msgspec.Struct, forbid_unknown_fields=True):
    #: For each symbol, what it may be: words and <symbols>, each with a function of the symbols' meanings.
    rules: dict[str, dict[str, str]]
    signature: dict[str, str] = {}


class Language(NamedTuple):
    signature: Mapping[str, str]
    rules: Mapping[str, Sequence[tuple[Words, Term]]]
    place: Place

    def sample(self, random: Random) -> tuple[Words, Term]:
        for _ in range(TRIES):
            if found := self._expand(START, random, LONGEST):
                return found
        raise InputError(f"the rules give no sentence of at most {LONGEST} words", self.place)

    def has(self, words: Words) -> bool:
        @cache
        def spells(parts: Words, start: int, end: int) -> bool:
            """Every part has a word, so a symbol covers less than a rule of several parts does."""
            if len(parts) > 1:
                middles = range(start + 1, end)
                return any(spells(parts[:1], start, at) and spells(parts[1:], at, end) for at in middles)
            if symbol := _SYMBOL.fullmatch(parts[0]):
                return any(spells(own, start, end) for own, _ in self.rules[symbol[1]])
            return words[start:end] == parts

        return spells((f"<{START}>",), 0, len(words))

    def _expand(self, symbol: str, random: Random, room: int) -> tuple[Words, Term] | None:
        parts, meaning = random.choice(self.rules[symbol])
        words: Words = ()
        for part in parts:
            name, left = _SYMBOL.fullmatch(part), room - len(words) - (len(parts) > 1)
            found = (self._expand(name[1], random, left) if left > 0 else None) if name else ((part,), None)
            if found is None:
                return None
            words, meaning = words + found[0], meaning if found[1] is None else apply(meaning, found[1])
        return words, meaning


def read_language(path: PathLike) -> Language:
    place = Place(str(path))
    try:
        file = msgspec.convert(tomllib.loads(read_text(located(path))), _File)
        rules = {
            symbol: [(tuple(parts.split()), read_meaning(meaning)) for parts, meaning in ways.items()]
            for symbol, ways in file.rules.items()
        }
    except ValueError as error:
        raise InputError(f"this is no language: {error}", place) from None
    except InputError as error:
        raise InputError(error.cause, place) from None
    used = [
        found[1] for ways in rules.values() for parts, _ in ways for found in map(_SYMBOL.fullmatch, parts) if found
    ]
    for symbol in (START, *used, *rules):
        if not rules.get(symbol) or not all(parts for parts, _ in rules[symbol]):
            raise InputError(f"<{symbol}> needs a rule, and each of its rules needs a word or a symbol", place)
    for symbol in rules:
        renamed = [f"<{symbol}>"]
        for each in renamed:
            alone = [parts[0] for parts, _ in rules[each[1:-1]] if not parts[1:] and _SYMBOL.fullmatch(parts[0])]
            if renamed[0] in alone:
                raise InputError(f"<{symbol}> can be just itself; give one of those rules a word", place)
            renamed += [one for one in alone if one not in renamed]
    return Language(file.signature, rules, place)


def sentences(
    language: Language, size: int, seed: int = 0, distractors: int = 0, noise: float = 0.0
) -> Iterator[dict[str, Any]]:
    """The lines of a native corpus. A share `noise` of them lack their true meaning."""
    if distractors < 0 or not 0 <= noise <= 1:
        raise InputError("distractors must be a number from 0 up, and noise a share from 0 to 1")
    random = Random(seed)
    yield {"signature": language.signature}
    for _ in range(size):
        words, meaning = language.sample(random)
        offered = [meaning if random.random() >= noise else language.sample(random)[1]]
        offered += [language.sample(random)[1] for _ in range(distractors)]
        random.shuffle(offered)
        yield {
            "utterance": " ".join(words),
            "meanings": list(map(show_meaning, offered)),
            "gold": show_meaning(meaning),
        }


def minimal_pairs(language: Language, size: int, seed: int = 0) -> Iterator[tuple[Words, Term, Words]]:
    """Sentences with their meanings, each with itself after one slip that leaves the language."""
    random, rivals = Random(seed), defaultdict[Term, set[str]](set)
    for ways in language.rules.values():
        for parts, meaning in ways:
            rivals[meaning].update(part for part in parts if not _SYMBOL.fullmatch(part))
    for _ in range(size):
        for _ in range(TRIES):
            words, meaning = language.sample(random)
            at = random.randrange(len(words))
            forms = sorted({each for group in rivals.values() if words[at] in group for each in group})
            # Another form, a swap, a lost word, or a doubled one.
            slip = random.choice(
                [
                    (random.choice(forms), *words[at + 1 :][:1]),
                    words[at : at + 2][::-1],
                    words[at + 1 :][:1],
                    (words[at], *words[at : at + 2]),
                ]
            )
            if (starred := (*words[:at], *slip, *words[at + 2 :])) and not language.has(starred):
                yield words, meaning, starred
                break
        else:
            raise InputError("no slip leaves this language", language.place)
