"""Finding and reading files."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
lazy from zipfile import is_zipfile

lazy from xopen import xopen

from blicket.errors import InputError, Place, TooLargeError

PathLike = str | os.PathLike[str]

_PACKAGE = Path(__file__).resolve().parent
#: The folder of `grammar_rules.lp`, `asp/` and `corpora/`: inside the wheel, or the root of a checkout.
BUNDLED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
#: The most characters in a line of a corpus, and in the text of one observation.
MAX_LINE = 200_000


def located(path: PathLike) -> Path:
    """A path that begins `corpora/` or `asp/`, and names nothing here, names the bundled file if there is one."""
    path = Path(path)
    bundled = path.parts[:1] in (("corpora",), ("asp",)) and not os.path.lexists(path) and (BUNDLED / path).is_file()
    return BUNDLED / path if bundled else path


def file_name(path: PathLike) -> str:
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def reporting(path: PathLike) -> Iterator[None]:
    """Turn the system's complaints about a file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(error.strerror or str(error), Place(str(path))) from None


def pieces_of(path: PathLike, encoding: str | None = None, errors: str = "strict") -> Iterator[str]:
    """Each line as soon as it arrives, and one that is past the limit in pieces. The path - is standard input."""
    encoding = encoding and ("utf-8-sig" if _codec(encoding) == "utf-8" else encoding)
    source = sys.stdin.fileno() if str(path) == "-" else located(path)
    with reporting(file_name(path)), open(source, "rb", closefd=isinstance(source, Path)) as file:
        try:
            data = xopen(file, "rb", threads=0)
            text = io.TextIOWrapper(data, encoding or json.detect_encoding(data.peek(4)[:4]), errors)  # type: ignore[attr-defined]
            yield from iter(partial(text.readline, MAX_LINE + 1), "")
        except UnicodeError:
            raise _undecodable(path, encoding) from None
        except Exception as error:  # Each decompressor has errors of its own.
            raise InputError(f"the file cannot be read: {error}", Place(file_name(path))) from None


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        raise InputError(f"there is no encoding {encoding}; try a name such as cp1252, latin-1 or gbk") from None


def _undecodable(path: PathLike, encoding: str | None) -> InputError:

    place = Place(file_name(path))
    if str(path) != "-" and located(path).is_file():
        if is_zipfile(path) or Path(path).suffix.lower() == ".xls":
            cause = "this is a workbook or a zip archive, and not text; save its sheet as CSV UTF-8, or unpack it"
            return InputError(cause, place)
        lines = enumerate(lines_of(pieces_of(path, encoding, "replace")), 1)
        place = next((Place(str(path), at, line.index("\ufffd") + 1) for at, line in lines if "\ufffd" in line), place)
    return InputError(
        f"this is not {encoding or 'UTF-8'} text, but probably in an older encoding, such as Windows-1252; "
        "save it as UTF-8 (in a spreadsheet, CSV UTF-8), or for a corpus give the encoding, as in --encoding cp1252",
        place,
    )


def read_text(path: PathLike) -> str:
    return "".join(pieces_of(path))


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """The first piece of each line: all of it, or enough for `check_length` to refuse."""
    ended = True
    for piece in pieces:
        if ended:
            yield piece
        ended = piece.endswith("\n")


def check_length(characters: int) -> None:
    if characters > MAX_LINE:
        raise TooLargeError(f"the text is longer than the limit of {MAX_LINE} characters")


def standard_input() -> Iterator[str]:
    return lines_of(pieces_of("-"))
