"""The syntax of meanings: NLTK's logic notation, the logician's symbols, quoted names and prefix connectives.

Whatever NLTK reads is bracketed as NLTK brackets it. The operators are in `operators.toml`.
"""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import regex

from blicket.errors import NotationError
from blicket.logic.names import LETTER, unquoted
from blicket.logic.syntax import MAX_NESTING, fault, too_deep, unexpected
from blicket.logic.terms import ROLE

OPERATORS = tomllib.loads(Path(__file__).with_name("operators.toml").read_text(encoding="utf-8"))
PREFIX, INFIX, QUANTIFIERS = (
    {spelling: row for row in OPERATORS[kind] for spelling in row["spellings"]}
    for kind in ("prefix", "infix", "quantifiers")
)
KEYWORDS = {*PREFIX, *INFIX, *QUANTIFIERS}
#: To NLTK, a letter and some digits is a variable. Only a capital one can be applied.
VARIABLE = re.compile(r"[A-Za-z]\d*")

#: The reach of brackets.
_WHOLE = 99
_SYMBOLS = sorted((each for each in KEYWORDS if not each.isalpha()), key=len, reverse=True)
_TOKEN = regex.compile(
    r"(?P<binder>\\|[λ𝜆](?=\s*[A-Za-z]|\s*\p{L}[\d']*(?:\s\p{L}[\d']*)*\.))"
    rf"|(?P<name>\d+\.\d+(?!{LETTER})|{LETTER}(?:{LETTER}|['′’])*+)"
    r"""|(?P<quoted>"(?:[^"\\]|\\.)+"|'(?:[^'\\]|\\.)+'|[“„](?:[^“”\\]|\\.)+[“”]|‘(?:[^’\\]|\\.)+’)"""
    rf"|(?P<symbol>{'|'.join(map(regex.escape, _SYMBOLS))}|[^\s\p{{Bidi_Control}}])"
)
_PLAIN = str.maketrans("′’（），．：", "''(),.:")
#: What JSON and Python make of a λ whose backslash was not doubled, as in "\t.f(t)".
_LOST_LAMBDA = re.compile(rf"[\a\b\f\v]|[\t\n\r](?!\s*+(?:{'|'.join(QUANTIFIERS)})\s)[\w ]*+\.")


class Function(NamedTuple):
    body: Formula


#: A constant, a variable as in `terms`, a λ, or a list of a function and its arguments. It is not yet reduced.
type Formula = str | int | Function | list[Any]


class Token(NamedTuple):
    kind: str
    text: str
    start: int


def read_formula(text: str, wide: bool = False) -> Formula:
    """With `wide`, every λ and quantifier reaches as far as it can."""
    parser = _Parser(text, wide)
    formula = parser.group(wide)
    parser.take("")
    return formula


