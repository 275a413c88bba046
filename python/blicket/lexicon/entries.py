"""Lexical entries, and the two halves into which a learner factors them."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from blicket.logic.categories import Category
from blicket.logic.terms import Term, constants
from blicket.logic.types import Type, uncurry

Words = tuple[str, ...]


class Entry(NamedTuple):
    """φ := σ : μ"""

    words: Words
    category: Category
    meaning: Term


@dataclass(frozen=True, eq=False)
class Lexeme:
    """A piece of meaning μ of type τ, which says nothing about word order.

    Equal lexemes are one object, so that they hash quickly: use `lexeme_of`.
    """

    meaning: Term
    type: Type
    constants: tuple[str, ...]
    #: The type that it yields in the end.
    result: str


_lexemes: WeakValueDictionary[tuple[Term, Type], Lexeme] = WeakValueDictionary()


def lexeme_of(meaning: Term, kind: Type) -> Lexeme:
    found = _lexemes.get((meaning, kind))
    if found is None:
        found = _lexemes[meaning, kind] = Lexeme(meaning, kind, tuple(constants(meaning)), uncurry(kind)[1])
    return found


@dataclass(frozen=True, eq=False)
class Template:
    """A category σ for the type τ, with the function that fits a meaning of that type to it.

    SOV and OSV verbs have one category and two templates. Equal templates are one object: use `template`.
    """

    type: Type
    category: Category
    fitting: Term


@cache
def template(kind: Type, category: Category, fitting: Term) -> Template:
    return Template(kind, category, fitting)
