"""The typed skeleton of a meaning, which is all that the rules see of it. `asp/machinery/meaning.lp` reads it."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from blicket.errors import ObservationError
from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import encode_type
from blicket.grammar.signature import Signature
from blicket.logic.terms import Apply, Lambda, Term, conjuncts, expand, free_variables, in_order, role_of, without_role
from blicket.logic.types import ENTITY, TRUTH, Function, Type, curry, uncurry
from blicket.solver.data import Fact

MAX_NODES = 120
MAX_VARIABLES = 30
MAX_CONJUNCTS = 8


class Node(NamedTuple):
    kind: Literal["constant", "conjoined", "application", "occurrence", "variable"]
    type: Type
    #: For an occurrence, this is the variable.
    arguments: tuple[int, ...] = ()
    #: The variables of the λs that stand directly above the node.
    binders: tuple[int, ...] = ()
    #: The constant, if it is one that the rules quote.
    name: str = ""
    #: The role of each argument, if any has one.
    roles: tuple[str, ...] = ()


class Shape(NamedTuple):
    nodes: tuple[Node, ...]
    root: int
    #: The subterms that stand once for all their copies.
    shared: tuple[int, ...]
    subject: str
    #: What the entries of a starting lexicon are in this meaning, where the rules would not offer them.
    written: tuple[Fact, ...] = ()

    def facts(self) -> Iterator[Fact]:
        yield from self.written
        yield from (("root", self.root), ("subject", (self.subject,)))
        yield from (("shared", node) for node in self.shared)
        variables = [*self.shared, *(variable for node in self.nodes for variable in node.binders)]
        yield from (("variable", variable, 1 << bit) for bit, variable in enumerate(variables))
        for index, node in enumerate(self.nodes):
            yield ("type", index, encode_type(node.type))
            yield from (("bound", variable, index) for variable in node.binders)
            if node.kind == "occurrence":
                yield ("occurrence", index, node.arguments[0])
            elif node.kind != "variable":
                yield from ((node.kind, index), ("arity", index, len(node.arguments)))
                yield from (("argument", index, at, child) for at, child in enumerate(node.arguments, 1))
            yield from (("role", index, at, role) for at, role in enumerate(node.roles, 1) if role)
            if node.name:
                yield ("named", index, node.name)


def transitive(subject: str) -> Shape:
    """The shape of a verb with two names."""
    return Shape((Node("constant", ENTITY), Node("constant", ENTITY), Node("constant", TRUTH, (0, 1))), 2, (), subject)


class Instance(NamedTuple):
    """A meaning, as its shape and the constant at each node."""

    shape: Shape
    names: tuple[str, ...]


def instances(meaning: Term, signature: Signature, grammar: Declarations, quoted: frozenset[str]) -> list[Instance]:
    """A meaning as a tree. If it repeats a subterm, then also with the copies as one node."""
    tree = _Builder(signature, grammar, quoted, set())
    found = [tree.instance(meaning)]
    if len(set(tree.arguments)) < len(tree.arguments):
        copies = {term for term, count in Counter(tree.arguments).items() if count > 1}
        found.append(_Builder(signature, grammar, quoted, _outermost(meaning, copies)).instance(meaning))
    return [each for each in found if each is found[0] or each.shape.shared]


def _outermost(meaning: Term, copies: set[Term]) -> set[Term]:
    """The closed copies that are still repeated when what is inside a copy is not counted."""

    def visit(term: Term) -> Iterator[Term]:
        if term in copies and not free_variables(term):
            yield term
        elif isinstance(term, Lambda | Apply):
            for part in term.arguments if isinstance(term, Apply) else term:
                yield from visit(part)

    return {term for term, count in Counter(visit(meaning)).items() if count > 1}


def _placed(arguments: tuple[Term, ...]) -> tuple[Term, ...]:
    """Those without a role, which alone count in the type of a constant."""
    return tuple([each for each in arguments if not role_of(each)])


class _Builder:
    """Numbers the nodes of one meaning and gives each a type. New constants enter the signature."""

    def __init__(self, signature: Signature, grammar: Declarations, quoted: frozenset[str], copies: set[Term]):
        self.signature, self.grammar, self.quoted, self.copies = signature, grammar, quoted, copies
        self.nodes: list[Node] = []
        self.names: list[str] = []
        self.arguments: list[Term] = []
        self.shared: dict[Term, int] = {}
        self.untyped: set[int] = set()

    def instance(self, meaning: Term) -> Instance:
        root = self.place(meaning, ENTITY if isinstance(meaning, str) else TRUTH, ())
        if len(self.shared) + sum(len(node.binders) for node in self.nodes) > MAX_VARIABLES:
            raise ObservationError("too large", f"the meaning has more than {MAX_VARIABLES} variables")
        shape = Shape(tuple(self.nodes), root, tuple(self.shared.values()), self.signature.subject)
        return Instance(shape, tuple(self.names))

    def add(self, node: Node, name: str = "") -> int:
        if len(self.nodes) == MAX_NODES:
            raise ObservationError("too large", f"the meaning has more than {MAX_NODES} nodes")
        self.nodes.append(node._replace(name=name) if name in self.quoted else node)
        self.names.append(name)
        return len(self.nodes) - 1

    def place(self, term: Term, expected: Type, scope: tuple[int, ...]) -> int:
        """The node of a term, under its λs. A constant that lacks some declared arguments is η-expanded."""
        binders: list[int] = []
        while isinstance(term := self.saturated(term), Lambda):
            if isinstance(expected, Function):
                binders.append(self.add(Node("variable", expected.argument)))
                expected = expected.result
            else:
                binders.append(self.add(Node("variable", ENTITY)))
                self.untyped.add(binders[-1])
                expected = TRUTH
            term, scope = term.body, (binders[-1], *scope)
        node = self.node(term, expected, scope)
        if binders:
            self.nodes[node] = self.nodes[node]._replace(binders=tuple(binders))
        return node

    def saturated(self, term: Term) -> Term:
        head, given = (term.head, len(_placed(term.arguments))) if isinstance(term, Apply) else (term, 0)
        kind = self.signature.type_of(head) if isinstance(head, str) else None
        if kind is None or (not given and kind in self.grammar.primitive_types):
            return term
        wanted = len(uncurry(kind)[0])
        if given > wanted:
            raise ObservationError("ill-typed", f"{head} has the type {kind}, but is given {given} arguments")
        return expand(term, wanted - given)

    def argument(self, term: Term, expected: Type, scope: tuple[int, ...]) -> int:
        self.arguments.append(term)
        if term not in self.copies:
            return self.place(term, expected, scope)
        if term not in self.shared:
            copies, self.copies = self.copies, set()
            node = self.place(term, expected, ())
            self.copies = copies
            if self.nodes[node].binders:  # A function is no participant that two verbs could share.
                return node
            self.shared[term] = node
        return self.add(Node("occurrence", self.nodes[self.shared[term]].type, (self.shared[term],)))

    def node(self, term: Term, expected: Type, scope: tuple[int, ...]) -> int:
        head, arguments = term if isinstance(term, Apply) else (term, ())
        arguments, named = _placed(arguments), [each for each in in_order(arguments) if role_of(each)]
        if named and (isinstance(head, int) or head in self.grammar.connectives):
            raise ObservationError("ill-typed", "only a constant that is no connective can have arguments with roles")
        if isinstance(head, int):
            return self.variable(scope[head], arguments, expected, scope)
        assert isinstance(head, str)
        key = (head, len(arguments))
        if arguments and head in self.grammar.connectives and key not in self.signature.results:
            return self.connective(Apply(head, arguments), expected, scope)
        if head in self.grammar.type_keeping and len(arguments) == 1 and not named:
            child = self.argument(arguments[0], expected, scope)
            return self.add(Node("constant", self.type_of(child), (child,)), head)
        declared = self.signature.type_of(head)
        kind = self.signature.perceived.get(head) or self.grammar.types.get(head)
        fits = kind is not None and len(uncurry(kind)[0]) == len(arguments)
        known = declared or (kind if fits else self.signature.inferred.get(key))
        if arguments and isinstance(arguments[0], Lambda) and key in self.signature.binders and not declared:
            known = curry([ENTITY] * len(arguments), self.signature.binders[key])
        result = known or curry([ENTITY] * len(arguments), self.signature.results.get(key, expected))
        children = []
        for position, argument in enumerate(arguments, 1):
            assert isinstance(result, Function)
            children.append(self.argument(argument, result.argument, scope))
            if declared and self.names[children[-1]] in self.signature.declared:
                self.check(head, position, result.argument, children[-1])
            result = result.result
        if known is None:
            self.signature.inferred[key] = curry([self.type_of(child) for child in children], result)
        roles = (*[""] * len(children), *map(role_of, named)) if named else ()
        children += [self.argument(without_role(each), ENTITY, scope) for each in named]
        return self.add(Node("constant", result, tuple(children), roles=roles), head)

    def connective(self, term: Apply, expected: Type, scope: tuple[int, ...]) -> int:
        assert isinstance(term.head, str)
        conjoined = term.head in self.grammar.conjunctions and len(term.arguments) > 1
        parts = list(conjuncts(term) if conjoined else term.arguments)
        if conjoined and len(parts) > (free := self.grammar.free_conjuncts) > 1:
            together = slice(0, 1 - free) if self.grammar.first_conjuncts_together else slice(free - 1, None)
            parts[together] = [Apply(term.head, tuple(parts[together]))]
        if len(parts) > MAX_CONJUNCTS:
            raise ObservationError("too large", f"{term.head} has more than {MAX_CONJUNCTS} arguments")
        children = tuple(self.argument(part, TRUTH if expected == ENTITY else expected, scope) for part in parts)
        kind = self.type_of(children[0])
        return self.add(Node("conjoined", kind, children) if conjoined else Node("constant", kind, children), term.head)

    def variable(self, variable: int, arguments: tuple[Term, ...], expected: Type, scope: tuple[int, ...]) -> int:
        children = [self.argument(argument, ENTITY, scope) for argument in arguments]
        if variable in self.untyped:
            self.untyped.remove(variable)
            self.nodes[variable] = Node("variable", curry([self.type_of(child) for child in children], expected))
        kind = self.nodes[variable].type
        occurrence = self.add(Node("occurrence", kind, (variable,)))
        for _ in children:
            kind = kind.result if isinstance(kind, Function) else expected
        return self.add(Node("application", kind, (occurrence, *children))) if children else occurrence

    def type_of(self, index: int) -> Type:
        node = self.nodes[index]
        return curry([self.nodes[binder].type for binder in node.binders], node.type) if node.binders else node.type

    def check(self, head: str, position: int, wanted: Type, child: int) -> None:
        def widened(kind: Type) -> Type:
            if isinstance(kind, Function):
                return Function(widened(kind.argument), widened(kind.result))
            return self.grammar.supertypes.get(kind, kind)

        if (found := self.type_of(child)) != wanted and widened(found) != widened(wanted):
            cause = f"argument {position} of {head} must have the type {wanted}, but {self.names[child]} gives {found}"
            raise ObservationError("ill-typed", cause)
