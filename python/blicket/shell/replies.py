"""The results that only the shell has."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from blicket.lexicon.entries import Entry
from blicket.lexicon.nltk_writing import show_entry
from blicket.model import Model
from blicket.views.text import printable, table

#: The most changes that are printed.
SHOWN = 12


@dataclass(frozen=True)
class Message:
    text: str

    def json(self) -> dict[str, Any]:
        return {"message": self.text}

    def __str__(self) -> str:
        return "\n".join(map(printable, self.text.split("\n")))


@dataclass(frozen=True)
class Changes:
    """Entries with their weights before and after, the largest change first. None is no entry."""

    rows: tuple[tuple[str, float | None, float | None], ...]

    def json(self) -> dict[str, Any]:
        return {"changes": [{"entry": entry, "before": before, "after": after} for entry, before, after in self.rows]}

    def __str__(self) -> str:
        rows = [
            (*("-" if each is None else f"{each:.2f}" for each in weights), entry)
            for entry, *weights in self.rows[:SHOWN]
        ]
        more = f"\nand {len(self.rows) - SHOWN} smaller changes" if self.rows[SHOWN:] else ""
        return table(("before", "after", "entry"), rows) + more if rows else "no entry changed"


def weights_of(model: Model) -> dict[Entry, float]:
    weights: dict[Entry, float] = defaultdict(float)
    for row in model.lexicon.listing():
        weights[row.entry] += row.weight
    return dict(weights)


def changes(before: dict[Entry, float], after: dict[Entry, float]) -> Changes:
    rows = [
        (show_entry(entry), before.get(entry), after.get(entry))
        for entry in before | after
        if before.get(entry) != after.get(entry)
    ]
    return Changes(tuple(sorted(rows, key=lambda row: (-round(abs((row[2] or 0) - (row[1] or 0)), 9), row[0]))))
