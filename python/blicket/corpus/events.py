"""Corpora of `Sent:` and `Sem:` lines, whose meanings have event variables and binders without a λ."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from blicket.corpus.fields import check_candidates, example, read_words
from blicket.corpus.places import locating, skipped
from blicket.corpus.records import Candidate, Declaration, Observation, Record
from blicket.corpus.skeletons import numbered
from blicket.errors import InputError, Place
from blicket.files import MAX_LINE, check_length, lines_of
from blicket.lexicon.notations import Notation, result_type
from blicket.logic.names import LemmaMarks
from blicket.logic.syntax import Syntax, fault, syntax_tree
from blicket.logic.terms import Apply, Lambda, Term, free_variables, rename, shift

_LABEL = re.compile(r"\s*(sent|sem)\s*:", re.IGNORECASE)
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


class Line(NamedTuple):
    place: Place
    source: str
    label: str
    text: str


def read_events(pieces: Iterable[str], name: str, notation: Notation) -> Iterator[Record]:
    yield Declaration(Place(name, 1), subject=notation["subject"] or None, lemmas=LemmaMarks(**notation["lemmas"]))
    seen: set[Use] = set()
    for block in _blocks(lines_of(pieces), name):
        try:
            observation, uses = _observation(block, notation)
        except InputError as error:
            yield skipped(error)
            continue
        if new := [use for use in uses if use not in seen and use.name not in notation["connectives"]]:
            seen.update(new)
            kinds = {use: result_type(notation["types"], *use[:3]) for use in new}
            results = {use[:2]: kind for use, kind in kinds.items() if not use.binds}
            binders = {use[:2]: kind for use, kind in kinds.items() if use.binds}
            yield Declaration(block[0].place, results=results, binders=binders)
        yield example(observation, block[0].place)


def _blocks(lines: Iterable[str], name: str) -> Iterator[list[Line]]:
    """The lines of each observation, until they pass the limit of length. A line without a label stands alone."""
    block: list[Line] = []
    size = 0
    for number, source in enumerate(lines, 1):
        found = _LABEL.match(source)
        label, text = (found[1].lower(), source[found.end() :].strip()) if found else ("", source.strip())
        if not label and (not text or text.startswith("#")):
            continue
        if block and (label != "sem" or not block[0].label):
            yield block
            block, size = [], 0
        if size <= MAX_LINE and (label or text.lower() != "example_end"):
            block.append(Line(Place(name, number), source, label, text))
            size += len(source)
    if block:
        yield block


def _observation(block: list[Line], notation: Notation) -> tuple[Observation, list[Use]]:
    first, *rest = block
    with locating(first.source, first.place):
        if first.label != "sent" or not rest:
            causes = {"sent": "Sent: has no Sem: line after it", "sem": "Sem: has no Sent: line before it"}
            raise InputError(causes.get(first.label, "expected Sent:, Sem: or example_end"))
        check_candidates(len(rest))
        check_length(sum(len(line.source) for line in block))
        words = read_words(first.text)
    candidates, uses = [], []
    for line in rest:
        with locating(line.source, line.place):
            meaning, used = _meaning(line.text, len(first.text.split()), notation)
        candidates.append(Candidate(meaning))
        uses += used
    return Observation(words, tuple(candidates)), uses


def _meaning(text: str, length: int, notation: Notation) -> tuple[Term, list[Use]]:
    """The term and the uses of its constants. A suffix that could be the position of one of `length` words goes."""
    (skeleton, uses), names = numbered(text, _CONSTANT, partial(_read, tuple(notation["events"])))
    for use in uses:
        name = _POSITION.sub(lambda found: found[0] * (int(found[1]) > length), names.get(use.name, use.name))
        names[use.name] = name + notation["eventive"] * use.eventive
    return rename(skeleton, names), [Use(names[name], count, binds) for name, count, binds, _ in uses]


@lru_cache(maxsize=8192)
def _read(event_types: tuple[str, ...], text: str) -> tuple[Term, list[Use]]:
    uses = []

    def variable(tree: Syntax) -> str | None:
        bare = tree.data == "application" and len(tree.children) == 1 and tree.children[0].type == "VARIABLE"
        return str(tree.children[0]) if bare else None

    def build(tree: Syntax, scope: tuple[str, ...], events: frozenset[str]) -> Term:
        if tree.data == "abstraction":
            bound, *kind, body = tree.children
            if kind and kind[0][2:-1] in event_types:
                return build(body, scope, events | {str(bound)})
            return Lambda(build(body, (str(bound), *scope), events - {bound}))
        head, *parts = tree.children
        if head.type == "VARIABLE" and (head in events or head not in scope):
            cause = f"the event {head} is no argument" if head in events else f"nothing binds {head}"
            raise fault(f"{cause} in the meaning", text, head.start_pos)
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
