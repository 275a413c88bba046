"""Which readings are true of a scene, and the part that fails in the others."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from blicket.corpus.fields import read_scene
from blicket.corpus.records import Scene
from blicket.logic.notation import show_meaning
from blicket.logic.terms import Apply, Term, conjuncts
from blicket.model import Model
from blicket.views.results import Parsed
from blicket.views.text import printable, table

_VERDICTS = {True: "true", False: "false", None: "neither"}


class Verdict(NamedTuple):
    meaning: Term
    probability: float
    #: None if a description fails to refer.
    truth: bool | None
    failing: tuple[Term, ...]


@dataclass(frozen=True)
class Judged:
    parsed: Parsed
    verdicts: tuple[Verdict, ...]

    def json(self) -> dict[str, Any]:
        found = self.parsed.json()
        for reading, verdict in zip(found["readings"], self.verdicts, strict=True):
            reading.update(true=verdict.truth, failing=list(map(show_meaning, verdict.failing)))
        return found

    def __str__(self) -> str:
        rows = [
            (f"{each.probability:.3f}", _VERDICTS[each.truth], show_meaning(each.meaning)) for each in self.verdicts
        ]
        failures = [
            f"reading {number}: {show_meaning(part)} {_fault(each, part)}"
            for number, each in enumerate(self.verdicts, 1)
            for part in each.failing
        ]
        return "\n".join(
            [self.parsed.derivation(), "", table(("P", "scene", "meaning"), rows), *map(printable, failures)]
        )


def _fault(verdict: Verdict, part: Term) -> str:
    if verdict.truth is not None:
        return "is false"
    return "is neither true nor false" if part == verdict.meaning else "fails to refer"


def read_facts(text: str) -> Scene:
    """A scene from facts with `;` between them."""
    return read_scene([fact for fact in text.split(";") if fact.strip()])


def judge(model: Model, parsed: Parsed, scene: Scene) -> Judged:
    truths = model.truth([reading.meaning for reading in parsed.readings], scene)
    verdicts = [
        Verdict(each.meaning, each.probability, truth, () if truth else _failing(model, each.meaning, truth, scene))
        for each, truth in zip(parsed.readings, truths, strict=True)
    ]
    return Judged(parsed, tuple(verdicts))


def _failing(model: Model, meaning: Term, truth: bool | None, scene: Scene) -> tuple[Term, ...]:
    """The innermost descriptions that fail to refer, or else the conjuncts that are false."""
    parts: list[Term] = []
    if isinstance(meaning, Apply) and truth is None:
        parts = [part for part in meaning.arguments if isinstance(part, Apply)]
    elif isinstance(meaning, Apply) and meaning.head in model.grammar.declared.conjunctions:
        parts = list(conjuncts(meaning))
    truths = model.truth(parts, scene) if parts else []
    guilty = [part for part, each in zip(parts, truths, strict=True) if each is truth]
    return tuple(dict.fromkeys(each for part in guilty for each in _failing(model, part, truth, scene))) or (meaning,)
