"""Most meanings of a corpus differ only in their constants, so each is parsed with its constants numbered."""

import re
import unicodedata
from collections.abc import Callable

from blicket.errors import NotationError
from blicket.logic.syntax import check_text


def numbered[Read](text: str, constant: re.Pattern[str], read: Callable[[str], Read]) -> tuple[Read, dict[str, str]]:
    """What `read`, which remembers its answers, makes of the skeleton of a text, and the constant for each number."""
    if not text.strip():
        raise NotationError("the meaning is empty")
    check_text(text := unicodedata.normalize("NFC", text), "meaning")
    parts = constant.split(text)
    names = {f"c{index}": name for index, name in enumerate(parts[1::2])}
    parts[1::2] = names
    try:
        return read("".join(parts)), names
    except NotationError:
        return read(text), {}  # Its error quotes what the user wrote.
