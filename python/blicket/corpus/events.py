"""Corpora of `Sent:` and `Sem:` lines, whose meanings have event variables and binders without a λ."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from blicket.corpus.native import read_words
from blicket.corpus.records import Candidate, Declaration, Example, Observation, Record
from blicket.corpus.skeletons import numbered
from blicket.errors import InputError, NotationError, ObservationError, Place
from blicket.lexicon.notations import notation, result_type
from blicket.logic.notation import Syntax, syntax_tree
from blicket.logic.terms import Apply, Lambda, Term, free_variables, rename, shift

LABEL = re.compile(r"\s*(sent|sem)\s*:", re.IGNORECASE)

_GRAMMAR = Path(__file__).with_suffix(".lark")
_CONSTANT = re.compile(r"(?<![^\s(,.])(?<!,(?=[^{}]*\}))(?!lambda\s)([^\s(),.${}][^\s(),{}]*+)(?![^{}]*\})")
_POSITION = re.compile(r"(?<=.)_(\d{1,3})(?![^\W_])")


class Use(NamedTuple):
    name: str
    #: Events do not count.
    arguments: int
    binds: bool
    #: Whether its only argument was an event.
    eventive: bool = False


def read_events(lines: Iterable[str], name: str) -> Iterator[Record]:
    data = notation("events")
    yield Declaration(Place(name, 1), subject=data["subject"])
    seen: set[Use] = set()
    for block in _blocks(lines):
        place, sentence = Place(name, block[0][0]), block[0][2]
        start, candidates, uses = place, [], []
        try:
            if block[0][1] != "sent" or len(block) == 1:
                causes = {"sent": "Sent: has no Sem: line after it", "sem": "Sem: has no Sent: line before it"}
                raise InputError(causes.get(block[0][1], "expected Sent:, Sem: or example_end"))
            words = read_words(sentence)
            for number, _, text in block[1:]:
                place = Place(name, number)
                meaning, used = _meaning(text, len(sentence.split()))
                candidates.append(Candidate(meaning))
                uses += used
        except InputError as error:
            yield ObservationError("malformed", error.cause, place)
            continue
        if new := [use for use in uses if use not in seen and use.name not in data["connectives"]]:
            seen.update(new)
            kinds = {use: result_type(data["types"], *use[:3]) for use in new}
            results = {use[:2]: kind for use, kind in kinds.items() if not use.binds}
            yield Declaration(start, results=results, binders={use[:2]: kinds[use] for use in new if use.binds})
        gold = candidates[0].meaning if len(candidates) == 1 else None
        yield Example(Observation(words, tuple(candidates)), gold, start)


def _blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str, str]]]:
    """The number, label and text of each line of an observation. A line without a label stands alone."""
    block: list[tuple[int, str, str]] = []
    for number, line in enumerate(lines, 1):
        found = LABEL.match(line)
        label, text = (found[1].lower(), line[found.end() :].strip()) if found else ("", line.strip())
        if block and label != "sem" and (label or text):
            yield block
            block = []
        if label:
            block.append((number, label, text))
        elif text and text.lower() != "example_end" and not text.startswith("#"):
            yield [(number, label, text)]
    if block:
        yield block


def _meaning(text: str, length: int) -> tuple[Term, list[Use]]:
    """The term and the uses of its constants. A suffix that could be the position of one of `length` words goes."""
    (skeleton, uses), names = numbered(text, _CONSTANT, _read)
    for use in uses:
        name = _POSITION.sub(lambda found: found[0] * (int(found[1]) > length), names.get(use.name, use.name))
        names[use.name] = name + notation("events")["eventive"] * use.eventive
    return rename(skeleton, names), [Use(names[name], count, binds) for name, count, binds, _ in uses]


@lru_cache(maxsize=8192)
def _read(text: str) -> tuple[Term, list[Use]]:
    uses = []

    def variable(tree: Syntax) -> str | None:
        bare = tree.data == "application" and len(tree.children) == 1 and tree.children[0].type == "VARIABLE"
        return str(tree.children[0]) if bare else None

    def build(tree: Syntax, scope: tuple[str, ...], events: frozenset[str]) -> Term:
        if tree.data == "abstraction":
            bound, *kind, body = tree.children
            if kind and kind[0][2:-1] in notation("events")["events"]:
                return build(body, scope, events | {str(bound)})
            return Lambda(build(body, (str(bound), *scope), events - {bound}))
        head, *parts = tree.children
        if head.type == "VARIABLE" and (head in events or head not in scope):
            cause = f"the event {head} is no argument" if head in events else f"nothing binds {head}"
            raise NotationError(f"{cause} in the meaning {text!r}")
        kept = [part for part in parts if variable(part) not in events]
        bound = variable(kept[0]) if len(kept) > 1 else None
        if bound and bound not in scope:
            first, *rest = [build(part, (bound, *scope), events) for part in kept[1:]]
            arguments = (
                Lambda(first),
                *[Lambda(each) if 0 in free_variables(each) else shift(each, -1) for each in rest],
            )
        else:
            arguments = tuple(build(part, scope, events) for part in kept)
        if head.type == "CONSTANT":
            binds = bool(arguments) and isinstance(arguments[0], Lambda)
            uses.append(Use(str(head), len(arguments), binds, bool(parts) and not kept))
        name = scope.index(head) if head.type == "VARIABLE" else str(head)
        return Apply(name, arguments) if arguments else name

    return build(syntax_tree(text, "meaning", _GRAMMAR), (), frozenset()), uses
