"""What is particular to the notation of a family of corpora. It is data, in `corpora/notations/`."""

import tomllib
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from blicket.errors import InputError, Place
from blicket.files import BUNDLED, PathLike, read_text
from blicket.logic.notation import read_category, read_type
from blicket.logic.types import Type

FOLDER = BUNDLED / "corpora" / "notations"

Notation = Mapping[str, Any]

_ROW = {"constants": [""], "arguments": 0, "binds": True, "result": ""}


def notation_file(family: str) -> Path:
    families = sorted(path.stem for path in FOLDER.glob("*.toml"))
    if family not in families:
        raise InputError(f"there is no notation {family}; the notations are {', '.join(families)}")
    return FOLDER / f"{family}.toml"


def read_notation(family: str, edits: PathLike | None = None, strict: bool = True) -> Notation:
    """A family's notation, with the keys that the file `edits` changes. If `strict`, it may have no others."""
    data = tomllib.loads(read_text(notation_file(family)))
    if edits is None:
        return data
    try:
        for key, value in tomllib.loads(read_text(edits)).items():
            if key in data:
                _check(key, value, [_ROW] if key == "types" else data[key])
                data[key] = data[key] | value if key in ("columns", "lemmas") else value
            elif strict:
                raise InputError(f"the corpus is in the {family} notation, which has {', '.join(data)}, but no {key}")
        _check_values(data)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not TOML: {error}", Place(str(edits))) from None
    except InputError as error:
        raise InputError(error.cause, error.place or Place(str(edits))) from None
    return data


def result_type(rows: list[dict[str, Any]], name: str, arguments: int, binds: bool = False) -> Type:
    """The result of a constant, by the first of a notation's rows that fits it."""
    fitting = (row for row in rows if row.get("arguments", arguments) == arguments and row.get("binds", binds) == binds)
    return next(
        read_type(row["result"]) for row in fitting if any(fnmatchcase(name, each) for each in row["constants"])
    )


def _check(key: str, value: Any, example: Any) -> None:
    """An edited value must be made as the bundled one is."""
    if type(value) is not type(example):
        kinds = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}
        raise InputError(f"{key} must be {kinds[type(example)]}, not {value!r}")
    for each in value if isinstance(value, list) else ():
        _check(f"each of {key}", each, example[0])
    for name, each in value.items() if isinstance(value, dict) else ():
        if name not in example and key != "connectives":
            raise InputError(f"{key} may have {', '.join(example)}, but no {name}")
        _check(name, each, example.get(name, ""))


def _check_values(data: Notation) -> None:
    if data["subject"] not in ("", "first", "last"):
        raise InputError(f'subject must be "first" or "last", not {data["subject"]!r}')
    for start in data.get("starts", ()):
        read_category(start)
    for row in data.get("types", ()):
        if not {"constants", "result"} <= row.keys():
            raise InputError("each of types needs constants and a result")
        read_type(row["result"])
    if "types" in data and not any(len(row) == 2 and "*" in row["constants"] for row in data["types"]):
        raise InputError('types needs a row for every other constant, as in { constants = ["*"], result = "t" }')
