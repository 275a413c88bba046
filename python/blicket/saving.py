"""Writing a file without harm to the one that is there."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from blicket.errors import InputError, Place, note
from blicket.files import PathLike, reporting


class Kind(NamedTuple):
    """What a command writes. It replaces nothing else, unless it is forced to."""

    name: str
    #: What such a file has in its first megabyte.
    sign: bytes
    #: Whether the old file is kept as a copy, since people write such files too.
    kept: bool = False

    def fits(self, path: PathLike) -> bool:
        if not Path(path).is_file():
            return False
        with reporting(path), open(path, "rb") as file:
            return re.search(self.sign, file.read(1 << 20)) is not None


MODEL = Kind("a model", rb'\A\W*format"\s*:\s*"blicket model"')
CORPUS = Kind("a native corpus", rb'\A\W*(?:utterance|signature)"\s*:', kept=True)
LEXICON = Kind("a lexicon in NLTK's syntax", rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*:-[^.(\n]*(?:#.*)?$", kept=True)
RECORD = Kind("a record", rb"\A\W*observations,measure,item,value")
FINDINGS = Kind("the data of an experiment", rb"\A\W*panel,series,x,seed,value")
REPORT = Kind("a report", rb"\A<!doctype html>[\s\S]{0,200}<title>blicket: ")
FIGURE = Kind("a figure", rb"\A(?:\x89PNG|%PDF|<\?xml)[\s\S]*?Matplotlib v")


def check_destination(path: PathLike, kind: Kind, force: bool = False) -> None:
    target, place = Path(path), Place(str(path))
    if (target.exists() and not target.is_file()) or not target.resolve().parent.is_dir():
        raise InputError("the output must be a file in a folder that exists", place)
    if target.exists() and target.stat().st_size and not force and not kind.fits(path):
        raise InputError(f"this is not {kind.name}, and would be lost; name another file, or give --force", place)


def write_file(path: PathLike, content: str | bytes | Iterable[str], kind: Kind, force: bool = False) -> None:
    check_destination(path, kind, force)
    write_atomically(path, content, keep=kind.kept and not force)


def write_atomically(
    path: PathLike, content: str | bytes | Iterable[str], keep: bool = False, like: Path | None = None
) -> None:
    """Replace a file in one step, so that it is whole whatever stops the writing.

    It keeps its permissions, or takes those of `like`. With `keep`, the old content stays under another name.
    """
    target = Path(path).resolve()
    draft, old = target.with_name(f".{target.name}.{os.getpid()}.part"), like if like and like.exists() else target
    with reporting(path):
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError("the file is read-only", Place(str(path)))
        try:
            draft.touch(0o600 if old.exists() else 0o666)
            with draft.open("wb") as file:
                if old.exists():
                    _inherit(draft, old)
                parts = [content] if isinstance(content, str | bytes) else content
                file.writelines(part if isinstance(part, bytes) else part.encode() for part in parts)
                file.flush()
                os.fsync(file.fileno())
            if keep and target.exists() and target.stat().st_size and not filecmp.cmp(target, draft, shallow=False):
                note(f"the old file is kept as {shutil.copy2(target, spare_name(Path(path)))}", Place(str(path)))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def spare_name(path: Path) -> Path:
    """`name.~1~`, or the first such name that is free."""
    names = (path.with_name(f"{path.name}.~{number}~") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _inherit(draft: Path, old: Path) -> None:
    status = old.stat()
    for owner in (-1, status.st_uid):
        with suppress(PermissionError):  # Only root can give a file away, but a member can give it to a group.
            os.chown(draft, owner, status.st_gid)
    with suppress(PermissionError):  # Some file systems have no permissions.
        shutil.copystat(old, draft)
