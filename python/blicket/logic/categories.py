"""Syntactic categories. Which ones exist, and how they combine, is for the rule files to say."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

FORWARD = "/"
BACKWARD = "\\"

#: For some modes of slashes, the mark that abbreviates each.
MARKS: dict[str, str] = tomllib.loads(Path(__file__).with_name("slashes.toml").read_text(encoding="utf-8"))


class Variable(NamedTuple):
    """Stands for any category, or among features for any feature."""

    name: str

    def __str__(self) -> str:
        return self.name


class Attribute(NamedTuple):
    """A feature whose value is not yet known, as in `num=?n`. One with a value is the text `num=sg`."""

    name: str
    value: Variable

    def __str__(self) -> str:
        return f"{self.name}={self.value}"


type Feature = str | Variable | Attribute


class Primitive(NamedTuple):
    name: str
    features: tuple[Feature, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}[{','.join(map(str, self.features))}]" if self.features else self.name


class Functor(NamedTuple):
    result: Category
    slash: str
    argument: Category
    mode: str = "any"

    def __str__(self) -> str:
        result, argument = (
            f"({part})" if isinstance(part, Functor) else str(part) for part in (self.result, self.argument)
        )
        if argument.startswith("_"):  # It would be read as a mark on the slash.
            argument = f"({argument})"
        return f"{result}{self.slash}{MARKS.get(self.mode, f'[{self.mode}]')}{argument}"


type Category = Primitive | Functor | Variable


def feature(text: str) -> Feature:
    name, _, value = text.partition("=")
    return Attribute(name, Variable(value)) if value[:1] == "?" else Variable(text) if text[0] == "?" else text


def spine(category: Category) -> list[Category]:
    """A category, and what is left of it after each of its arguments."""
    found = [category]
    while isinstance(category, Functor):
        category = category.result
        found.append(category)
    return found


def arity(category: Category) -> int:
    return len(spine(category)) - 1


def featureless(category: Category) -> Category:
    if isinstance(category, Functor):
        return category._replace(result=featureless(category.result), argument=featureless(category.argument))
    return bare(category)


def bare(category: Category) -> Category:
    """The category without its features and slash modes."""
    if isinstance(category, Functor):
        return Functor(bare(category.result), category.slash, bare(category.argument))
    return Primitive(category.name) if isinstance(category, Primitive) else category


def primitives(category: Category) -> tuple[Primitive | Variable, ...]:
    """From the result outwards."""
    return primitives(category.result) + primitives(category.argument) if isinstance(category, Functor) else (category,)


def with_features(category: Category, features: Sequence[Mapping[str, str]]) -> Category:
    """The category with more features on each of its primitives. An attribute that it has keeps its value."""
    remaining = iter(features)

    def dressed(part: Category) -> Category:
        if isinstance(part, Functor):
            return part._replace(result=dressed(part.result), argument=dressed(part.argument))
        more = next(remaining)
        if isinstance(part, Variable):
            return part
        had = {str(each).partition("=")[0] for each in part.features}
        added = (feature(f"{name}={value}") for name, value in more.items() if name not in had)
        return Primitive(part.name, tuple(sorted({*part.features, *added}, key=str)))

    return dressed(category)
