"""Reading, writing and finding files."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from blicket.errors import InputError, Place, TooLargeError

PathLike = str | os.PathLike[str]

_PACKAGE = Path(__file__).resolve().parent
#: The folder of `grammar_rules.lp`, `asp/` and `corpora/`: inside the wheel, or the root of a checkout.
BUNDLED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
#: The most characters in a line of a corpus, and in the text of one observation.
MAX_LINE = 200_000


@contextmanager
def reporting(path: PathLike) -> Iterator[None]:
    """Turn the system's complaints about a file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(error.strerror or str(error), Place(str(path))) from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; save the file as UTF-8", _undecodable(path)) from None


def _undecodable(path: PathLike) -> Place:
    if Path(path).is_file():
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            for number, line in enumerate(lines_of(iter(partial(file.readline, MAX_LINE + 1), "")), 1):
                if "\ufffd" in line:
                    return Place(str(path), number, line.index("\ufffd") + 1)
    return Place(str(path))


def read_text(path: PathLike) -> str:
    with reporting(path):
        return Path(path).read_text(encoding="utf-8-sig")


def file_name(path: PathLike) -> str:
    return "standard input" if str(path) == "-" else str(path)


def pieces_of(path: PathLike) -> Iterator[str]:
    """Each line as soon as it arrives, and one that is past the limit in pieces. The path - is standard input."""
    source = sys.stdin.fileno() if str(path) == "-" else path
    with reporting(file_name(path)), open(source, encoding="utf-8-sig", closefd=source is path) as file:
        yield from iter(partial(file.readline, MAX_LINE + 1), "")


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


def write_atomically(path: PathLike, text: str | Iterable[str]) -> None:
    """Replace a file in one step, so that it is whole whatever stops the writing."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    with reporting(path):
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines([text] if isinstance(text, str) else text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
