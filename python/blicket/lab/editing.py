"""Copying a grammar to edit it, printing it as clingo gets it, and checking it without a corpus."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blicket.errors import InputError, Note, Place
from blicket.files import BUNDLED, PathLike, read_text, reporting
from blicket.grammar.checking import check_meanings, check_names, idle_edits, sample_signs
from blicket.grammar.grammar import Grammar
from blicket.grammar.idleness import OFFERED, Idleness
from blicket.lab.grammars import grammars
from blicket.logic.notation import read_meaning
from blicket.model import Model
from blicket.saving import write_atomically
from blicket.solver.client import Solver
from blicket.solver.data import write
from blicket.solver.family import members
from blicket.solver.patterns import Patterns
from blicket.solver.rules import DEFAULT_RULES, Rules, shipped
from blicket.solver.spelling import Slip, slips
from blicket.views.text import printable

#: Meanings that between them have a transitive verb, a clause as an argument, a bound variable and a shared one.
TRIALS = ("f(a,b)", "g(f(h(a),b))", r"q(\x.f(x,a))", "k(a,f(a,b))")
#: The folder of the rules that serve one direction each by design.
MACHINERY = "machinery"


@dataclass(frozen=True)
class Copy:
    entry: Path
    files: tuple[Path, ...]

    def json(self) -> dict[str, Any]:
        return {"rules": str(self.entry), "files": [str(file) for file in self.files]}

    def __str__(self) -> str:
        return printable(f"wrote {self.entry} with its includes and variants; edit it, and pass it as --rules")


def copy_rules(folder: PathLike) -> Copy:
    """Write the default grammar and its variants to a folder. A file that was edited there is never replaced."""
    sources = {Path(file.name).resolve(): file.text for path in shipped().values() for file in Rules.read(path).files}
    texts = {Path(folder) / path.relative_to(BUNDLED): text for path, text in sources.items()}
    for target, text in texts.items():
        if target.exists() and read_text(target) != text:
            raise InputError("this file would be overwritten; choose another folder", Place(str(target)))
    for target, text in texts.items():
        with reporting(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, text)
    return Copy(Path(folder) / DEFAULT_RULES.name, tuple(texts))


@dataclass(frozen=True)
class Program:
    text: str

    def json(self) -> dict[str, Any]:
        return {"program": self.text}

    def __str__(self) -> str:
        return "\n".join(map(printable, self.text.split("\n")))


def dump_rules(source: PathLike = DEFAULT_RULES, member: int | None = None, meaning: str | None = None) -> Program:
    """The rules as one program. `member` counts a family's grammars from 1, and `meaning` adds its facts."""
    rules = Rules.read(source)
    if member is not None:
        family = members(rules)
        if not 1 <= member <= len(family):
            raise InputError(f"there is no member {member}; they go from 1 to {len(family)}", Place(str(source)))
        rules = family[member - 1].rules
    lines = []
    for file in rules.files:
        lines.append(f"\n% {printable(file.name)}")
        lines += [line.rstrip().expandtabs() for line in file.program().split("\n") if line.strip()]
    if meaning is not None:
        shape = Model(grammar=Grammar(rules)).interpreter.instances(read_meaning(meaning))[0].shape
        lines += [f"\n% {printable(meaning)}", *(f"{write(fact)}." for fact in shape.facts())]
    return Program("\n".join(lines).lstrip())


@dataclass(frozen=True)
class Checked:
    #: The name of the grammar, or of each member of the family.
    grammars: tuple[str, ...]
    #: What is no mistake for certain, but may be one.
    doubts: tuple[str, ...]

    def json(self) -> dict[str, Any]:
        return {"ok": True, "grammars": list(self.grammars), "warnings": list(self.doubts)}

    def __str__(self) -> str:
        if len(self.grammars) == 1:
            return printable(f"{self.grammars[0]}: no mistakes found")
        lines = [printable(f"  {number}  {name}") for number, name in enumerate(self.grammars, 1)]
        return "\n".join([f"a family of {len(lines)} grammars (answer sets): no mistakes found", *lines])


def check_rules(source: PathLike = DEFAULT_RULES) -> Checked:
    """Raise the first mistake in a grammar, or in any member of a family."""
    family = grammars([source])
    with warnings.catch_warnings(action="ignore", category=Note):
        found = [{str(slip.error): slip for slip in _check(rules)} for _, rules in family]
    for text, slip in found[0].items():
        if not slip.harmless and all(text in each for each in found):  # An edit may serve some members only.
            raise slip.error
    own = tuple(f"{file.name}:" for file in Rules.read(source).files)  # A member has a file of its choices too.
    doubts = [text for each in found for text, slip in each.items() if slip.harmless and text.startswith(own)]
    return Checked(tuple(name for name, _ in family), tuple(dict.fromkeys(doubts)))


def _check(rules: Rules) -> list[Slip]:
    grammar = Grammar(rules)
    suspects = rules.edits
    if not suspects:  # These are the project's own files, which may have been edited in place.
        check_names(rules, rules.statements, grammar.declared)
        suspects = tuple(each for each in rules.statements if Path(each.place.file).parent.name != MACHINERY)
    check_meanings(grammar.solver, grammar.declared)
    priors = _try_every_rule(grammar)
    idle = idle_edits(rules, suspects, grammar.declared, switches=bool(rules.edits))
    if all(each.harmless for each in idle):
        for error in Idleness(rules, Patterns(rules, set()), grammar.declared).computed(priors):
            raise error
    return [*slips(rules, rules.edits), *(each for each in idle if rules.edits or not each.harmless)]


def _try_every_rule(grammar: Grammar) -> set[str]:
    """Ask what learning and parsing would, and once more with no rule left out. Return the priors that are offered."""
    priors = set()
    conjoined = [f"{name}(f(a,b),g(c))" for name in sorted(grammar.declared.conjunctions)[:1] if name.isidentifier()]
    with Solver(grammar.rules, slicing=False) as solver:
        solver.ask(sample_signs(grammar.rules, grammar.declared), {})
        for meaning in (*TRIALS, *conjoined):
            for shape, _ in Model(grammar=grammar).interpreter.instances(read_meaning(meaning)):
                grammar.graph(shape)
                priors |= {row[-1] for row in solver.ask(list(shape.facts()), dict([OFFERED]))[OFFERED.name]}
    return priors
