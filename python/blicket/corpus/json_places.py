"""Where things stand in a JSON text, for messages."""

import json
import re
from collections.abc import Iterator

from blicket.errors import InputError, Place

_GAP = re.compile(r"[\s,]*")


def not_json(error: Exception, name: str, first_line: int = 1) -> InputError:
    if isinstance(error, json.JSONDecodeError):
        return InputError(f"this is not JSON: {error.msg}", Place(name, first_line + error.lineno - 1, error.colno))
    return InputError("this JSON is too deeply nested, or has too long a number", Place(name, first_line))


def item_lines(text: str, bracket: int) -> Iterator[int]:
    """The line on which each item starts, in the well-formed list that opens at `bracket`."""
    decoder, start, end, line = json.JSONDecoder(), 0, bracket + 1, 1
    while (gap := _GAP.match(text, end)) and text[gap.end()] != "]":
        line += text.count("\n", start, gap.end())
        start = gap.end()
        end = decoder.raw_decode(text, start)[1]
        yield line
