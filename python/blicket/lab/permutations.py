"""The orders in which a grammar derives a sequence of categories. `asp/machinery/permutations.lp` finds them."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from blicket.errors import InputError, SolverLimitError
from blicket.files import BUNDLED, PathLike, read_text
from blicket.grammar.encoding import encode_category
from blicket.grammar.grammar import Grammar
from blicket.lab.grammars import DEFAULT, grammars
from blicket.logic.categories import BACKWARD, FORWARD, Category, spine
from blicket.logic.notation import read_category
from blicket.solver.client import Solver
from blicket.solver.data import Fact
from blicket.solver.rules import RuleFile, Rules
from blicket.views.text import printable, table

QUESTION = BUNDLED / "asp" / "machinery" / "permutations.lp"
MAX_ELEMENTS = 8
#: The most undirected slashes in one category.
MAX_FREE_SLASHES = 4
#: Text lists so many orders for each grammar. JSON has them all.
LISTED = 12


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
    facts: list[Fact] = [
        ("element", digit, encode_category(each)) for digit, ways in enumerate(elements, 1) for each in ways
    ]
    facts += [("sought", encode_category(each)) for each in (_directed(goal) if goal else spine(elements[0][0])[-1:])]
    return Permutations(tuple(categories), {name: _derivable(each, facts) for name, each in grammars(rules)})


def _check_length(length: int) -> None:
    if not 1 <= length <= MAX_ELEMENTS:
        raise InputError(f"the sequence must have from 1 to {MAX_ELEMENTS} categories, not {length}")


def _directed(text: str) -> list[Category]:
    first, *rest = text.split("|")
    if len(rest) > MAX_FREE_SLASHES:
        raise InputError(f"{text} has more than {MAX_FREE_SLASHES} undirected slashes")
    ways = itertools.product(*[(FORWARD + part, BACKWARD + part) for part in rest])
    return [read_category(first + "".join(way)) for way in ways]


def _derivable(rules: Rules, facts: list[Fact]) -> list[str]:
    Grammar(rules).probe()
    with Solver(rules.extended(RuleFile(str(QUESTION), read_text(QUESTION)))) as solver:
        try:
            return sorted(order for (order,) in solver.ask(facts, {"derivable": 1})["derivable"])
        except SolverLimitError as error:
            raise InputError(f"for this sequence, {error.cause.partition(';')[0]}; try a shorter one") from None
