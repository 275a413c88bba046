"""What all notations share: their limits, their faults, and parsing by a lark grammar."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Tree, UnexpectedInput, UnexpectedToken

from blicket.errors import NotationError, TooLargeError

MAX_CHARACTERS = 20_000
MAX_PARTS = 1000
MAX_NESTING = 100
#: So much of a text is quoted in a message.
QUOTED = 300

#: Neither the solver nor a UTF-8 file can hold these, and the last two mark a role and a lemma.
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff\ufdd0\ufdd1]")

_BREAK = re.compile(r"[\s(,&/\\]+")

#: A lark tree, whose children are trees or tokens as the grammar has it.
type Syntax = Any


@cache
def _parser(grammar: Path, start: str) -> Lark:
    return Lark(grammar.read_text(encoding="utf-8"), parser="lalr", start=start, maybe_placeholders=False)


def check_text(text: str, what: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise TooLargeError(f"the {what} is longer than the limit of {MAX_CHARACTERS} characters")
    if len(text) > MAX_PARTS and len(_BREAK.findall(text)) >= MAX_PARTS:
        raise TooLargeError(f"the {what} has more than the limit of {MAX_PARTS} parts")
    if found := NOT_TEXT.search(text):
        raise fault(f"unexpected {found[0]!r} in the {what}", text, found.start())


def fault(cause: str, text: str, offset: int = 0, advice: str = "") -> NotationError:
    """An error at a character of a text, whose cause goes on to quote the text."""
    return NotationError(f"{cause} {quoted(text)}{advice and '; '}{advice}", text=text, offset=offset)


def unexpected(text: str, offset: int, what: str, advice: str = "") -> NotationError:
    if offset >= len(text):
        return NotationError(f"the {what} {quoted(text)} ends too early", text=text, offset=len(text))
    return fault(f"unexpected {text[offset]!r} at character {offset + 1} of the {what}", text, offset, advice)


def too_deep(what: str) -> TooLargeError:
    return TooLargeError(f"the {what} is nested deeper than the limit of {MAX_NESTING}")


def quoted(text: str) -> str:
    return repr(text if len(text) <= QUOTED else text[:QUOTED] + "…")


def syntax_tree(text: str, start: str, grammar: Path) -> Syntax:
    """Parse text as a `start` of a lark grammar, within the limits of size and nesting."""
    check_text(text, start)
    text = unicodedata.normalize("NFC", text)
    try:
        tree = _parser(grammar, start).parse(text)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise unexpected(text, len(text) if ended else error.pos_in_stream or 0, start) from None
    check_nesting(tree, lambda parent: [child for child in parent.children if isinstance(child, Tree)], start)
    return tree


def check_nesting(root: Any, children: Callable[[Any], Iterable[Any]], what: str) -> None:
    level = [root]
    for _ in range(MAX_NESTING):
        if not (level := [child for parent in level for child in children(parent)]):
            return
    raise too_deep(what)