class _Parser:
    def __init__(self, text: str, wide: bool) -> None:
        self.text, self.wide = text, wide
        if lost := _LOST_LAMBDA.search(text):
            raise unexpected(text, lost.start(), "meaning", "in JSON and Python, write a λ as λ or as two backslashes")
        self.tokens = [*map(_token, _TOKEN.finditer(text)), *[Token("", "", len(text))] * 2]
        self.at = self.depth = 0
        #: The variables that are bound here, innermost first, and those whose binders have ended without a bracket.
        self.scope: list[str] = []
        self.left: frozenset[str] = frozenset()
        self.constants: list[str] = []

    def group(self, wide: bool) -> Formula:
        """All that stands within brackets, or between commas."""
        left = self.left
        formula = self.expression(_WHOLE, wide)
        self.left = left
        return formula

    def expression(self, reach: int, wide: bool) -> Formula:
        self.depth += 1
        if self.depth > 2 * MAX_NESTING:
            raise too_deep("meaning")
        formula = self.operand(wide)
        while self.tokens[self.at].text == "(" and reach >= OPERATORS["application"]:
            formula = [formula, *self.arguments(True)]
        formula = self.operations(formula, reach, wide)
        self.depth -= 1
        return formula

    def operations(self, formula: Formula, reach: int, wide: bool) -> Formula:
        while (row := INFIX.get(self.tokens[self.at].text)) and row["reach"] < reach:
            self.at += 1
            formula = [row["constant"], formula, self.expression(row["reach"], wide)]
            formula = [row["under"], formula] if "under" in row else formula
        return formula

    def operand(self, wide: bool) -> Formula:
        token, following = self.tokens[self.at : self.at + 2]
        self.at += 1
        symbol = token.kind == "symbol"
        if token.text == "(":
            formula = self.group(self.wide)
            self.take(")")
            return formula
        if token.kind == "binder":
            return self.binding(token, None, wide)
        if token.text in PREFIX and (symbol or following.text not in ("(", ",", ")", "")):
            return [PREFIX[token.text]["constant"], self.expression(PREFIX[token.text]["reach"], wide)]
        if token.text in QUANTIFIERS and (symbol or self.is_name(self.at)):
            return self.binding(token, QUANTIFIERS[token.text]["constant"], wide)
        if token.kind not in ("name", "quoted"):
            raise self.unexpected(self.at - 1)
        if self.dotted():
            return self.binding(token, _name(token), wide)
        formula = self.reference(token)
        return [formula, *self.arguments(self.wide or token.text not in PREFIX)] if following.text == "(" else formula

    def arguments(self, wide: bool) -> list[Formula]:
        """NLTK allows no bare infix operator in an argument. Here one belongs to the λ or quantifier before it."""
        self.take("(")
        found = [self.argument(wide)]
        while self.tokens[self.at].text == ",":
            self.at += 1
            found.append(self.argument(wide))
        self.take(")")
        return found

    def argument(self, wide: bool) -> Formula:
        token, following = self.tokens[self.at : self.at + 2]
        if following.text != ":" or token.kind not in ("name", "quoted"):
            return self.group(wide)
        self.at += 2
        return [ROLE + _name(token), self.group(wide)]

    def binding(self, binder: Token, quantifier: str | None, wide: bool) -> Formula:
        names, known = self.variables(binder), len(self.constants)
        self.scope[:0] = reversed(names)
        reach = _WHOLE if self.wide else OPERATORS["abstraction" if quantifier is None else "quantification"]
        body = self.operations(self.expression(reach, wide), _WHOLE if wide else 0, wide)
        del self.scope[: len(names)]
        self.left |= set(names)
        for name in names:
            if len(name) > 1 and set(name) <= set(self.constants[known:]):
                raise fault(f"{name} is one variable in the meaning", self.text, binder.start, "space the letters out")
            body = Function(body) if quantifier is None else [quantifier, Function(body)]
        return body

    def variables(self, binder: Token) -> list[str]:
        """The names up to the dot. Without a dot, the first name and those after it that look like variables."""
        if not self.is_name(self.at):
            raise self.unexpected(self.at)
        start, dot = self.at, self.dotted()
        end = dot or start + 1
        while VARIABLE.fullmatch(text := self.tokens[end].text) and (text.islower() or binder.text.isascii()):
            end += 1  # In ∀x P(x), P begins the body. After one of NLTK's own binders it is a variable.
        self.at = end + bool(dot)
        return list(map(_name, self.tokens[start:end]))

    def dotted(self) -> int:
        """Where the dot is, if some names and a dot come next."""
        end = self.at
        while self.is_name(end):
            end += 1
        return end if end > self.at and self.tokens[end].text == "." else 0

    def is_name(self, at: int) -> bool:
        kind, text, _ = self.tokens[at]
        return kind in ("name", "quoted") and (text not in KEYWORDS or self.tokens[at + 1].text == ".")

    def reference(self, token: Token) -> Formula:
        if (name := _name(token)) in self.scope:
            return self.scope.index(name)
        if name in self.left:
            advice = "put brackets around all that the λ or quantifier should cover"
            raise fault(f"{name} is outside its binder in the meaning", self.text, token.start, advice)
        self.constants.append(name)
        return name

    def take(self, text: str) -> None:
        if self.tokens[self.at].text != text:
            raise self.unexpected(self.at)
        self.at += 1

    def unexpected(self, at: int) -> NotationError:
        kind, text, start = self.tokens[at]
        advice = 'a name with other characters than letters, digits, _ and primes needs quotes, as in "ice-cream"'
        if kind != "symbol":
            advice = "arguments stand in brackets, as in see(adam,eve), and a name with spaces needs quotes"
        return unexpected(self.text, start, "meaning", advice * (text not in ("(", ")", ",")))


def _token(found: regex.Match[str]) -> Token:
    return Token(found.lastgroup or "", found["quoted"] or found[0].translate(_PLAIN), found.start())


def _name(token: Token) -> str:
    return unquoted(token.text) if token.kind == "quoted" else token.text
