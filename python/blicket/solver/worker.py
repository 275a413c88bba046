"""The process in which clingo runs, and the only module that imports it.

It is started as a script, and imports nothing of blicket. It answers one question after another
from standard input. Clingo's messages go straight to standard error: a Python logger would
abort the process on a message that cuts a character in two.
"""

import faulthandler
import marshal
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any

import clingo
from clingo import ast
from clingo.ast import AST, ASTType

#: The parts of a clause, as in statements.py.
HEADS, NEEDS, DENIES, TESTS, COMPARISONS = range(5)
#: In the order of `ast.ComparisonOperator`.
RELATIONS = (">", "<", "<=", ">=", "!=", "=")

#: The part of a clause that an atom is in, and its name, arity and text.
Found = tuple[int, tuple[str, int, str]]
#: The atoms of each literal that was met in a body. Many recur.
LITERALS: dict[str, list[Found]] = {}


@lru_cache(maxsize=1 << 16)
def symbol(data: Any) -> clingo.Symbol:
    if isinstance(data, int):
        return clingo.Number(data)
    if isinstance(data, str):
        return clingo.String(data)
    return clingo.Function(data[0], [symbol(argument) for argument in data[1:]])


def answers(programs: list[str], facts: list[Any], most: int, separator: str) -> list[str]:
    """The shown terms of up to `most` answer sets, each as one text.

    Without a separator, the text is that of one tuple, which is the fast way out of clingo.
    """
    control = clingo.Control(["--warn=none", "--opt-mode=ignore", f"--models={most}"])
    for program in programs:
        control.add(program)
    with control.backend() as backend:
        for fact in facts:
            backend.add_rule([backend.add_atom(symbol(fact))])
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        shown = (model.symbols(shown=True) for model in models)
        return [separator.join(map(str, each)) if separator else str(clingo.Tuple_(each)) for each in shown]


def outlines(programs: list[str]) -> list[list[Any]]:
    """The statements of each program. A node costs microseconds to visit, so terms are printed and not walked."""
    return [list(outline(program)) for program in programs]


def outline(program: str) -> Iterator[Any]:
    nodes: list[AST] = []
    with suppress(RuntimeError):  # The first syntax error ends it without a word.
        ast.parse_string(program, nodes.append, message_limit=0)
    lines = program.encode().split(b"\n")
    starts = [0, *accumulate(len(line) + 1 for line in program.split("\n"))]
    for node in nodes[1:]:  # The parser opens with a #program of its own.
        location, kind = node.location, node.ast_type.name
        start, end = [starts[line - 1] + len(lines[line - 1][: column - 1].decode()) for _, line, column in location]
        if kind in ("Defined", "Definition", "Program"):
            yield location.begin.line, start, end, kind, [], (node.name, node.arity if kind == "Defined" else 0)
        else:
            found = [clause(each, kind) for each in (node.unpool() if ";" in program[start:end] else [node])]
            yield location.begin.line, start, end, found[0][0], [parts for _, parts in found], None


def clause(node: AST, kind: str) -> tuple[str, list[Any]]:
    """What sort of statement a node without pools is, and its atoms."""
    if kind == "Rule":
        found = list(atoms(head := node.head, HEADS, text := str(head)))
        derived = [atom[2] for part, atom in found if part == HEADS]
        kind = "rule" if derived == [text] else "choice" if derived else "constraint"
        for literal in node.body:
            if (text := str(literal)) not in LITERALS:
                LITERALS[text] = list(atoms(literal, NEEDS, text))
            found += LITERALS[text]
    else:
        found = list(atoms(node, HEADS if kind == "External" else TESTS, ""))
    return kind, [tuple([atom for at, atom in found if at == part]) for part in range(5)]


def atoms(node: AST, part: int, text: str) -> Iterator[Found]:
    kind = node.ast_type
    if kind == ASTType.Literal:
        if text.startswith("not "):
            part, text = DENIES if part == NEEDS else TESTS, text.removeprefix("not ").removeprefix("not ")
        kind = (node := node.atom).ast_type
    if kind == ASTType.SymbolicAtom:
        term = node.symbol
        while text[0] == "-":
            term = term.argument
            text = str(term)
        yield part, (text.partition("(")[0], len(term.arguments) if "(" in text else 0, text)
    elif kind == ASTType.Comparison:
        guard = node.guards[0]
        name = RELATIONS[guard.comparison] if part == NEEDS else "?"
        yield COMPARISONS, (name, 2, f"{name}({node.term},{guard.term})")
    else:
        for key in node.child_keys:
            # What an element of an aggregate derives is called its condition.
            derives = part == HEADS and (kind == ASTType.HeadAggregateElement or key not in ("condition", "body"))
            for each in [child] if isinstance(child := getattr(node, key), AST) else child or ():
                yield from atoms(each, HEADS if derives else TESTS, str(each))


def serve(seconds: float, memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A tighter bound is already in force, or the system sets none.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    with suppress(EOFError):
        while True:
            (name, *arguments), started = marshal.load(sys.stdin.buffer), time.process_time()
            # Grounding cannot be interrupted. This watchdog ends it even if the parent process is gone.
            faulthandler.dump_traceback_later(seconds, exit=True)
            reply = (answers if name == "answers" else outlines)(*arguments)
            faulthandler.cancel_dump_traceback_later()
            # As one string of bytes, a reply is read in one call.
            marshal.dump(marshal.dumps((reply, time.process_time() - started)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(float(sys.argv[1]), int(sys.argv[2]))
