"""Opening a corpus in whichever format it is."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from blicket.corpus.events import read_events
from blicket.corpus.json_lists import BLANK
from blicket.corpus.native import read_array, read_native
from blicket.corpus.records import Record
from blicket.corpus.roles import ROW, read_roles, unlocked
from blicket.corpus.rows import header_of
from blicket.corpus.spelling import doubted, spelled
from blicket.corpus.spf import MEANING, read_spf, read_spf_types
from blicket.corpus.tables import read_table
from blicket.corpus.tagged import read_tagged
from blicket.errors import InputError, Place
from blicket.files import PathLike, file_name, located, pieces_of
from blicket.lexicon.notations import Notation, read_notation
from blicket.lexicon.words import Spelling

#: The format must show within so many lines and characters.
HEAD_LINES, HEAD_CHARACTERS = 200, 30_000


class Format(NamedTuple):
    #: Its reader takes the text, the file's name, and the notation if it has one.
    read: Callable[..., Iterator[Record]]
    notation: str | None
    #: What stands once in each observation.
    mark: str


_KEYS = r'"(?:utterance|signature|subject|results|binders|supertypes|lemmas)"\s*:'
_NATIVE = Format(read_native, None, r'"utterance"\s*:')
_TABLE = Format(read_table, "table", r"(?<=[^\n])\n")
_ROLES = Format(read_roles, "roles", _TABLE.mark)

#: What gives each format away, in the lines that have been read so far. The first that fits decides.
_SIGNS = [
    (rf"\A{BLANK}\[{BLANK}\{{", _NATIVE._replace(read=read_array)),
    (rf'\A{BLANK}\{{(?:(?!{_KEYS})[\s\S])*?"data"\s*:', Format(read_tagged, "tagged", r'"lf"\s*:')),
    (rf"(?m)^[ \t]*+\{{.*{_KEYS}", _NATIVE),
    (r"(?im)^[ \t]*+sem[ \t]*:", Format(read_events, "events", r"(?im)^[ \t]*+sent[ \t]*:")),
    (rf"\A{BLANK}\([\s(]", Format(read_spf_types, "spf", r"(?!)")),
    (rf"(?m)^[ \t]*+{MEANING.pattern}", Format(read_spf, "spf", rf"(?m)^[ \t]*+{MEANING.pattern}")),
    (rf"(?m)\A(?!{BLANK}[\[{{])[\s\S]*?(?:{ROW.pattern})", _ROLES),
]


def read_corpus(
    path: PathLike,
    *,
    notation: PathLike | None = None,
    encoding: str | None = None,
    fold_case: bool = True,
    spelling: Spelling | None = None,
) -> Iterator[Record]:
    """The records of a file, in order, as its lines arrive. A fault in one observation is a record too.

    The path - is standard input. `notation` is a file that edits the notation of the corpus's format.
    `spelling` is a model's own way with letter case and punctuation.
    """
    spelling = spelling or Spelling(fold_case)
    return spelled(doubted(read_verbatim(path, notation, encoding), spelling), spelling)


def read_verbatim(path: PathLike, notation: PathLike | None = None, encoding: str | None = None) -> Iterator[Record]:
    """The records with each utterance as it is written, cut at its spaces."""
    form, pieces = _opened(path, notation, encoding)
    data = [read_notation(form.notation, notation)] if form.notation else []
    yield from form.read(pieces, file_name(path), *data)


def estimate_size(path: PathLike, notation: PathLike | None = None, encoding: str | None = None) -> int | None:
    """Roughly how many observations a file holds, for a progress bar. A pipe can be read only once."""
    if str(path) == "-" or not located(path).is_file():
        return None
    form, pieces = _opened(path, notation, encoding)
    marks = sum(len(re.findall(form.mark, piece)) for piece in pieces)
    return max(marks - 1, 0) if form is _TABLE else marks


def _opened(path: PathLike, notation: PathLike | None, encoding: str | None) -> tuple[Format, Iterable[str]]:
    """A file's format, and all its text. No more is read than it takes to tell."""
    if Path(path).suffix.lower() == ".zip" and (lines := unlocked(Path(path), read_notation("roles", notation, False))):
        return _ROLES, lines
    pieces, head = pieces_of(path, encoding), list[str]()
    if Path(path).suffix.lower() in (".csv", ".tsv"):
        head += islice(pieces, HEAD_LINES)
        return _ROLES if any(ROW.search(each[:HEAD_CHARACTERS]) for each in head) else _TABLE, chain(head, pieces)
    table: Notation = read_notation("table", notation, strict=False)
    for piece in islice(pieces, HEAD_LINES):
        head.append(piece)
        text = "".join(head)[:HEAD_CHARACTERS]
        if form := next((form for sign, form in _SIGNS if re.search(sign, text)), None):
            return form, chain(head, pieces)
        if not re.match(rf"{BLANK}[\[{{]", text) and header_of(piece, table):
            return _TABLE, chain(head, pieces)
        if len(text) == HEAD_CHARACTERS:
            break
    text = "".join(head)
    if re.fullmatch(BLANK, text) or re.search(r"(?m)^[ \t]*+\{", text):
        return _NATIVE, chain(head, pieces)
    cause = "expected JSON Lines, Sent: and Sem: lines, SPF's format, or a table with utterance and meaning columns"
    first = next(number for number, piece in enumerate(head, 1) if not re.fullmatch(BLANK, piece))
    raise InputError(f"this is no corpus: {cause}", Place(file_name(path), first))
