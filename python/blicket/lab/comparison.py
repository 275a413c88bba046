"""One corpus, learned under several grammars and seeds."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from operator import attrgetter
from typing import Any

from blicket.errors import BlicketError
from blicket.files import PathLike
from blicket.lab.grammars import DEFAULT
from blicket.lab.intervals import CONFIDENCE, Estimate, estimate
from blicket.lab.runs import Design, Point, plan, to_criterion
from blicket.lab.scheduling import outcomes
from blicket.views.text import table

#: Each measure of a point, with its title and the decimals that it is shown to.
MEASURES = {
    "accuracy": ("accuracy", 3),
    "log_probability": ("log-probability", 2),
    "log_likelihood": ("log-likelihood", 1),
    "lexicon_size": ("entries", 0),
    "seconds": ("CPU seconds", 2),
    "skipped": ("skipped", 0),
}

#: It is told how many runs have ended, and how many there are.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Comparison:
    corpus: str
    design: Design
    #: For each grammar, the learning curve of each seed.
    curves: dict[str, list[list[Point]]]

    def curve(self, grammar: str, measure: str) -> list[tuple[float, Estimate]]:
        """The mean number of observations at each test, and the measure there."""
        tests = zip(*[_padded(each, self.curves[grammar]) for each in self.curves[grammar]], strict=True)
        return [
            (estimate([each.observations for each in test]).mean, estimate([getattr(each, measure) for each in test]))
            for test in tests
        ]

    @property
    def measures(self) -> dict[str, tuple[str, int]]:
        """Those that its learner has."""
        points = [point for curves in self.curves.values() for curve in curves for point in curve]
        return {name: each for name, each in MEASURES.items() if None not in map(attrgetter(name), points)}

    def final(self, grammar: str, measure: str) -> Estimate:
        return self.curve(grammar, measure)[-1][1]

    def reached(self, grammar: str) -> list[int]:
        """The observations to criterion, for each seed that reached it."""
        return [count for each in self.curves[grammar] if (count := to_criterion(each, self.design.criterion))]

    def saved(self, grammar: str) -> Estimate | None:
        """How many fewer observations it needs than the first grammar, seed by seed, where both reach the criterion."""
        first, own = (
            [to_criterion(curve, self.design.criterion) for curve in self.curves[name]]
            for name in (next(iter(self.curves)), grammar)
        )
        differences = [theirs - ours for theirs, ours in zip(first, own, strict=True) if theirs and ours]
        return estimate(differences) if differences and grammar != next(iter(self.curves)) else None

    def json(self) -> dict[str, Any]:
        return {
            "corpus": self.corpus,
            "design": asdict(self.design),
            "confidence": CONFIDENCE,
            "grammars": [
                {
                    "grammar": name,
                    **{measure: self.final(name, measure)._asdict() for measure in self.measures},
                    "reached": len(self.reached(name)),
                    "to_criterion": estimate(self.reached(name))._asdict() if self.reached(name) else None,
                    "saved": saved._asdict() if (saved := self.saved(name)) else None,
                    "curves": [[point._asdict() for point in curve] for curve in curves],
                }
                for name, curves in self.curves.items()
            ],
        }

    def __str__(self) -> str:
        rows = []
        for name, curves in self.curves.items():
            reached, saved = self.reached(name), self.saved(name)
            finals = [self.final(name, measure).show(digits) for measure, (_, digits) in self.measures.items()]
            speed = estimate(reached).show(1) if reached else "never"
            rows.append((name, f"{len(reached)} of {len(curves)}", speed, saved.show(1) if saved else "-", *finals))
        criterion = f"reach {self.design.criterion * 100:g}%"
        header = ("grammar", criterion, "observations", "saved", *(title for title, _ in self.measures.values()))
        return f"{table(header, rows)}\nmeans over seeds, ± their {CONFIDENCE:.0%} confidence intervals"


def _padded(curve: list[Point], others: list[list[Point]]) -> list[Point]:
    """On a tiny corpus, a seed may have fewer distinct tests than another. Its first then stands for the rest."""
    return curve[:1] * (max(map(len, others)) - len(curve)) + curve


def compare(
    corpus: PathLike,
    rules: Sequence[PathLike] = DEFAULT,
    *,
    seeds: int = 5,
    settings: Mapping[str, Any] | None = None,
    design: Design | None = None,
    test: PathLike | None = None,
    lexicon: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """A seed gives every grammar the same observations in the same order, and the same test items."""
    grid = {name: [value] for name, value in (settings or {}).items()}
    runs = plan([corpus], rules, grid, seeds, design or Design(), test, lexicon)
    found: dict[int, list[Point]] = {}
    with closing(outcomes(runs, jobs, scheduler)) as ended:
        for index, outcome in ended:
            if isinstance(outcome, BlicketError):
                raise outcome
            found[index] = outcome
            if progress:
                progress(len(found), len(runs))
    curves: dict[str, list[list[Point]]] = {}
    for index, run in enumerate(runs):
        curves.setdefault(run.grammar.name, []).append(found[index])
    return Comparison(runs[0].material.name, runs[0].design, curves)
