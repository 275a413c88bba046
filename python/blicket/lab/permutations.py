"""The orders in which a grammar derives a sequence of categories."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from blicket.errors import InputError
from blicket.files import PathLike
from blicket.grammar.grammar import Grammar
from blicket.grammar.table import Table
from blicket.inference.chart import root_score
from blicket.lab.grammars import DEFAULT, grammars
from blicket.logic.categories import BACKWARD, FORWARD, Category, spine
from blicket.logic.notation import read_category
from blicket.views.text import printable, table

MAX_ELEMENTS = 8
#: The most undirected slashes in one category.
MAX_FREE_SLASHES = 4
#: Text lists so many orders for each grammar. JSON has them all.
LISTED = 12

Cell = dict[int, set[str]]


@dataclass(frozen=True)
class Permutations:
    categories: tuple[str, ...]
    #: For each grammar, the orders that it derives. "231" is the second element, the third, and the first.
    derived: dict[str, list[str]]

    def excluded(self, grammar: str) -> list[str]:
        orders = map("".join, itertools.permutations(map(str, range(1, len(self.categories) + 1))))
        return sorted(set(orders) - set(self.derived[grammar]))

    def json(self) -> dict[str, Any]:
        return {
            "categories": list(self.categories),
            "grammars": [
                {"grammar": name, "count": len(orders), "derived": orders, "excluded": self.excluded(name)}
                for name, orders in self.derived.items()
            ],
        }

    def __str__(self) -> str:
        rows = []
        for name, derived in self.derived.items():
            excluded = self.excluded(name)
            word, orders = ("all but", excluded) if len(excluded) < len(derived) else ("only", derived)
            listed = " ".join(orders[:LISTED]) + (f" and {len(orders) - LISTED} more" if orders[LISTED:] else "")
            which = f"{word} {listed}" if orders else "every one" if derived else "none"
            rows.append((name, f"{len(derived)} of {len(derived) + len(excluded)}", which))
        legend = "  ".join(f"{digit}: {category}" for digit, category in enumerate(self.categories, 1))
        return f"{printable(legend)}\n{table(('grammar', 'orders', 'which'), rows, widest=80)}"


def chain(length: int) -> list[str]:
    """A|B, B|C and so on, down to a primitive."""
    _check_length(length)
    letters = ascii_uppercase[:length]
    return [*map("|".join, itertools.pairwise(letters)), letters[-1]]


def permutations(
    categories: Sequence[str], rules: Sequence[PathLike] = DEFAULT, goal: str | None = None
) -> Permutations:
    """The slash | may point either way. The goal is the final result of the first category, unless it is given."""
    _check_length(len(categories))
    elements = [_directed(text) for text in categories]
    goals = dict.fromkeys(_directed(goal) if goal else spine(elements[0][0])[-1:], 0.0)
    found = {name: _derivable(Grammar(each), elements, goals) for name, each in grammars(rules)}
    return Permutations(tuple(categories), found)


def _check_length(length: int) -> None:
    if not 1 <= length <= MAX_ELEMENTS:
        raise InputError(f"the sequence must have from 1 to {MAX_ELEMENTS} categories, not {length}")


def _directed(text: str) -> list[Category]:
    first, *rest = text.split("|")
    if len(rest) > MAX_FREE_SLASHES:
        raise InputError(f"{text} has more than {MAX_FREE_SLASHES} undirected slashes")
    ways = itertools.product(*[(FORWARD + part, BACKWARD + part) for part in rest])
    return [read_category(first + "".join(way)) for way in ways]


def _derivable(grammar: Grammar, elements: list[list[Category]], goals: dict[Category, float]) -> list[str]:
    """A chart with a cell for each set of elements. It holds, for each sign, the orders that give it."""
    grammar.probe()
    steps, digits = grammar.table, "".join(map(str, range(1, len(elements) + 1)))
    cells: dict[str, Cell] = {
        digit: {steps.lexical(each): {digit} for each in ways} for digit, ways in zip(digits, elements, strict=True)
    }
    frames = {frame for cell in cells.values() for sign in cell for frame in steps.frames[sign]}
    steps.study(frames)
    for size in range(1, len(digits) + 1):
        row = ["".join(each) for each in itertools.combinations(digits, size)]
        cells |= {each: _joined(each, cells, steps) for each in row if size > 1}
        layer = [(cells[each], dict(cells[each])) for each in row]
        while any(new for _, new in layer):
            steps.study(sign for _, new in layer for sign in new)
            layer = [(cell, _lifted(cell, new, frames, steps)) for cell, new in layer]
    whole = cells[digits].items()
    reached = (orders for sign, orders in whole if root_score(steps.signs[sign].category, goals, grammar) is not None)
    return sorted(set().union(*reached))


def _joined(digits: str, cells: dict[str, Cell], steps: Table) -> Cell:
    cell: Cell = defaultdict(set)
    for first in ("".join(each) for size in range(1, len(digits)) for each in itertools.combinations(digits, size)):
        rights = cells["".join(digit for digit in digits if digit not in first)]
        for left, befores in cells[first].items():
            for right in steps.steps[left].keys() & rights.keys():
                for _, result in steps.steps[left][right]:
                    cell[result].update(map("".join, itertools.product(befores, rights[right])))
    return cell


def _lifted(cell: Cell, new: Cell, frames: set[int], steps: Table) -> Cell:
    found: Cell = defaultdict(set)
    for sign, orders in new.items():
        for _, result in steps.lifted(sign, frames):
            found[result] |= orders
    cell.update(found)
    return found
