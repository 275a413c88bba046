"""Lexical entries, and the two halves into which a learner factors them."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from blicket.logic.categories import Category
from blicket.logic.terms import Term
from blicket.logic.types import Type

Words = tuple[str, ...]


class Entry(NamedTuple):
    """φ := σ : μ"""

    words: Words
    category: Category
    meaning: Term


class Lexeme(NamedTuple):
    """A piece of meaning μ of type τ, which says nothing about word order."""

    meaning: Term
    type: Type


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
