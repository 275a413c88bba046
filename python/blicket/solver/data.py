"""ASP terms as plain data: a number, a string, or `(name, *arguments)`. A tuple has the empty name."""

import ast
import re
from functools import lru_cache
from typing import Any

type Fact = tuple[Any, ...]
type Data = int | str | Fact

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[^(),"]*\(|[^(),"]+|\)')


@lru_cache(maxsize=1 << 14)
def read(text: str) -> Any:
    """The data of a term as clingo prints it."""
    stack: list[list[Data]] = [[]]
    for token in _TOKEN.findall(text):
        if token[0] == '"':
            stack[-1].append(ast.literal_eval(token) if "\\" in token else token[1:-1])
        elif token[-1] == "(":
            stack.append([token[:-1]])
        elif token == ")":
            finished = tuple(stack.pop())
            stack[-1].append(finished)
        else:
            stack[-1].append(int(token) if token.removeprefix("-").isdigit() else (token,))
    return stack[0][0]


def write(data: Data) -> str:
    """A term as clingo would read it. This is for people: clingo gets facts as data, never as text."""
    if isinstance(data, int):
        return str(data)
    if isinstance(data, str):
        return '"' + re.sub(r'(["\\])', r"\\\1", data).replace("\n", r"\n") + '"'
    name, *arguments = data
    inside = ",".join(map(write, arguments)) + ("," if not name and len(arguments) == 1 else "")
    return f"{name}({inside})" if arguments or not name else name
