"""The items of a JSON list, one at a time, each with its text and its place."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from blicket.corpus.places import after, skipped
from blicket.errors import InputError, ObservationError, Place, TooLargeError
from blicket.files import MAX_LINE

#: Spaces, comments and the fences around copied code.
BLANK = r"(?:\s|(?://|#|```).*)*+"

_GAP = re.compile(rf"{BLANK}(?:,{BLANK})*+")
#: Where reading can take up again after a fault.
_OBSERVATION = re.compile(r'\{\s*"(?:utterance|meanings|scene|gold|signature|words|lf)"')
_TRAILING = re.compile(r",\s*+(?=[\]}])")
#: So many trailing commas are forgiven in one value.
COMMAS = 20


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        key = next(key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        raise InputError(f"the key {key!r} is given twice; keep one")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


class Item(NamedTuple):
    value: Any
    source: str
    place: Place


def decode(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends. A comma may follow the last item of a list or object."""
    for _ in range(COMMAS):
        try:
            return _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            comma = _TRAILING.match(text, max(text.rfind(",", start, error.pos + 1), start))
            if not comma or comma.end() < error.pos:
                raise
            text = f"{text[: comma.start()]} {text[comma.start() + 1 :]}"
    return _DECODER.raw_decode(text, start)


def not_json(error: Exception, start: Place) -> InputError:
    """The fault in a text that begins at `start`."""
    if isinstance(error, json.JSONDecodeError):
        advice = "; write a λ as λ or as two backslashes" * ("escape" in error.msg)
        return InputError(f"this is not JSON: {error.msg}{advice}", after(error.doc[: error.pos], start))
    return InputError("this JSON is too deeply nested, or has too long a number", after("", start))


def list_items(pieces: Iterable[str], name: str, opening: re.Pattern[str]) -> Iterator[Item | ObservationError]:
    """The items that follow `opening`, which ends with the list's bracket. A broken item is yielded as its fault."""
    window = _Window(iter(pieces), Place(name, 1, 1))
    if not (found := opening.search(window.text)):
        raise InputError("expected a list", window.place)
    window.advance(found.end())
    while window.skip(_GAP) != "]":
        try:
            item = window.item()
        except InputError as error:
            more = window.seek(_OBSERVATION)
            if not more and not window.text.rstrip().removesuffix("}").rstrip().endswith("]"):
                raise InputError(f"the list is cut short; {error.cause}", error.place) from None
            yield skipped(error)
            if not more:
                return
        else:
            yield item
    if window.seek(_OBSERVATION):
        raise InputError("this observation stands after the end of the list", window.place)


class _Window:
    """As much of a file as one item can take up."""

    def __init__(self, pieces: Iterator[str], place: Place) -> None:
        self._pieces, self.text, self.start, self.place = pieces, "", 0, place
        self.advance(0)

    def advance(self, end: int) -> None:
        self.place, self.start = after(self.text[self.start : end], self.place), end
        if len(self.text) - end <= MAX_LINE:
            more, size = [], 0
            while size <= 2 * MAX_LINE and (piece := next(self._pieces, "")):
                more.append(piece)
                size += len(piece)
            if more:
                self.text, self.start = self.text[end:] + "".join(more), 0

    def skip(self, gap: re.Pattern[str]) -> str:
        """The character that comes after a gap."""
        while (found := gap.match(self.text, self.start)) and found[0]:
            self.advance(found.end())
        return self.text[self.start : self.start + 1]

    def seek(self, wanted: re.Pattern[str]) -> bool:
        """Go to the next match after this character, if the file has one."""
        while not (found := wanted.search(self.text, self.start + 1)) and len(self.text) - self.start > MAX_LINE:
            self.advance(len(self.text) - MAX_LINE // 2)
        if found:
            self.advance(found.start())
        return found is not None

    def item(self) -> Item:
        try:
            value, end = decode(self.text, self.start)
        except json.JSONDecodeError as error:
            reached = len(self.text) if error.msg.startswith("Unterminated") else error.pos
            if reached - self.start > MAX_LINE:
                raise TooLargeError(f"the item is longer than the limit of {MAX_LINE} characters", self.place) from None
            read = self.text[self.start : error.pos]
            raise not_json(json.JSONDecodeError(error.msg, read, len(read)), self.place) from None
        except (ValueError, RecursionError) as error:
            raise not_json(error, self.place) from None
        except InputError as error:
            raise InputError(error.cause, self.place) from None
        item = Item(value, self.text[self.start : end], self.place)
        self.advance(end)
        return item
