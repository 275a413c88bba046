"""The files of COGS and SLOG: a sentence, a meaning with roles, and a case, with no header."""

import re
import zlib
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lark import Tree

from blicket.corpus.fields import example, read_words
from blicket.corpus.places import locating, skipped
from blicket.corpus.records import Candidate, Declaration, Observation, Record
from blicket.corpus.rows import Header, header_of, read_rows
from blicket.errors import InputError, NotationError, Place
from blicket.files import MAX_LINE, lines_of
from blicket.lexicon.notations import Notation, read_notation
from blicket.logic.notation import check_depth, read_type
from blicket.logic.syntax import Syntax, fault, syntax_tree
from blicket.logic.terms import ROLE, Apply, Lambda, Term
from blicket.logic.types import ENTITY, TRUTH, Function, Type

#: What gives a row away. The group is the separator.
ROW = re.compile(r'([\t,;|]) *"?(?:(?:\* )?[^\s(),;|]+ \( \w+(?: \. \w+)? = |LAMBDA \w+ \. )|(\t)primitive\s*$', re.M)

#: So many columns may follow the case.
MORE_COLUMNS = 20

_GRAMMAR = Path(__file__).with_suffix(".lark")
_LOCKED = 1
_PROPERTY = Function(ENTITY, TRUTH)

#: What each variable stands for, the innermost first: a noun with its star, or the question mark.
Scope = tuple[tuple[str, ...], ...]


def unlocked(path: Path, notation: Notation) -> Iterator[str] | None:
    """The lines of the corpus in a zip archive, if it has one under a password."""
    try:
        with ZipFile(path) as archive:
            members = [
                each
                for pattern in notation["members"]
                for each in archive.infolist()
                if fnmatchcase(each.filename, pattern)
            ]
            if not members or not members[0].flag_bits & _LOCKED:
                return None
            file = TextIOWrapper(archive.open(members[0], pwd=notation["password"].encode()), "utf-8-sig")
            return iter(list(iter(partial(file.readline, MAX_LINE + 1), "")))
    except (BadZipFile, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise InputError(f"the archive cannot be read: {error}", Place(str(path))) from None


def read_roles(pieces: Iterable[str], name: str, notation: Notation) -> Iterator[Record]:
    header, lines = _header(enumerate(lines_of(pieces), 1))
    articles = dict.fromkeys((notation["definite"], notation["indefinite"]), Function(_PROPERTY, ENTITY))
    declared = {**articles, notation["question"]: read_type(notation["question_type"])}
    yield Declaration(Place(name, 1), declared, subject=notation["subject"] or None)
    seen: set[tuple[str, int]] = set()
    for row in read_rows(lines, name, header):
        builder, cells = _Builder(notation), {part: "".join(own) for part, own in row.cells.items()}
        try:
            with locating(row.source, row.place):
                if row.fault or not cells["meaning"]:
                    raise InputError(row.fault or "the row has no meaning")
                words, meaning = read_words(cells["utterance"].rstrip(" .?")), builder.meaning(cells["meaning"])
        except InputError as error:
            yield skipped(error)
            continue
        if new := {use: kind for use, kind in builder.results.items() if use not in seen}:
            seen.update(new)
            yield Declaration(row.place, results=new)
        yield example(Observation(words, (Candidate(meaning),)), row.place)._replace(keys=row.keys)


def _header(lines: Iterator[tuple[int, str]]) -> tuple[Header, Iterator[tuple[int, str]]]:
    """The columns, and the lines that follow their names. Without names, they go by the first meaning with roles."""
    table, head = read_notation("table"), []
    for number, line in lines:
        if header := header_of(line, table):
            return header, lines
        head.append((number, line))
        if found := ROW.search(line):
            separator = found[1] or found[2]
            at = line[: found.start()].count(separator) if found[1] and separator != "," else 0
            titles = [*[""] * at, "utterance", "meaning", "case", *[""] * MORE_COLUMNS]
            columns = {part: [titles.index(part)] if part in titles else [] for part in table["columns"]}
            return Header(separator, titles, titles, columns), chain(head, lines)
    raise InputError("no row has a meaning with roles")


class _Builder:
    """No two meanings of the corpus get the same term, unless they differ only in the order of roles."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        #: The result of each constant that it has met, with its number of arguments.
        self.results: dict[tuple[str, int], Type] = {}

    def meaning(self, text: str) -> Term:
        tree = syntax_tree(text, "meaning", _GRAMMAR)
        if tree.data == "abstraction":
            return self.abstraction(tree, text)
        if len(tree.children) == 1 and tree.children[0].type == "NAME":
            return str(tree.children[0])
        if "?" in text:
            return check_depth(Apply(self.notation["question"], (Lambda(self.phrase(tree, (("?",),))),)))
        return check_depth(self.phrase(tree, ()))

    def phrase(self, tree: Syntax, scope: Scope) -> Term:
        noun = tuple(str(each) for each in tree.children if not isinstance(each, Tree))
        roles = [(".".join(each.children[:-1]), each.children[-1]) for each in tree.children[len(noun) :]]
        if not roles and noun in scope:
            return scope.index(noun)
        head, definite = noun[-1], len(noun) > 1
        modifiers = [each for each in roles if self.fits(each[0], "modifiers")]
        if len(modifiers) < len(roles):
            if modifiers or definite:
                raise NotationError(f"{head} has the roles of a verb, and the article or the modifier of a noun")
            self.results[head, 0] = TRUTH
            return Apply(head, tuple(Apply(ROLE + role, (self.phrase(each, scope),)) for role, each in roles))
        if not (roles or definite) and self.fits(head, "names"):
            return head
        self.results[head, min(len(roles), 1)] = TRUTH if roles else _PROPERTY
        conjuncts = Apply(head, (0,)), *(self.modifier(*each, (noun, *scope)) for each in roles)
        body = Lambda(Apply(self.notation["conjunction"], conjuncts)) if roles else head
        return Apply(self.notation["definite" if definite else "indefinite"], (body,))

    def modifier(self, role: str, tree: Syntax, scope: Scope) -> Term:
        """The noun's variable is the first argument of a relation."""
        if relation := role.partition(".")[2]:
            return Apply(relation, (0, self.phrase(tree, scope)))
        return self.phrase(tree, scope)

    def abstraction(self, tree: Syntax, text: str) -> Term:
        """A noun, or a verb with some roles. The variable of its event is left out."""
        atoms = [list(map(str, each.children)) for each in tree.children if isinstance(each, Tree)]
        head, *rest = atoms[0]
        if len(atoms) == len(rest) == 1:
            self.results[head, 0] = _PROPERTY
            return head
        scope = [str(each) for each in reversed(tree.children) if not isinstance(each, Tree) and each != rest[1]]
        if any(len(each) != 4 or each[0] != head or each[3] not in scope for each in atoms):
            raise fault("expected one noun, or the roles of one verb, in the meaning", text)
        self.results[head, 0] = TRUTH
        term: Term = Apply(head, tuple(Apply(ROLE + role, (scope.index(name),)) for _, role, _, name in atoms))
        for _ in scope:
            term = Lambda(term)
        return term

    def fits(self, name: str, key: str) -> bool:
        return any(fnmatchcase(name, each) for each in self.notation[key])
