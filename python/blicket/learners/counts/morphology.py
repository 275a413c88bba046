"""A form as a stem and affixes, learned from the words that share a constant.

    P(form | stem) = P(prefix) · P(infix) · P(suffix)

The stem is a stretch of the form. Where a language changes letters inside its stems, as Hebrew does its vowels, those
letters are *weak*. The stem is then the other letters, its root, and the weak ones are an infix.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import combinations, islice
from math import prod
from typing import NamedTuple

import regex

from blicket.learners.counts.assumptions import NOISE, OPENNESS, TELLING

#: A stem has at least so many letters. A longer word is not cut, and only so many pairs of one family are compared.
SHORTEST, LONGEST, PAIRS = 2, 30, 20
#: In an infix, the place of a letter of the root.
SLOT = "_"


class Affixes(NamedTuple):
    prefix: str = ""
    infix: str = ""
    suffix: str = ""

    def around(self, stem: str) -> str | None:
        """The form that they make of a stem, if it fits the infix."""
        if self.infix and self.infix.count(SLOT) != len(stem):
            return None
        letters = iter(stem)
        core = "".join(next(letters) if each == SLOT else each for each in self.infix) or stem
        return unicodedata.normalize("NFC", self.prefix + core + self.suffix)


class Morphology:
    def __init__(self, families: Iterable[Sequence[str]]) -> None:
        """Each family holds the words for one constant."""
        families = list(families)
        self._letters = Counter(_letters("".join(word for each in families for word in each)))
        self._total = self._letters.total() + 1
        related = [tuple(each) for each in families if len(each) > 1]
        self.weak = _weak(related)
        #: For each kind of affix, how many forms have each; and the stems that each affix was heard with.
        self._counts = [Counter[str]() for _ in Affixes._fields]
        self._stems: dict[tuple[int, str], set[str]] = defaultdict(set)
        self.related = {word: cut for each in related for word, cut in _shared_cuts(each, self.weak).items()}
        for stem, affixes in self.related.values():
            for kind, affix in enumerate(affixes):
                self._counts[kind][affix] += 1
                self._stems[kind, affix].add(stem)
        self._known = {stem for stem, _ in self.related.values()} | {
            self.root(word) for each in families for word in each if len(each) == 1
        }
        self.cuts = cache(self._cuts)

    def _cuts(self, word: str) -> dict[str, tuple[Affixes, float]]:
        """Each stem that a word may have, with its affixes and its probability."""
        weights = {
            stem: (affixes, self.spelling(stem) * prod(map(self._chance, range(len(affixes)), affixes, strict=False)))
            for stem, affixes in _all_cuts(word, self.weak).items()
        }
        total = sum(weight for _, weight in weights.values())
        return {
            stem: (affixes, weight / total) for stem, (affixes, weight) in weights.items() if weight > total * NOISE**3
        }

    def root(self, text: str) -> str:
        return _weakened(_letters(text), self.weak).replace(SLOT, "")

    def spelling(self, letters: str) -> float:
        """The chance of some letters, drawn one by one."""
        return prod([(self._letters[each] + 1) / self._total * (1 - OPENNESS) for each in letters if each != SLOT])

    def _chance(self, kind: int, affix: str) -> float:
        """An affix that only one stem has counts for little."""
        count = self._counts[kind][affix] * (1 if len(self._stems.get((kind, affix), ())) > 1 else OPENNESS)
        return (count + TELLING * OPENNESS ** (1 + bool(affix)) * self.spelling(affix)) / (len(self.related) + TELLING)

    def segments(self, word: str) -> tuple[str, ...]:
        """A word as a known stem and affixes that several stems have, or else whole. An infix stays in its stem."""
        for stem, (affixes, _) in sorted(self.cuts(word).items(), key=lambda item: -item[1][1]):
            if (affixes.prefix or affixes.suffix) and self.are_usual(affixes) and stem in self._known:
                return self.parts(Affixes(infix=affixes.infix).around(stem) or stem, affixes._replace(infix=""))
        return (word,)

    def are_usual(self, affixes: Affixes) -> bool:
        """Whether several stems have the prefix, and several the suffix."""
        ends = ((kind, each) for kind, each in enumerate(affixes._replace(infix="")) if each)
        return all(len(self._stems.get(each, ())) >= TELLING for each in ends)

    def parts(self, stem: str, affixes: Affixes) -> tuple[str, ...]:
        """A form as a linguist writes it: `ha-`, `dog`, `-ler`, `-im`. An affix is cut where a shorter one ends."""
        prefixes = [f"{each[::-1]}-" for each in self._chain(0, affixes.prefix[::-1], -1)][::-1]
        suffixes = [f"-{each}" for each in self._chain(2, affixes.suffix, 1)]
        parts = (*prefixes, stem, *filter(None, [affixes.infix]), *suffixes)
        return tuple(unicodedata.normalize("NFC", each) for each in parts)

    def _chain(self, kind: int, outwards: str, step: int) -> Iterator[str]:
        start = 0
        for end in range(1, len(outwards) + 1):
            inner, outer = (self._stems.get((kind, each[::step]), ()) for each in (outwards[:end], outwards[end:]))
            if end == len(outwards) or min(len(inner), len(outer)) >= TELLING:
                yield outwards[start:end]
                start = end


def joined(morphs: Iterable[str]) -> tuple[str, ...]:
    """The words that some stems and affixes make."""
    return tuple(regex.sub(r"- -|(?<=\S)- | -(?=\S)", "", " ".join(morphs)).split())


def _letters(word: str) -> str:
    """An accent is a letter of its own, so that a stem may keep the one and lose the other."""
    return unicodedata.normalize("NFD", word)


@lru_cache(maxsize=1 << 13)
def _weakened(letters: str, weak: frozenset[str]) -> str:
    """The letters with a slot for each that is weak, or is the accent of one."""
    pattern = rf"[{regex.escape(''.join(weak))}]\p{{M}}*"
    return regex.sub(pattern, lambda found: SLOT * len(found[0]), letters) if weak else letters


@lru_cache(maxsize=1 << 13)
def _all_cuts(word: str, weak: frozenset[str]) -> Mapping[str, Affixes]:
    letters = _letters(word)
    marked = _weakened(letters, weak)
    strong = [at for at, each in enumerate(marked) if each != SLOT]
    if not SHORTEST <= len(strong) <= LONGEST or SLOT in letters:
        return {letters: Affixes()}
    found = {}
    for first, last in combinations(strong, 2):
        core, stem = letters[first : last + 1], marked[first : last + 1].replace(SLOT, "")
        infix = "".join(each if own == SLOT else SLOT for each, own in zip(core, marked[first:], strict=False))
        infix = infix if stem != core else ""
        found[stem] = Affixes(letters[:first], infix, letters[last + 1 :])
    return found


@lru_cache(maxsize=1 << 12)
def _shared_cuts(family: tuple[str, ...], weak: frozenset[str]) -> Mapping[str, tuple[str, Affixes]]:
    """The words that have the family's stem, cut. That is a long stretch which most of them have."""
    cuts = {word: _all_cuts(word, weak) for word in family}
    having = Counter(stem for own in cuts.values() for stem in own)
    stem = max(having, key=lambda each: (having[each] - 1) ** 2 * len(each))
    shortest = min(max(map(len, own)) for own in cuts.values() if stem in own)
    if having[stem] < 2 or 2 * len(stem) < shortest:
        return {}
    return {word: (stem, own[stem]) for word, own in cuts.items() if stem in own}


def _weak(families: Iterable[tuple[str, ...]]) -> frozenset[str]:
    """The letters that are often changed inside a stem."""
    inside, changed = Counter[str](), Counter[str]()
    for kept, lost in map(_changes, families):
        inside.update(kept + lost)
        changed.update(lost)
    return frozenset(each for each, count in changed.items() if count >= max(TELLING, OPENNESS * inside[each]))


@lru_cache(maxsize=1 << 12)
def _changes(family: tuple[str, ...]) -> tuple[str, str]:
    """The letters that a family keeps, and those that it changes between two that it keeps."""
    whole = _shared_cuts(family, frozenset())
    if len(whole) == len(family) and len(stem := whole[family[0]][0]) > SHORTEST:
        return stem, ""
    kept, lost = "", ""
    for one, other in islice(combinations(map(_letters, family), 2), PAIRS):
        edits = SequenceMatcher(None, one, other).get_opcodes()
        same = "".join(one[start:end] for kind, start, end, *_ in edits if kind == "equal")
        if 4 * len(same) >= len(one + other):
            kept += same
            lost += "".join(one[a:b] + other[c:d] for kind, a, b, c, d in edits[1:-1] if kind != "equal")
    return "".join(sorted(set(kept))), "".join(sorted(set(lost)))
