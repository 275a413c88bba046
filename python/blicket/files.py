"""Reading, writing and finding files."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blicket.errors import InputError, Place

PathLike = str | os.PathLike[str]

_PACKAGE = Path(__file__).resolve().parent
#: The folder of `grammar_rules.lp`, `asp/` and `corpora/`: inside the wheel, or the root of a checkout.
BUNDLED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]


@contextmanager
def reporting(path: PathLike) -> Iterator[None]:
    """Turn the system's complaints about a file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(error.strerror or str(error), Place(str(path))) from None
    except UnicodeDecodeError:
        content = Path(path).read_bytes() if Path(path).is_file() else b""
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise InputError("this is not UTF-8 text; save the file as UTF-8", Place(str(path), line)) from None


def read_text(path: PathLike) -> str:
    with reporting(path):
        return Path(path).read_text(encoding="utf-8-sig")


def standard_input() -> Iterator[str]:
    """Each line, as soon as it arrives."""
    with reporting("standard input"), open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False) as lines:
        yield from lines


def write_atomically(path: PathLike, text: str) -> None:
    """Replace a file in one step, so that it is whole whatever stops the writing."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    with reporting(path):
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
