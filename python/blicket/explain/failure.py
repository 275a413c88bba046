"""Why not? What a sentence without a parse lacks."""

from dataclasses import asdict, dataclass
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from blicket.corpus.records import Scene
from blicket.explain.derivations import chart_for
from blicket.explain.repairs import Completion, Obstacle, completions, obstacles
from blicket.explain.truth import Judged, judge
from blicket.inference.chart import Chart
from blicket.model import Model
from blicket.views.results import Parsed
from blicket.views.text import printable

#: The most categories that are shown for a constituent.
SHOWN = 3


@dataclass(frozen=True)
class Piece:
    start: int
    end: int
    words: str
    categories: tuple[str, ...]

    def __str__(self) -> str:
        return f"[{self.words}] {' or '.join(self.categories) or 'has no category'}"


@dataclass(frozen=True)
class Failure:
    status: str
    #: Each unknown word, with the known words that are spelled most like it.
    unknown: dict[str, list[str]]
    #: The fewest constituents that cover the sentence.
    pieces: tuple[Piece, ...]
    obstacles: tuple[Obstacle, ...]
    completions: tuple[Completion, ...]

    @property
    def clashes(self) -> list[tuple[Piece, Piece]]:
        return [(left, right) for left, right in pairwise(self.pieces) if left.categories and right.categories]

    def json(self) -> dict[str, Any]:
        return {**asdict(self), "clashes": [[asdict(left), asdict(right)] for left, right in self.clashes]}

    def __str__(self) -> str:
        unknown = [word + (f" (like {', '.join(near)})" if near else "") for word, near in self.unknown.items()]
        whole = len(self.pieces) == 1 and self.pieces[0].categories
        sections = {
            "Unknown words": unknown,
            "Not the category of a whole utterance" if whole else "Largest constituents": self.pieces,
            "No rule joins": [f"{left}  +  {right}" for left, right in self.clashes],
            "It would parse, but": self.obstacles,
            "One new entry would complete it": self.completions,
        }
        lines = ["no parse within the beam" if self.status == "limit" else "no parse"]
        for title, items in sections.items():
            lines += [f"{title}:", *(f"  {printable(str(item))}" for item in items)] if items else []
        return "\n".join(lines)


def why_not(model: Model, sentence: str, scene: Scene | None = None) -> Failure | Judged | Parsed:
    """A sentence that does parse gives its readings, judged against the scene if there is one."""
    parsed = model.parse(sentence, guess=False)
    if parsed.readings:
        return parsed if scene is None else judge(model, parsed, scene)
    chart = chart_for(model, parsed)
    vocabulary = sorted({word for row in model.lexicon.listing() for word in row.entry.words})
    unknown = {word: get_close_matches(word, vocabulary, cutoff=0.7) for word in parsed.parse.unknown}
    found = () if unknown else obstacles(chart)
    return Failure(parsed.status, unknown, _cover(chart), found, completions(chart, parsed.parse.unknown))


def _cover(chart: Chart) -> tuple[Piece, ...]:
    covers: list[tuple[Piece, ...]] = [()]
    for end in range(1, len(chart.words) + 1):
        starts = [start for start in range(end) if chart.cells[start, end] or start == end - 1]
        start = min(reversed(starts), key=lambda start: len(covers[start]))
        covers.append((*covers[start], _piece(chart, start, end)))
    return covers[-1]


def _piece(chart: Chart, start: int, end: int) -> Piece:
    """A category that is only another one raised says nothing new, and is left out."""
    own = [
        each
        for each in chart.cells[start, end].values()
        if each.leaves or any(len(children) == 2 for _, children in each.steps)
    ]
    best = sorted(own, key=lambda each: -each.best)[:SHOWN]
    categories = tuple(str(chart.table.signs[each.category].category) for each in best)
    return Piece(start, end, " ".join(chart.words[start:end]), categories)
