"""A large meaning in parts, each of which the rules see alone. Parts recur far more often than whole meanings.

A part that is cut off is a name to the part above it, so no entry reaches across the cut, and nothing moves out.
"""

from collections.abc import Mapping, Set
from typing import Any, NamedTuple

from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import encode_type
from blicket.grammar.shapes import Instance, Node, Shape


class Layout(NamedTuple):
    """A shape, and the parts that some of its nodes stand for."""

    shape: Shape
    parts: tuple[tuple[int, Layout], ...] = ()

    def shapes(self) -> list[Shape]:
        return [self.shape, *(shape for _, part in self.parts for shape in part.shapes())]


class Cut(NamedTuple):
    layout: Layout
    #: For each of the layout's shapes, the constant at each node.
    names: list[tuple[str, ...]]


def cut(instance: Instance, grammar: Declarations, tied: Set[str] = frozenset()) -> Cut:
    """`asp/theory/islands.lp` says which nodes are parts, if they have no free variable, and above what size.

    A phrase with one of the `tied` constants is no part.
    """
    if not 0 < grammar.window < sum(node.kind == "constant" for node in instance.shape.nodes):
        return Cut(Layout(instance.shape), [instance.names])
    return _Cutter(instance, grammar.apart, tied).part(instance.shape.root)


class _Cutter:
    def __init__(self, instance: Instance, limits: Mapping[Any, int], tied: Set[str]) -> None:
        self.shape, self.nodes, self.names = instance.shape, instance.shape.nodes, instance.names
        self.limits, self.parts, self.tied = limits, set[int](), tied
        #: For each node: its free variables, its constants outside any part, and what it looks like without names.
        self.free: list[frozenset[int]] = []
        self.sizes: list[int] = []
        self.outlines: list[Any] = []
        for index, node in enumerate(self.nodes):  # Each node comes after its arguments.
            self.measure(index, node)

    def measure(self, index: int, node: Node) -> None:
        children = () if node.kind == "occurrence" else node.arguments
        free = frozenset(node.arguments if node.kind == "occurrence" else ()).union(*[self.free[c] for c in children])
        self.free.append(free.difference(node.binders) | ({index} if self.names[index] in self.tied else set()))
        place = "only_argument" if len(children) == 1 else "conjunct" if node.kind == "conjoined" else "argument"
        for child in children:
            kind = self.nodes[child].type
            modified = len(children) == 1 and kind == node.type
            if (
                self.is_large(child, (place,)) or (self.is_large(child, encode_type(kind)) and not modified)
            ) and self.is_closed(child):
                self.seal(child)
        self.sizes.append(int(node.kind == "constant") + sum(self.sizes[child] for child in children))
        outlines = [self.outlines[child] for child in children]
        self.outlines.append(
            (node.kind, str(node.type), len(node.binders), sorted(outlines) if node.kind == "conjoined" else outlines)
        )

    def is_large(self, index: int, kind: Any) -> bool:
        return 0 < self.limits.get(kind, 0) < self.sizes[index]

    def is_closed(self, index: int) -> bool:
        return not self.free[index] and not self.nodes[index].binders

    def seal(self, index: int) -> None:
        self.parts.add(index)
        self.sizes[index], self.outlines[index] = 1, ("constant", str(self.nodes[index].type), 0, [])

    def part(self, top: int) -> Cut:
        nodes: list[Node] = []
        names: list[str] = []
        numbers: dict[int, int] = {}
        below: list[tuple[int, Cut]] = []

        def copy(index: int) -> int:
            if index not in numbers:
                node, name = self.nodes[index], self.names[index]
                if index in self.parts and index != top:
                    below.append((len(nodes), self.part(index)))
                    node, name = Node("constant", node.type), ""
                elif node.arguments or node.binders:
                    children = node.arguments
                    if node.kind == "conjoined":
                        children = tuple(sorted(children, key=self.outlines.__getitem__))
                    binders = tuple(map(copy, node.binders))
                    node = node._replace(arguments=tuple(map(copy, children)), binders=binders)
                numbers[index] = len(nodes)
                nodes.append(node)
                names.append(name)
            return numbers[index]

        root = copy(top)
        shared = tuple(numbers[index] for index in self.shape.shared if index in numbers and index != top)
        shape = Shape(tuple(nodes), root, shared, self.shape.subject)
        layout = Layout(shape, tuple((node, each.layout) for node, each in below))
        return Cut(layout, [tuple(names), *(names for _, each in below for names in each.names)])
