"""Figures from tidy rows: a line or a bar for each series, with its confidence interval over seeds."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import IO, NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from blicket.lab.figures import STYLE
from blicket.lab.intervals import estimate
from blicket.views.text import printable

#: For each series and each x, the value in each seed.
Panel = dict[str, dict[float | str, list[float]]]


class Datum(NamedTuple):
    """A panel whose x is text is drawn as bars."""

    panel: str
    series: str
    x: float | str
    seed: int
    value: float


def plot(data: Iterable[Datum], labels: Mapping[str, str], file: IO[bytes], kind: str) -> None:
    """`labels` has the "title", and the names of the axes "x" and "y"."""
    panels: dict[str, Panel] = {}
    for panel, series, x, _, value in data:
        panels.setdefault(panel, {}).setdefault(series, {}).setdefault(x, []).append(value)
    columns = min(len(panels), 2 if len(panels) == 4 else 3) or 1
    rows = ceil(len(panels) / columns) or 1
    with rc_context(STYLE):
        figure = Figure(figsize=(max(4.6 * columns, 7), 3.6 * rows + 0.3), layout="constrained")
        for index, (title, found) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, index)
            bars = any(isinstance(x, str) for series in found.values() for x in series)
            (_bars if bars else _lines)(axes, found)
            axes.set(title=printable(title), xlabel="" if bars else labels["x"], ylabel=labels["y"])
            if all(0 <= value <= 1 for series in found.values() for values in series.values() for value in values):
                axes.set_ylim(-0.03, 1.03)
            if any(found):
                axes.legend(edgecolor="none", framealpha=0.85, fontsize="small")
        figure.suptitle(printable(labels["title"]))
        figure.savefig(file, format=kind, dpi=110, metadata={"Date": None} if kind == "svg" else None)


def _summary(series: Mapping[float | str, list[float]]) -> np.ndarray:
    return np.array([(mean, margin or 0.0) for mean, margin in map(estimate, series.values())]).T


def _lines(axes: Axes, panel: Panel) -> None:
    for name, series in panel.items():
        means, margins = _summary(series)
        (line,) = axes.plot(list(series), means, marker=".", label=_label(name))
        axes.fill_between(
            list(series), means - margins, means + margins, color=line.get_color(), alpha=0.15, linewidth=0
        )


def _bars(axes: Axes, panel: Panel) -> None:
    names = list(dict.fromkeys(x for series in panel.values() for x in series))
    width = 0.8 / len(panel)
    for index, (name, series) in enumerate(panel.items()):
        means, margins = _summary(series)
        places = [names.index(x) - 0.4 + width * (index + 0.5) for x in series]
        axes.bar(places, means, width, yerr=margins if margins.any() else None, capsize=2, label=_label(name))
    slanted = sum(len(str(name)) for name in names) > 40
    axes.set_xticks(range(len(names)), [_label(str(name)) for name in names], fontsize="small")
    for label in axes.get_xticklabels() if slanted else ():
        label.set(rotation=35, ha="right", rotation_mode="anchor")


def _label(name: str) -> str:
    return printable(name if len(name) <= 50 else f"{name[:49]}…")
