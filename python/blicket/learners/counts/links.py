"""Which parts of meanings go together, whatever the words: that cities have populations, and rivers lengths.

A *role* is an argument place of a constant. A term stands for the place after its last argument, so `capital(x)`
has the role capital.2, and a λ has the roles that its variable fills. A *link* is two roles that meet.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import combinations, product
from math import log
from zlib import crc32

from blicket.learners.counts.assumptions import NOISE, OPENNESS
from blicket.learners.counts.tallies import add_counts
from blicket.logic.names import LemmaMarks, lemma_in
from blicket.logic.terms import Apply, Lambda, Term, role_of, without_role
from blicket.logic.types import Type

#: A kind of link, and its two roles.
Link = tuple[str, str, str]

#: A place and what fills it; a place and the first argument of what fills it; two places that one variable fills,
#: or two conjuncts; two arguments of one constant.
FILLS, UNDER, SHARES, BESIDE = ("fills", "under", "shares", "beside")
#: A place and what fills it, without the lemmas of their constants.
KINDS = "kinds"
#: The first word, or the last, and what is outermost in the meaning.
MOODS = ("opens", "closes")
#: The whole meaning without its constants; and a whole part of it, as a digest.
OUTLINE, PART = ("outline", "part")
#: The place of the whole meaning.
WHOLE = ""


def links_of(meaning: Term, conjunctions: Set[str], sort_of: Callable[[str], str]) -> list[Link]:
    """The links of a canonical meaning. A name stands for its sort, which may be itself."""
    found: list[Link] = []

    def meet(roles: list[str]) -> None:
        found.extend((SHARES, *pair) for pair in combinations(sorted(roles), 2))

    def fill(place: str, term: Term, scope: tuple[list[str], ...]) -> list[str]:
        if isinstance(term, int):
            scope[term].append(place)
            return []
        own, inner = roles(term, scope)
        found.extend([(FILLS, place, role) for role in own] + [(UNDER, place, role) for role in inner])
        return own

    def roles(term: Term, scope: tuple[list[str], ...]) -> tuple[list[str], list[str]]:
        """Those of a term, and those of its first argument."""
        if isinstance(term, str):
            return [f"{sort_of(term)}.1"], []
        if isinstance(term, int):
            return [], []
        if isinstance(term, Lambda):
            places: list[str] = []
            body, _ = roles(term.body, (places, *scope))
            meet(places)
            return places, body
        if term.head in conjunctions:
            parts = [role for part in term.arguments for role in roles(part, scope)[0]]
            if not scope:
                meet(parts)
            return parts, []
        head = term.head if isinstance(term.head, str) else WHOLE
        filled = [
            fill(f"{head}.{role_of(part) or at}", without_role(part), scope)
            for at, part in enumerate(term.arguments, 1)
        ]
        for one, other in combinations(filled, 2):
            found.extend((BESIDE, *pair) for pair in product(one, other))
        return [f"{head}.{sum(not role_of(part) for part in term.arguments) + 1}"], filled[0]

    def outline(term: Term) -> tuple[str, str]:
        """The term as text, without its constants and with them."""
        if isinstance(term, int | str):
            return (str(term),) * 2 if isinstance(term, int) else ("c", sort_of(term))
        head, parts = ("λ", term) if isinstance(term, Lambda) else (str(term.head), term.arguments)
        bare, named = zip(*map(outline, parts), strict=True)
        digest = f"{crc32(' '.join((head, *named)).encode()):x}"
        found.extend([(PART, digest, "")] * (not role_of(term)))
        if head in conjunctions:
            return f"&({''.join(sorted(bare))})", digest
        return f"{'c' if isinstance(term[0], str) and not role_of(term) else head}({''.join(bare)})", digest

    fill(WHOLE, meaning, ())
    found.append((OUTLINE, outline(meaning)[0], ""))
    return found


@lru_cache(maxsize=1 << 14)
def without_lemmas(link: Link, marks: LemmaMarks) -> Link:
    roles = (role.rpartition(".") for role in link[1:])
    first, second = (name and f"{lemma_in(name, marks)[1]}.{place}" for name, _, place in roles)
    return KINDS, first, second


def sort_of(declared: Mapping[str, Type], supertypes: Mapping[str, str], name: str) -> str:
    """The individuals of one kind are alike, where the corpus has kinds."""
    kind = declared.get(name)
    return f":{kind}" if isinstance(kind, str) and kind in supertypes else name


def mood(meaning: Term, words: Sequence[str], at: int) -> Link:
    """The word at an end of an utterance, and what is outermost in its meaning."""
    lambdas = ""
    while isinstance(meaning, Lambda):
        lambdas, meaning = lambdas + "λ", meaning.body
    return MOODS[at], words[at], f"{lambdas}{meaning.head if isinstance(meaning, Apply) else ''}"


class Links:
    def __init__(self) -> None:
        self.counts: dict[Link, float] = {}
        #: The sums over the second role, over the first, and over both.
        self._firsts: dict[tuple[str, str], float] = defaultdict(float)
        self._seconds: dict[tuple[str, str], float] = defaultdict(float)
        self._totals: dict[str, float] = defaultdict(float)

    def absorb(self, counts: Mapping[Link, float], sign: float) -> None:
        add_counts(self.counts, counts, sign)
        for (kind, first, second), count in counts.items():
            if kind not in (OUTLINE, PART):
                self._firsts[kind, first] += sign * count
                self._seconds[kind, second] += sign * count
                self._totals[kind] += sign * count

    def familiarity(self, link: Link) -> float:
        """For an outline, the logarithm of its count. For a part, whether it was heard."""
        count = self.counts.get(link, 0.0)
        return log(count + 2 * NOISE) if link[0] == OUTLINE else min(count, 1)

    def affinity(self, link: Link) -> float:
        """The logarithm of how much more often two roles have met than they would by chance."""
        kind, first, second = link
        chance = self._firsts.get((kind, first), 0.0) * self._seconds.get((kind, second), 0.0)
        return log((self.counts.get(link, 0.0) + OPENNESS) / (chance / (self._totals.get(kind) or 1) + OPENNESS))
