"""CSV and TSV files, as a spreadsheet saves them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from blicket.corpus.fields import read_example
from blicket.corpus.places import locating, skipped
from blicket.corpus.records import Declaration, Record
from blicket.corpus.rows import Cells, Row, read_header, read_rows
from blicket.errors import InputError, Place
from blicket.files import MAX_LINE, lines_of
from blicket.lexicon.notations import Notation
from blicket.lexicon.words import Spelling

_PART = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^;\n])++')


def read_table(pieces: Iterable[str], name: str, notation: Notation) -> Iterator[Record]:
    lines = enumerate(lines_of(pieces), 1)
    header = read_header(lines, name, notation)
    if notation["subject"]:
        yield Declaration(Place(name, 1), subject=notation["subject"])
    for rows in _groups(read_rows(lines, name, header)):
        try:
            with locating("".join(row.source for row in rows), rows[0].place):
                example = read_example(_fields(rows), rows[0].place)._replace(keys=rows[0].keys)
        except InputError as error:
            yield skipped(error)
        else:
            yield example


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
    same = Spelling().words("".join(cells["utterance"])) == Spelling().words("".join(first["utterance"]))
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
    meanings = _parts(cells["meaning"])
    if not cells["utterance"] or not (meanings or cells["scene"] or cells["gold"]):
        raise InputError(f"the row has no {'meaning' if cells['utterance'] else 'utterance'}")
    if len(set(cells["gold"])) > 1:
        raise InputError("the rows of this observation give it different gold meanings")
    return {
        "utterance": cells["utterance"][0],
        "meanings": meanings,
        "priors": _parts(cells["prior"]) or None,
        "scene": _parts(cells["scene"]) or None,
        "gold": next(iter(cells["gold"]), None),
    }


def _parts(cells: Iterable[str]) -> list[str]:
    """A cell may list several things, with semicolons or line breaks between them."""
    return [part.strip() for cell in cells for part in _PART.findall(cell) if part.strip()]
