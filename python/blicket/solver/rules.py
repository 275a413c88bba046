"""A universal grammar as text: a rule file, and the files that it includes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from blicket.errors import Place, RuleError
from blicket.files import BUNDLED, PathLike, located, read_text
from blicket.solver.statements import STRING, Statement, blank, outline, statements

DEFAULT_RULES = BUNDLED / "grammar_rules.lp"
VARIANTS = BUNDLED / "asp" / "variants"
LARGEST_NUMBER = 2**31 - 1

_COMMENT_OR_STRING = re.compile(rf"{STRING}|(?P<block>%\*)|(?P<line>(?:%|#!)[^\n]*)")
_BLOCK_MARK = re.compile(r"%\*|\*%")
_DIRECTIVE = re.compile(rf"{STRING}|#(?P<name>include|script)\b(?:\s*(?P<file>{STRING})\s*\.)?")
_SHOW = re.compile(rf"{STRING}|(?P<name>#show)(?:{STRING}|\.\.|[^.])*\.?")
#: What clingo would misread, or would report without saying what to change.
_HAZARD = re.compile(rf'(?P<string>{STRING})|\b(?P<number>\d{{10,}})|(?P<quote>")|(?P<foreign>[^\s!-~])', re.ASCII)
_GOOD_STRING = re.compile(r'"(?:[^\\\0]|\\["\\n])*"')


class RuleFile(NamedTuple):
    #: The file's path when it was read from disk, and its bare name once it is saved in a model.
    name: str
    text: str

    def place(self, offset: int) -> Place:
        return Place(self.name, self.text.count("\n", 0, offset) + 1)

    def includes(self) -> Iterator[tuple[str, Place]]:
        code = _code(self)
        for found in _DIRECTIVE.finditer(code) if "#include" in code else ():
            if found["name"]:
                yield found["file"][1:-1], self.place(found.start())

    def program(self) -> str:
        """What clingo gets. It never sees a directive, so it opens no file and runs no code."""
        return _program(self)

    def statements(self) -> tuple[Statement, ...]:
        return statements(self.program(), self.name)


@lru_cache(maxsize=256)
def _program(file: RuleFile) -> str:
    text = _code(file)
    for name, directive in (("#include", _DIRECTIVE), ("#show", _SHOW)):
        if name in text:
            text = directive.sub(lambda found: blank(found[0]) if found["name"] else found[0], text)
    return text


@lru_cache(maxsize=256)
def _code(file: RuleFile) -> str:
    """The text with its comments blanked, and each character in its place. It is fit to show to clingo."""
    parts, done = [], 0
    while found := _COMMENT_OR_STRING.search(file.text, done):
        start, end = found.start(), _block_end(file, found.start()) if found["block"] else found.end()
        parts += [file.text[done:start], blank(file.text[start:end]) if found.lastgroup else found[0]]
        done = end
    code = "".join(parts) + file.text[done:]
    for found in _DIRECTIVE.finditer(code):
        if found["name"] == "script":
            raise RuleError("#script would run code, which rule files may not do", file.place(found.start()))
        if found["name"] and not found["file"]:
            raise RuleError('write an include as #include "file.lp".', file.place(found.start()))
    for found in _HAZARD.finditer(code):
        if cause := _hazard(found):
            raise RuleError(cause, file.place(found.start()))
    return code


def _block_end(file: RuleFile, start: int) -> int:
    depth = 0
    for mark in _BLOCK_MARK.finditer(file.text, start):
        depth += 1 if mark[0] == "%*" else -1
        if not depth:
            return mark.end()
    raise RuleError("this comment never ends; close it with *%", file.place(start))


def _hazard(found: re.Match[str]) -> str | None:
    if found["string"] and not _GOOD_STRING.fullmatch(found[0]):
        return r'a string may hold only the escapes \\, \" and \n; write a λ as two backslashes: "\\f a.f(a)"'
    if found["number"] and float(found[0]) > LARGEST_NUMBER:
        return f"clingo's numbers end at {LARGEST_NUMBER}, and this one would wrap around; use a smaller one"
    if found["quote"]:
        return 'this string does not end on its line; close it with "'
    if found["foreign"]:
        return f"{found[0]!r} cannot stand here; put text that is not a plain ASCII name in double quotes"
    return None


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about a name that is not among those known."""
    return "".join(f"; did you mean {each}?" for each in get_close_matches(name, sorted(known), 1))


