"""A universal grammar as text: a rule file, and the files that it includes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from blicket.errors import Place, RuleError
from blicket.files import BUNDLED, PathLike, read_text

DEFAULT_RULES = BUNDLED / "grammar_rules.lp"

STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT_OR_STRING = re.compile(rf"(?P<string>{STRING})|%\*.*?\*%|%[^\n]*", re.DOTALL)
_DIRECTIVE = re.compile(rf"{STRING}|#(?P<name>include|script)\b(?:\s*(?P<file>{STRING})\s*\.)?")
STATEMENT = re.compile(rf"(?=\S)(?:{STRING}|\.\.|[^.])+\.?")


class RuleFile(NamedTuple):
    #: The file's path when it was read from disk, and its bare name once it is saved in a model.
    name: str
    text: str

    def code(self) -> str:
        """The text with its comments blanked, and each character in its place."""
        return _COMMENT_OR_STRING.sub(lambda found: found["string"] or blank(found[0]), self.text)

    def place(self, offset: int) -> Place:
        return Place(self.name, self.text.count("\n", 0, offset) + 1)

    def includes(self) -> Iterator[tuple[str, Place]]:
        for found in _DIRECTIVE.finditer(self.code()):
            if found["name"] == "script":
                raise RuleError("#script would run code, which rule files may not do", self.place(found.start()))
            if found["name"] and not found["file"]:
                raise RuleError('write an include as #include "file.lp".', self.place(found.start()))
            if found["name"]:
                yield found["file"][1:-1], self.place(found.start())

    def program(self) -> str:
        """What clingo gets. It never sees a directive, so it opens no file and runs no code."""
        return _DIRECTIVE.sub(lambda found: blank(found[0]) if found["name"] else found[0], self.code())

    def statements(self) -> Iterator[tuple[str, Place]]:
        for found in STATEMENT.finditer(self.program()):
            yield " ".join(found[0].split()), self.place(found.start())


def blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


@dataclass(frozen=True)
class Rules:
    files: tuple[RuleFile, ...]

    @classmethod
    def read(cls, path: PathLike = DEFAULT_RULES) -> "Rules":
        """An include is looked for beside the file that asks for it, and then among the project's rules."""
        found: dict[Path, RuleFile] = {}

        def visit(file: Path) -> None:
            if file.resolve() in found:
                return
            found[file.resolve()] = rules = RuleFile(str(file), read_text(file))
            for name, place in rules.includes():
                there = [folder / name for folder in (file.parent, BUNDLED) if (folder / name).is_file()]
                if not there:
                    raise RuleError(f"the included file {name} is not in {file.parent.resolve()}", place)
                visit(there[0])

        visit(Path(path))
        return cls(tuple(found.values()))

    @cached_property
    def programs(self) -> tuple[str, ...]:
        """Each file's program, pushed down so that a line number in clingo's messages tells the file."""
        programs, above = [], 0
        for file in self.files:
            programs.append("\n" * above + file.program())
            above += file.text.count("\n") + 2
        return tuple(programs)

    def place(self, line: int, column: int) -> Place:
        """Where a line of `programs` comes from."""
        for file in self.files:
            length = file.text.count("\n") + 2
            if line <= length:
                return Place(file.name, min(line, file.text.rstrip().count("\n") + 1), column)
            line -= length
        return Place(self.files[0].name)

    def suspect(self, *patterns: str) -> Place:
        """The likely place of a fault: the first statement to fit a pattern, among those not shipped."""
        shipped = {text for file in Rules.read().files for text, _ in file.statements()}
        own = [each for file in self.files for each in file.statements() if each[0] not in shipped]
        fitting = (place for pattern in patterns for text, place in own if re.search(pattern, text))
        return next(fitting, Place(self.files[0].name))

    def find(self, text: str) -> Place:
        return self.suspect(re.escape(text))

    @cached_property
    def quoted(self) -> frozenset[str]:
        """The constants that the rules could single out: every string that they quote, if any reads `named`."""
        if not any(re.search(r"\bnamed\b", program) for program in self.programs):
            return frozenset()
        strings = (text for program in self.programs for text in re.findall(STRING, program))
        return frozenset(re.sub(r"\\(.)", r"\1", text[1:-1]) for text in strings)

    def same_as(self, other: "Rules") -> bool:
        """Whether only comments, layout and file names tell the two apart."""
        return sorted(map(str.split, self.programs)) == sorted(map(str.split, other.programs))
