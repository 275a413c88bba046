"""The grammars of an experiment, each under the name that tables give it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from blicket.errors import InputError
from blicket.files import PathLike
from blicket.grammar.grammar import Grammar
from blicket.model import Model
from blicket.solver.family import members
from blicket.solver.rules import Rules
from blicket.storage import dump, restore

DEFAULT = ("default",)


class Named(NamedTuple):
    name: str
    rules: Rules


def grammars(sources: Sequence[PathLike]) -> list[Named]:
    """The grammar of each rule file or shipped variant. A family gives all of its members."""
    return [
        Named(name if chosen is None else f"{name}{{{' '.join(chosen)}}}", rules)
        for name, source in zip(names(sources), sources, strict=True)
        for chosen, rules in members(Rules.read(source))
    ]


def names(paths: Sequence[PathLike]) -> list[str]:
    """The stem of each file, or its whole path where two have one stem."""
    whole, stems = [str(path) for path in paths], [Path(path).stem for path in paths]
    for name in whole:
        if whole.count(name) > 1:
            raise InputError(f"{name} is given twice")
    return [stem if stems.count(stem) == 1 else name for stem, name in zip(stems, whole, strict=True)]


def under(model: Model, rules: Rules) -> Model:
    """A copy of a model, with other rules."""
    return restore(json.loads(json.dumps(dump(model))), Grammar(rules))
