"""CSV and TSV files, as a spreadsheet saves them."""

import csv
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from blicket.corpus.fields import read_example
from blicket.corpus.places import locating, skipped
from blicket.corpus.records import Declaration, Record
from blicket.errors import InputError, Place
from blicket.files import MAX_LINE, lines_of
from blicket.lexicon.notations import Notation
from blicket.lexicon.words import tokenise

SEPARATORS = "\t,;|"
MAX_HEADER = 20_000

_PART = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^;\n])++')
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")

#: The cells of a row that hold something, for each part of an observation.
Cells = dict[str, list[str]]


class Header(NamedTuple):
    separator: str
    #: Each column's name, in lower case and without a number after it.
    names: list[str]
    #: The columns that hold each part of an observation.
    columns: dict[str, list[int]]


class Row(NamedTuple):
    source: str
    place: Place
    cells: Cells
    fault: str = ""


def header_of(line: str, notation: Notation) -> Header | None:
    """The header that a line is, if it names a column of utterances and another that tells their meanings."""
    aliases = {part: _names(names) for part, names in notation["columns"].items()}
    for separator in SEPARATORS:
        names = _names(next(csv.reader([line[:MAX_HEADER]], delimiter=separator, skipinitialspace=True), []))
        columns = {part: [index for index, name in enumerate(names) if name in aliases[part]] for part in aliases}
        if columns["utterance"] and (columns["meaning"] or columns["scene"] or columns["gold"]):
            return Header(separator, names, columns)
    return None


def read_table(pieces: Iterable[str], name: str, notation: Notation) -> Iterator[Record]:
    lines = enumerate(lines_of(pieces), 1)
    header = _header(lines, name, notation)
    if notation["subject"]:
        yield Declaration(Place(name, 1), subject=notation["subject"])
    for rows in _groups(_rows(lines, name, header)):
        try:
            with locating("".join(row.source for row in rows), rows[0].place):
                example = read_example(_fields(rows), rows[0].place)
        except InputError as error:
            yield skipped(error)
        else:
            yield example


def _names(cells: Iterable[str]) -> list[str]:
    return [" ".join(cell.lower().replace("_", " ").rstrip("0123456789 ").split()) for cell in cells]


def _header(lines: Iterator[tuple[int, str]], name: str, notation: Notation) -> Header:
    """What stands above the header is a title."""
    for number, line in lines:
        if header := header_of(line, notation):
            for part, columns in header.columns.items():
                names = [header.names[index] for index in columns]
                if len(set(names) if part in ("meaning", "prior", "scene") else names) > 1:
                    cause = f"the columns {', '.join(names)} could each hold the {part}; rename all but one"
                    raise InputError(cause, Place(name, number))
            return header
    wanted = ["/".join(notation["columns"][part]) for part in ("utterance", "meaning")]
    raise InputError(f"no row names the columns: one must be {wanted[0]}, and another {wanted[1]}", Place(name, 1))


def _rows(lines: Iterator[tuple[int, str]], name: str, header: Header) -> Iterator[Row]:
    """A stray quotation mark spoils its own line, and not those that it would swallow."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        size = 0
        while size <= MAX_LINE and (line := again.popleft() if again else next(lines, None)):
            taken.append(line)
            size += len(line[1])
            yield line[1]

    while True:
        taken.clear()
        try:
            cells, fault = next(csv.reader(feed(), delimiter=header.separator, skipinitialspace=True, strict=True)), ""
        except StopIteration:
            return
        except csv.Error as error:
            cells, fault = [], f"the row cannot be cut into cells ({error}); check its quotation marks"
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
        cells = [cell.strip() for cell in cells]
        if any(cells[len(header.names) :]):
            fault = f"the row has more cells than the header; a cell with {header.separator!r} in it needs quotes"
        if fault or (any(cells) and _names(cells) != header.names):
            held = {part: [cells[at] for at in ats if any(cells[at : at + 1])] for part, ats in header.columns.items()}
            yield Row("".join(line for _, line in taken), Place(name, taken[0][0]), held, fault)


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """The rows of each observation. Those that take it past the limit of length are not kept."""
    group: list[Row] = []
    size, offered = 0, set[str]()
    for row in rows:
        if group and not _continues(group[0].cells, row.cells, offered):
            yield group
            group, size, offered = [], 0, set()
        if size <= MAX_LINE:
            group.append(row)
            offered.update(row.cells["meaning"])
            size += len(row.source)
    if group:
        yield group


def _continues(first: Cells, cells: Cells, offered: set[str]) -> bool:
    """A row adds a candidate if it has the same id, or if it gives the same utterance another meaning and a prior."""
    same = tokenise("".join(cells["utterance"])) == tokenise("".join(first["utterance"]))
    if first["id"] or cells["id"]:
        return cells["id"] == first["id"] and (same or not cells["utterance"])
    if not same or not (first["prior"] or cells["prior"]):
        return False
    return len(_parts(first["meaning"])) == len(_parts(cells["meaning"])) == 1 and offered.isdisjoint(cells["meaning"])


def _fields(rows: list[Row]) -> dict[str, Any]:
    """Some rows as a line of a native corpus."""
    for row in rows:
        if row.fault:
            raise InputError(row.fault, row.place._replace(column=1))
    cells = {part: [cell for row in rows for cell in row.cells[part]] for part in rows[0].cells}
    meanings, priors = _parts(cells["meaning"]), _parts(cells["prior"])
    if not cells["utterance"] or not (meanings or cells["scene"] or cells["gold"]):
        raise InputError(f"the row has no {'meaning' if cells['utterance'] else 'utterance'}")
    if priors and len(priors) != len(meanings):
        raise InputError(f"{len(meanings)} candidates have {len(priors)} priors; give each one, or none")
    if len(set(cells["gold"])) > 1:
        raise InputError("the rows of this observation give it different gold meanings")
    weighed = [{"meaning": meaning, "prior": _number(prior)} for meaning, prior in zip(meanings, priors, strict=False)]
    return {
        "utterance": cells["utterance"][0],
        "meanings": weighed or meanings,
        "scene": _parts(cells["scene"]) or None,
        "gold": next(iter(cells["gold"]), None),
    }


def _parts(cells: Iterable[str]) -> list[str]:
    """A cell may list several things, with semicolons or line breaks between them."""
    return [part.strip() for cell in cells for part in _PART.findall(cell) if part.strip()]


def _number(text: str) -> float | str:
    """The number in a cell, or else its text."""
    text = unicodedata.normalize("NFKC", text)
    if _THOUSANDS.fullmatch(text):
        raise InputError(f"the comma in the prior {text} may mark decimals or thousands; write it without one")
    try:
        return float(text.replace(",", ".").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return text
