"""Terms from notations that write a function and then its arguments, with spaces between them."""

from collections.abc import Callable

from lark import Token, Tree

from blicket.logic.syntax import Syntax, fault
from blicket.logic.terms import Apply, Lambda, Term


def prefix_term(root: Syntax, text: str, constant: Callable[[Token, int], str]) -> Term:
    """The term of a tree of applications and abstractions. `constant` names a free token with so many arguments."""

    def build(tree: Syntax, scope: tuple[str, ...], arguments: tuple[Term, ...] = ()) -> Term:
        if not isinstance(tree, Tree):
            head = scope.index(tree) if tree in scope else constant(tree, len(arguments))
            return Apply(head, arguments) if arguments else head
        parts: Syntax = tree.children
        if tree.data == "application":
            return build(parts[0], scope, (*[build(part, scope) for part in parts[1:]], *arguments))
        if arguments:
            raise fault("a lambda is applied to arguments in the meaning", text, parts[0].start_pos)
        return Lambda(build(parts[-1], (str(parts[0]), *scope)))

    return build(root, ())
