"""Leaving out the rules that cannot bear on a question.

Clingo spends more time preparing the whole grammar than grounding a small shape. Only plain rules are ever
left out: those that derive nothing that is asked for, and those that need an atom that nothing derives.
"""

import re
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from blicket.solver.rules import blank
from blicket.solver.statements import STATEMENT, STRING

_NAME = re.compile(r"\b_*[a-z][\w']*")
_ATOM = re.compile(r"\s*([a-z]\w*)\s*(?:\(\))?\s*")


class _Statement(NamedTuple):
    text: str
    #: The predicate of a plain head. Any other statement is always kept.
    head: str | None
    #: The predicates that must hold for it to fire, and every name in it.
    needs: frozenset[str]
    names: frozenset[str]


@lru_cache(maxsize=256)
def sliced(programs: tuple[str, ...], given: Set[str], wanted: Set[str]) -> list[str]:
    """The programs, with each line in its place, for facts of the `given` predicates."""
    texts = [text for program in programs for text in STATEMENT.findall(program)]
    statements = [_analysed(text) for text in texts if not text.startswith("#defined")]
    derivable = set(given).union(*[each.names for each in statements if each.head is None])
    while new := {each.head for each in statements if each.head and each.needs <= derivable} - derivable:
        derivable |= new
    live = [each for each in statements if each.needs <= derivable]
    relevant: set[str | None] = {None, *wanted}
    while more := {name for each in live if each.head in relevant for name in each.names} - relevant:
        relevant |= more
    kept = {each.text for each in live if each.head in relevant}
    slices = [STATEMENT.sub(lambda found: found[0] if found[0] in kept else blank(found[0]), each) for each in programs]
    return ["\n".join(map(str.rstrip, each.split("\n"))).rstrip() for each in slices]


@lru_cache(maxsize=4096)
def _analysed(text: str) -> _Statement:
    outline = re.sub(STRING, "0", text).removesuffix(".")
    names = frozenset(_NAME.findall(outline))
    while (shorter := re.sub(r"\([^()]*\)", "\0", outline)) != outline:
        outline = shorter
    head, _, body = outline.replace("\0", "()").partition(":-")
    plain = _ATOM.fullmatch(head)
    # What follows a colon or a brace may be a condition, which need not hold.
    literals = [_ATOM.fullmatch(literal) for literal in re.split(r"[,;]", re.sub(r"(?s)[^,;]*[:{].*", "", body))]
    needs = frozenset(literal[1] for literal in literals if literal and plain)
    return _Statement(text, plain[1] if plain else None, needs, names)
