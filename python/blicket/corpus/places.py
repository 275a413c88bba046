"""Finding the line and the column of a fault in the text of one observation."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from blicket.errors import InputError, NotationError, ObservationError, Place
from blicket.files import check_length


@contextmanager
def locating(source: str, start: Place) -> Iterator[None]:
    """Give a place to any fault that is found in reading `source`, which begins at `start`."""
    try:
        check_length(len(source))
        yield
    except InputError as error:
        if error.place is None:
            source = unicodedata.normalize("NFC", source)
            error.place = after(source[: _offset(error, source)], start) if source else start
        raise


def after(text: str, start: Place) -> Place:
    """The place that follows a text."""
    lines, last = text.count("\n"), len(text) - text.rfind("\n") - 1
    return Place(start.file, start.line + lines, last + (1 if lines else start.column or 1))


def skipped(error: InputError) -> ObservationError:
    """A fault as a record, so that reading goes on."""
    return ObservationError(error.reason, error.cause, error.place)


def _offset(error: InputError, source: str) -> int:
    """Where the faulty character stands, however its meaning is quoted. Otherwise where the source begins."""
    if isinstance(error, NotationError) and error.text:
        for whole, before in zip(_spellings(error.text), _spellings(error.text[: error.offset]), strict=True):
            if (found := source.rfind(f'"{whole}"')) >= 0:
                return found + 1 + len(before)
        if (found := source.rfind(error.text)) >= 0:
            return found + error.offset
    return len(source) - len(source.lstrip()) if source.strip() else 0


def _spellings(text: str) -> list[str]:
    return [json.dumps(text, ensure_ascii=False)[1:-1], json.dumps(text)[1:-1], text.replace('"', '""')]