def shipped() -> dict[str, Path]:
    """The grammars that come with the project, by name."""
    return {"default": DEFAULT_RULES, **{path.stem: path for path in sorted(VARIANTS.glob("*.lp"))}}


def _located(path: PathLike) -> Path:
    """A file, or else the shipped grammar of that name."""
    name = str(path)
    if Path(path).is_file() or not re.fullmatch(r"[\w-]+", name):
        return located(path)
    if name not in shipped():
        cause = f"this is neither a rule file nor a shipped grammar{suggestion(name, shipped())}"
        raise RuleError(cause, Place(name))
    return shipped()[name]


def _included(name: str, file: Path, place: Place) -> Path:
    """The file beside the one that asks for it. Failing that, a whole shipped grammar, but never a part of one."""
    beside = file.parent / name
    if beside.is_file() and not beside.samefile(file):
        return beside
    if BUNDLED / name in shipped().values():
        return BUNDLED / name
    near = suggestion(beside.name, {each.name for each in [*beside.parent.glob("*.lp"), DEFAULT_RULES]} - {file.name})
    raise RuleError(f"the included file {name} is not in {file.parent.resolve()}{near}", place)


@dataclass(frozen=True)
class Rules:
    files: tuple[RuleFile, ...]

    @classmethod
    def read(cls, path: PathLike = DEFAULT_RULES) -> Rules:
        """The rules of a file, or of a shipped grammar that is given by name."""
        found: dict[Path, RuleFile] = {}
        waiting = [_located(path)]
        while waiting:
            file = waiting.pop()
            if file.resolve() not in found:
                found[file.resolve()] = rules = RuleFile(str(file), read_text(file))
                waiting += reversed([_included(name, file, place) for name, place in rules.includes()])
        return cls(tuple(found.values()))

    def extended(self, file: RuleFile) -> Rules:
        return Rules((*self.files, file))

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

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        outline(self.programs)
        return tuple(statement for file in self.files for statement in file.statements())

    @cached_property
    def edits(self) -> tuple[Statement, ...]:
        """The statements that the default grammar lacks. A fault is likely to be among them."""
        default = Rules.read()
        texts = {file.text for file in default.files}
        changed = [each for file in self.files if file.text not in texts for each in file.statements()]
        known = {each.text for each in default.statements} if changed else set()
        return tuple(each for each in changed if each.text not in known)

    def find(self, *texts: str) -> Place:
        """The first statement that has one of some texts, spaces aside. Edits come first."""
        patterns = [re.compile(rf"(?<!\w){re.escape(text.replace(' ', ''))}(?!(?<=\w)\w)") for text in texts]
        for group in (self.edits, self.statements):
            for pattern in patterns:
                for each in group:
                    if pattern.search(each.text.replace(" ", "")):
                        return each.place
        return Place(self.files[0].name, 1)

    @cached_property
    def quoted(self) -> frozenset[str]:
        """The constants that the rules could single out: every string that they quote, if any reads `named`."""
        if not any(re.search(r"\bnamed\s*\(", program) for program in self.programs):
            return frozenset()
        strings = (text for program in self.programs for text in re.findall(STRING, program))
        return frozenset(re.sub(r"\\(.)", r"\1", text[1:-1]) for text in strings)

    def same_as(self, other: Rules) -> bool:
        """Whether only comments, layout and file names tell the two apart."""
        return sorted(map(str.split, self.programs)) == sorted(map(str.split, other.programs))
