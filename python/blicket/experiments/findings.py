"""What an experiment is given, and what it returns."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from math import nan
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from blicket.files import BUNDLED, PathLike, read_text, reporting
from blicket.grammar.grammar import Grammar
from blicket.learners.settings import Settings
from blicket.lexicon.written import Written
from blicket.model import Model
from blicket.runs.plots import Datum, plot
from blicket.saving import FIGURE, FINDINGS, write_file
from blicket.solver.rules import RuleFile
from blicket.views.sheets import sheet
from blicket.views.text import printable

MATERIALS = BUNDLED / "corpora" / "experiments"
#: With fewer words, pairs or utterances than this to judge by, a claim is untestable.
FEWEST = 5


@cache
def stimuli(name: str) -> Any:
    """The sentences, scenes and printed values that an experiment takes from its paper."""
    return tomllib.loads(read_text(MATERIALS / "stimuli.toml"))[name]


@dataclass(frozen=True)
class Setup:
    seed: int = 0
    #: Fewer seeds and conditions, and at most 1,000 observations of a corpus.
    quick: bool = False
    #: For the experiments on real speech.
    corpus: PathLike | None = None
    grammar: Grammar = field(default_factory=Grammar)

    def seeds(self, count: int) -> range:
        return range(self.seed, self.seed + (2 if self.quick else count))

    def model(self, grammar: Grammar | None = None, given: Written | None = None, **settings: Any) -> Model:
        return Model(Settings(**{"seed": self.seed, **settings}), grammar or self.grammar, given)

    def variant(self, path: PathLike) -> Grammar:
        """The grammar in use, with the statements of a rule file besides."""
        return Grammar(self.grammar.rules.extended(RuleFile(str(path), read_text(path))))


class Claim(NamedTuple):
    claim: str
    measured: str
    #: None if the data cannot decide it.
    holds: bool | None

    def provided(self, condition: object, otherwise: str) -> Claim:
        """This claim, made untestable unless the condition is met."""
        return self if condition else Claim(self.claim, otherwise, None)


@dataclass(frozen=True)
class Finding:
    claims: Sequence[Claim]
    #: A condition in which the effect should vanish. It holds if the effect does.
    control: Claim
    data: Sequence[Datum]
    #: The names of the figure's axes.
    x: str = "observations"
    y: str = "probability"
    name: str = ""

    @property
    def holds(self) -> bool:
        return all(each.holds for each in (*self.claims, self.control))

    @property
    def verdict(self) -> str:
        refuted = any(each.holds is False for each in (*self.claims, self.control))
        return "holds" if self.holds else "does not hold" if refuted else "untestable"

    def json(self) -> dict[str, Any]:
        parts = {"claims": [each._asdict() for each in self.claims], "control": self.control._asdict()}
        return {"name": self.name, "holds": self.holds, "verdict": self.verdict, **parts}

    def __str__(self) -> str:
        lines, answers = [f"{self.name}: {self.verdict}"], {True: "yes", False: "NO", None: "UNTESTABLE"}
        for kind, each in [*(("claim", claim) for claim in self.claims), ("control", self.control)]:
            lines += ["", f"{kind:9}{each.claim}", f"measured {each.measured}: {answers[each.holds]}"]
        return "\n".join(map(printable, lines))

    def save(self, folder: PathLike, force: bool = False) -> None:
        """Write NAME.csv and NAME.png."""
        picture = BytesIO()
        plot(self.data, {"title": self.name, "x": self.x, "y": self.y}, picture, "png")
        with reporting(folder):
            Path(folder).mkdir(parents=True, exist_ok=True)
        write_file(Path(folder) / f"{self.name}.csv", sheet(Datum._fields, self.data), FINDINGS, force)
        write_file(Path(folder) / f"{self.name}.png", picture.getvalue(), FIGURE, force)


def values(data: Iterable[Datum], **labels: Any) -> list[float]:
    return [each.value for each in data if all(getattr(each, key) == label for key, label in labels.items())]


def mean(data: Iterable[Datum], **labels: Any) -> float:
    """The mean of the values that have these labels. With none it is NaN, which meets no threshold."""
    return fmean(values(data, **labels) or [nan])
