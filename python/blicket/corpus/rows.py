"""The header and the rows of a table, with the slips of one that was typed by hand."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from blicket.corpus.fields import Unread
from blicket.errors import InputError, Place, note
from blicket.files import MAX_LINE
from blicket.lexicon.notations import Notation
from blicket.logic.notation import read_meaning

SEPARATORS = "\t,;|"
MAX_HEADER = 20_000

#: The cells of a row that hold something, for each part of an observation.
Cells = dict[str, list[str]]


class Header(NamedTuple):
    separator: str
    #: Each column's name, in lower case and without a number after it.
    names: list[str]
    #: As they are written.
    titles: list[str]
    #: The columns that hold each part of an observation.
    columns: dict[str, list[int]]


class Row(NamedTuple):
    source: str
    place: Place
    cells: Cells
    fault: str = ""
    #: Its cells in other columns, under their names in lower case.
    keys: Mapping[str, str] = {}


def header_of(line: str, notation: Notation) -> Header | None:
    """The header that a line is, if it names a column of utterances and another that tells their meanings."""
    aliases = {part: _names(names) for part, names in notation["columns"].items()}
    for separator in SEPARATORS:
        titles = next(csv.reader([line[:MAX_HEADER]], delimiter=separator, skipinitialspace=True), [])
        names = _names(titles)
        columns = {part: [index for index, name in enumerate(names) if name in aliases[part]] for part in aliases}
        if columns["utterance"] and (columns["meaning"] or columns["scene"] or columns["gold"]):
            return Header(separator, names, titles, columns)
    return None


def _names(cells: Iterable[str]) -> list[str]:
    return [" ".join(cell.lower().replace("_", " ").rstrip("0123456789 ").split()) for cell in cells]


def read_header(lines: Iterator[tuple[int, str]], name: str, notation: Notation) -> Header:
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


def read_rows(lines: Iterator[tuple[int, str]], name: str, header: Header) -> Iterator[Row]:
    read, unread = {at for ats in header.columns.values() for at in ats}, Unread("columns")
    for place, source, cells, fault in _cut(lines, name, header):
        cells = [cell.strip() for cell in cells]
        fault = fault or _spill(source, cells, header)
        if fault or (any(cells) and _names(cells) != header.names):
            filled = [at for at, cell in enumerate(cells) if cell]
            others = [] if fault else [at for at in filled if at not in read]
            keys = {header.titles[at].strip() or f"number {at + 1}": cells[at] for at in others}
            unread(keys, place)
            held = {part: [cells[at] for at in ats if at in filled] for part, ats in header.columns.items()}
            yield Row(source, place, held, fault, {name.lower(): cell for name, cell in keys.items()})


def _cut(lines: Iterator[tuple[int, str]], name: str, header: Header) -> Iterator[tuple[Place, str, list[str], str]]:
    """The cells of each row. A stray quotation mark is text, or spoils its own line, and swallows no other."""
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
            if any("\n" in cell and header.separator in cell for cell in cells) and _is_row(taken[0][1], header):
                if any("\n" in cells[at] for at in header.columns["utterance"] if at < len(cells)):
                    raise csv.Error("a quotation runs on into the next row")
                if any(_is_row(line, header) for _, line in taken[1:]):
                    cause = f"a quoted cell runs on to line {taken[-1][0]}, and takes in what look like rows"
                    note(f"{cause}; check its quotation marks", Place(name, taken[0][0]))
        except StopIteration:
            return
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells, fault = [], f"the row cannot be cut into cells ({error}); check its quotation marks"
            if header.separator != "," and _is_row(taken[0][1], header):  # Commas would cut the meanings too.
                cells, fault = taken[0][1].split(header.separator), ""
        yield Place(name, taken[0][0]), "".join(line for _, line in taken), cells, fault


def _is_row(line: str, header: Header) -> bool:
    """Whether a line has an utterance and a meaning, if its quotation marks are taken for text."""
    cells, columns = line.split(header.separator), header.columns
    told = (cells[at] for at in (*columns["meaning"], *columns["scene"], *columns["gold"]) if at < len(cells))
    return columns["utterance"][0] < len(cells) and any(map(_is_meaning, told))


def _is_meaning(cell: str) -> bool:
    try:
        return read_meaning(cell.partition(";")[0].strip()) is not None
    except InputError:
        return False


def _spill(source: str, cells: list[str], header: Header) -> str:
    """Why it seems that a cell has run over into the next, if it does."""
    separator, (at,) = header.separator, header.columns["utterance"]
    advice = f"a cell with {separator!r} in it needs quotes"
    if any(cells[len(header.names) :]):
        return f"the row has more cells than the header; {advice}"
    utterance, rest, later, *_ = [*cells[at : at + 3], "", "", ""]
    if separator == "\t" or not rest or "(" in rest or f'"{utterance}"' in source:
        return ""
    tight = any(f"{separator}{quote}{cell}" in source for cell in cells if cell for quote in ("", '"'))
    displaced = at + 1 in header.columns["meaning"] and "(" in later and _is_meaning(later)
    read = any(at + 2 in ats for ats in header.columns.values())
    if (tight and f"{utterance}{separator} {rest}" in source and not rest[0].isdigit()) or (displaced and not read):
        return f"{rest!r} seems to be part of the utterance; {advice}, and if it is not, quote the utterance"
    return ""
