"""The curves of a comparison, as one figure."""

from io import BytesIO
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from blicket.errors import InputError, Place
from blicket.files import PathLike
from blicket.lab.comparison import Comparison
from blicket.lab.intervals import CONFIDENCE, estimate
from blicket.saving import FIGURE, check_destination, write_atomically
from blicket.views.text import printable

FORMATS = (".png", ".svg", ".pdf")

#: Each curve's measure, with its title and the range that it can take.
_PANELS = {
    "accuracy": ("Held-out accuracy", 0, 1),
    "log_probability": ("Predictive log-probability", None, 0),
    "log_likelihood": ("Running log-likelihood of the corpus", None, 0),
    "lexicon_size": ("Entries in the lexicon", 0, None),
    "seconds": ("CPU seconds of learning", 0, None),
}
# Users' names are text, never formulas.
STYLE: Any = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}


def check_figure(path: PathLike, force: bool = False) -> None:
    if Path(path).suffix.lower() not in FORMATS or not Path(path).resolve().parent.is_dir():
        raise InputError(f"a figure must be a {', '.join(FORMATS)} file in a folder that exists", Place(str(path)))
    check_destination(path, FIGURE, force)


def draw(comparison: Comparison, path: PathLike, force: bool = False) -> None:
    check_figure(path, force)
    with rc_context(STYLE):
        figure = Figure(figsize=(12, 7), layout="constrained")
        measures = [each for each in _PANELS if each in comparison.measures]
        *panels, speed = (figure.add_subplot(2, 3, place + 1) for place in range(len(measures) + 1))
        for axes, measure in zip(panels, measures, strict=True):
            _draw_curves(axes, comparison, measure)
        panels[0].axhline(comparison.design.criterion, color="grey", linewidth=0.8, linestyle=":")
        _draw_speeds(speed, comparison)
        labels = [printable(f"{number}  {name}") for number, name in enumerate(comparison.curves, 1)]
        figure.legend(panels[1].lines, labels, loc="outside lower center", ncols=3, frameon=False, fontsize="small")
        seeds = len(next(iter(comparison.curves.values())))
        title = f"{comparison.corpus}: means over {seeds} seeds, with {CONFIDENCE:.0%} confidence intervals"
        figure.suptitle(printable(title))
        figure.savefig(picture := BytesIO(), format=Path(path).suffix[1:].lower(), dpi=120)
    write_atomically(path, picture.getvalue())


def _draw_curves(axes: Axes, comparison: Comparison, measure: str) -> None:
    title, least, most = _PANELS[measure]
    for index, (grammar, dashes) in enumerate(zip(comparison.curves, cycle(("-", "--", "-.")))):
        heard, means, margins = np.array([(x, y.mean, y.margin or 0) for x, y in comparison.curve(grammar, measure)]).T
        low, high = np.clip([means - margins, means + margins], least, most)
        axes.plot(heard, means, color=_colour(index), linestyle=dashes, marker=".")
        axes.fill_between(heard, low, high, color=_colour(index), alpha=0.15, linewidth=0)
    axes.set(title=title, xlabel="observations")


def _draw_speeds(axes: Axes, comparison: Comparison) -> None:
    for index, (grammar, curves) in enumerate(comparison.curves.items()):
        reached = comparison.reached(grammar)
        mean, margin = estimate(reached or [0])
        axes.bar(index + 1, mean, yerr=margin, color=_colour(index), capsize=4)
        if len(reached) < len(curves):
            note = f"{len(reached)} of {len(curves)} seeds" if reached else "never"
            axes.annotate(note, (index + 1, 0), (0, 4), textcoords="offset points", ha="center", va="bottom")
    axes.set(title=f"Observations to {comparison.design.criterion * 100:g}% accuracy", xlabel="grammar", ylim=(0, None))
    axes.set_xticks(range(1, len(comparison.curves) + 1))


def _colour(index: int) -> tuple[float, float, float, float]:
    return colormaps["tab10"](index % 10)
