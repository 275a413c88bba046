"""The statements of a rule file, read just far enough to tell which predicates each one derives and reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from blicket.errors import Place

STRING = r'"(?:[^"\\\n]|\\.)*"'
STATEMENT = re.compile(rf"(?=\S)(?:{STRING}|\.\.|[^.])+\.?")

_TOKEN = re.compile(rf"{STRING}|[#@]?[\w']+|:-|:~|\.\.|[!<>=]=|\S")
_PREDICATE = re.compile(r"(?!not$)_*[a-z][\w']*")
_OPERATORS = {"=", "==", "!=", "<", "<=", ">", ">=", "+", "*", "/", "\\", "&", "?", "^", "|", "..", "[", "]"}
_AGGREGATES = {"#count", "#sum", "#min", "#max", "#minimize", "#maximize"}
_DEPTH = {"(": 1, ")": -1}


class Predicate(NamedTuple):
    name: str
    arity: int

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"


class Atom(NamedTuple):
    name: str
    #: Each without its spaces.
    arguments: tuple[str, ...]
    #: Whether the statement derives it. If not, the statement reads it.
    derived: bool

    @property
    def predicate(self) -> Predicate:
        return Predicate(self.name, len(self.arguments))


@dataclass(frozen=True)
class Statement:
    #: On one line, with single spaces.
    text: str
    place: Place

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        return () if self.text.startswith(("#const", "#defined", "#program")) else tuple(_atoms(self.text))

    @property
    def heads(self) -> list[Atom]:
        return [atom for atom in self.atoms if atom.derived]

    @property
    def body(self) -> list[Atom]:
        return [atom for atom in self.atoms if not atom.derived]

    @property
    def declared(self) -> Predicate | None:
        """The predicate of a `#defined name/arity.`"""
        found = re.match(r"#defined -?([\w']+) ?/ ?(\d+)", self.text)
        return Predicate(found[1], int(found[2])) if found else None

    @property
    def is_constraint(self) -> bool:
        return self.text.startswith((":-", "#false"))

    @property
    def is_choice(self) -> bool:
        """Whether its head is a choice or a disjunction."""
        head = [token for token, _ in _outline(self.text.partition(":-")[0])]
        return bool(self.heads) and not {"{", ";", "|", ","}.isdisjoint(head)


def _outline(text: str) -> list[tuple[str, list[str]]]:
    """The tokens outside all parentheses, each with the tokens in the parentheses that follow it."""
    outline: list[tuple[str, list[str]]] = [("", [])]
    depth = 0
    for token in _TOKEN.findall(text):
        if depth or token == "(":
            outline[-1][1].append(token)
        else:
            outline.append((token, []))
        depth += _DEPTH.get(token, 0)
    return outline


def _atoms(text: str) -> Iterator[Atom]:
    outline = [*_outline(text), ("", [])]
    in_body = in_condition = in_aggregate = False
    for (before, _), (token, inside), (after, _) in zip(outline, outline[1:], outline[2:], strict=False):
        in_body = in_body or token in (":-", ":~")
        in_condition = token == ":" or (in_condition and token not in (";", "}"))
        in_aggregate = token in _AGGREGATES or (in_aggregate and token != "}")
        operators = _OPERATORS if in_body else _OPERATORS - {"|"}
        is_term = before in {*operators, "}"} or after in {*operators, "{", "-"} or (in_aggregate and not in_condition)
        if _PREDICATE.fullmatch(token) and not is_term:
            for alternative in _split(inside[1:-1], ";") or [[]]:
                arguments = tuple("".join(argument) for argument in _split(alternative, ","))
                yield Atom(token, arguments, not in_body and not in_condition)


def _split(tokens: list[str], separator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += _DEPTH.get(token, 0)
        if token == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts if tokens else []
