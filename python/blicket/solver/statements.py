"""The statements of a program, as clingo's parser reads them: what each one derives, and what it reads."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from blicket.errors import Place, RuleError
from blicket.solver.data import read, write
from blicket.solver.process import Worker, limits

STRING = r'"(?:[^"\\\n]|\\.)*"'

#: The arguments of a larger atom might be too deep to walk, so they are taken for variables.
_MOST_TERMS = 200
#: What the worker has made of each program, without the empty lines above it.
_OUTLINES: dict[str, list[Any]] = {}


class Predicate(NamedTuple):
    name: str
    arity: int

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"


class Atom(NamedTuple):
    predicate: Predicate
    #: As clingo prints it. A comparison is written as an atom, as in `!=(X,none)`.
    text: str

    @property
    def name(self) -> str:
        return self.predicate.name

    @property
    def terms(self) -> tuple[Any, ...]:
        """Its arguments as data. A variable looks like a constant, and arithmetic like a function with an odd name."""
        if self.text.count("(") > _MOST_TERMS:
            return (("_",),) * self.predicate.arity
        return tuple(read(self.text.replace(")|", ")"))[1:])

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(map(write, self.terms))


class Clause(NamedTuple):
    """One of the rules that a statement stands for. `p(1; 2).` has two."""

    heads: tuple[Atom, ...]
    #: The atoms that must hold for it to fire, those that must not, and those in its conditions and aggregates.
    needs: tuple[Atom, ...]
    denies: tuple[Atom, ...]
    tests: tuple[Atom, ...]
    comparisons: tuple[Atom, ...]

    @property
    def body(self) -> tuple[Atom, ...]:
        return (*self.needs, *self.denies, *self.tests)


class Statement(NamedTuple):
    #: On one line, with single spaces.
    text: str
    place: Place
    #: Where it starts and ends in its program.
    start: int
    end: int
    #: "rule" if its head is one atom, "choice", "constraint", or else clingo's name for the directive.
    kind: str
    clauses: tuple[Clause, ...]
    #: What a `#defined`, `#const` or `#program` names.
    names: Predicate | None

    @property
    def heads(self) -> list[Atom]:
        return [atom for clause in self.clauses for atom in clause.heads]

    @property
    def body(self) -> list[Atom]:
        return [atom for clause in self.clauses for atom in clause.body]

    @property
    def atoms(self) -> list[Atom]:
        return self.heads + self.body

    @property
    def declared(self) -> Predicate | None:
        """The predicate of a `#defined name/arity.`"""
        return self.names if self.kind == "Defined" else None

    @property
    def is_constraint(self) -> bool:
        return self.kind == "constraint"

    @property
    def is_choice(self) -> bool:
        return self.kind == "choice"


def outline(programs: Iterable[str], call: Callable[..., list[Any]] | None = None) -> None:
    """Have the programs that are new parsed. A solver lends its process, which saves starting one."""
    if new := [each for each in dict.fromkeys(text.lstrip("\n") for text in programs) if each not in _OUTLINES]:
        _OUTLINES.update(zip(new, (call or _call_once)("outlines", new), strict=True))


def _call_once(*question: Any) -> list[Any]:
    worker = Worker(*limits())
    try:
        return worker.call(*question)[0]
    except EOFError, OSError:
        raise RuleError("the solver stopped while it read the rules; look for a very deep term or large pool") from None
    finally:
        worker.stop()


@lru_cache(maxsize=512)
def statements(program: str, file: str = "") -> tuple[Statement, ...]:
    """Those before the first syntax error, which is for a solver to report."""
    outline([program])
    text = program.lstrip("\n")
    above = len(program) - len(text)
    return tuple(
        Statement(
            " ".join(text[start:end].split()),
            Place(file, above + line),
            above + start,
            above + end,
            kind,
            tuple(Clause(*map(_atoms, clause)) for clause in clauses),
            names and Predicate(*names),
        )
        for line, start, end, kind, clauses, names in _OUTLINES[text]
    )


@lru_cache(maxsize=4096)
def _atoms(rows: tuple[tuple[str, int, str], ...]) -> tuple[Atom, ...]:
    return tuple(Atom(Predicate(name, arity), text) for name, arity, text in rows)


def without(program: str, unwanted: Callable[[Statement], bool]) -> str:
    """The program less some statements, with each of the others in its place."""
    parts, done = [], 0
    for each in filter(unwanted, statements(program)):
        parts += [program[done : each.start], blank(program[each.start : each.end])]
        done = each.end
    return "\n".join(map(str.rstrip, "".join([*parts, program[done:]]).split("\n"))).rstrip()


def blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
