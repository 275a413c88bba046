"""What is particular to the notation of a family of corpora. It is data, in `corpora/notations/`."""

import tomllib
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from blicket.files import BUNDLED, read_text
from blicket.logic.notation import read_type
from blicket.logic.types import Type

FOLDER = BUNDLED / "corpora" / "notations"


@cache
def notation(name: str) -> dict[str, Any]:
    return tomllib.loads(read_text(FOLDER / f"{name}.toml"))


def result_type(rows: list[dict[str, Any]], name: str, arguments: int, binds: bool = False) -> Type:
    """The result of a constant, by the first of a notation's rows that fits it."""
    fitting = (row for row in rows if row.get("arguments", arguments) == arguments and row.get("binds", binds) == binds)
    return next(
        read_type(row["result"]) for row in fitting if any(fnmatchcase(name, each) for each in row["constants"])
    )
