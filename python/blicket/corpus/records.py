"""What a corpus reader yields, whatever the format."""

from collections.abc import Mapping
from typing import NamedTuple

from blicket.errors import ObservationError, Place
from blicket.lexicon.entries import Words
from blicket.logic.names import LemmaMarks
from blicket.logic.terms import Term
from blicket.logic.types import Type

#: Ground facts.
type Scene = tuple[Term, ...]


class Candidate(NamedTuple):
    meaning: Term
    prior: float = 1.0


class Observation(NamedTuple):
    """All that a learner may see."""

    words: Words
    candidates: tuple[Candidate, ...] = ()
    scene: Scene | None = None


class Example(NamedTuple):
    """An observation, with the meaning that it is scored against."""

    observation: Observation
    gold: Term | None
    place: Place
    #: Its other keys or columns, by which scores can be grouped.
    keys: Mapping[str, str] = {}


class Declaration(NamedTuple):
    """Types for the observations that follow. The fields are those of `Signature`."""

    place: Place
    declared: Mapping[str, Type] = {}
    results: Mapping[tuple[str, int], Type] = {}
    subject: str | None = None
    binders: Mapping[tuple[str, int], Type] = {}
    supertypes: Mapping[str, str] = {}
    lemmas: LemmaMarks | None = None


#: A malformed observation is yielded as its error, so that reading goes on.
type Record = Example | Declaration | ObservationError
