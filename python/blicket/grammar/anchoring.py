"""Finding a λ-term in a meaning, so that a category can be given its labels.

Labels behave as types do. In `see(a,b)`, numbered 2, 0, 1, the constant `see` takes node 0 and node 1 to node 2.
The labels of a written entry, or of what a rule makes, are then the types of its meaning.
"""

from collections.abc import Iterator, Sequence, Set
from functools import reduce
from itertools import permutations, product
from typing import Any

from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import decode_category, encode_category, labelled, unlabelled
from blicket.grammar.labels import piece_of, piece_type
from blicket.grammar.matching import variables
from blicket.grammar.shapes import Shape
from blicket.grammar.windows import Layout
from blicket.lexicon.entries import Entry
from blicket.logic.categories import Category, Functor, Primitive
from blicket.logic.principal import Unknown, function, is_function, solved, typings, unknowns
from blicket.logic.terms import Apply, Lambda, Term, canonical, role_of
from blicket.solver.data import Fact

#: A term that leaves more labels open than this says too little about the meaning to be placed in it.
MOST_OPEN = 2


def relabelled(
    meaning: Term,
    parts: Sequence[Category],
    category: Category,
    shape: Shape,
    grammar: Declarations,
    names: Sequence[str] = (),
) -> list[Category]:
    """Each way to label a category whose meaning is `meaning` applied to those of some labelled `parts`."""
    names = names or [node.name for node in shape.nodes]

    def constants(name: str, arguments: tuple[Term, ...]) -> Iterator[Any]:
        for index, node in enumerate(shape.nodes):
            roles = (node.roles or ("",) * len(node.arguments))[: len(arguments)]
            if names[index] == name and node.kind == "conjoined":
                yield from _joins(index, shape)
            elif names[index] == name and roles == tuple(map(role_of, arguments)):
                yield function([_label(child, shape) for child in node.arguments], index)

    skeleton, found = _skeleton(category), []
    wanted = function([piece_of(encode_category(part)) for part in parts], skeleton)
    for solution in typings(_paired(canonical(meaning, ()), grammar.conjunctions), wanted, constants):
        labels = solved(skeleton, solution)
        if len(unsolved := list(dict.fromkeys(unknowns(labels)))) <= MOST_OPEN:
            free = [_open_to(each, labels, category, shape, grammar) for each in unsolved]
            choices = (chosen for chosen in product(*free) if len(set(chosen)) == len(chosen))
            filled = (solved(labels, dict(zip(unsolved, chosen, strict=True))) for chosen in choices)
            found += [_dressed(category, each) for each in filled if not unsolved or _is_nested(each, shape)]
    return list(dict.fromkeys(found))


def with_entries(
    layout: Layout, names: Iterator[Sequence[str]], entries: Sequence[Entry], grammar: Declarations
) -> Layout:
    """A layout whose shapes tell the rules of some written entries, and of the categories that those seek and give."""
    shape, own = layout.shape, next(names)
    facts: dict[Fact, None] = {}
    for entry in entries:
        if all(each.name[0] == "?" for each in variables(entry.category)):
            for category in map(encode_category, relabelled(entry.meaning, (), entry.category, shape, grammar, own)):
                facts["written", piece_of(category), category] = None
                facts.update((("category", atom[3], atom), None) for atom in _atoms(category))
    parts = tuple((node, with_entries(part, names, entries, grammar)) for node, part in layout.parts)
    return Layout(shape._replace(written=tuple(sorted(facts, key=repr))), parts)


def _open_to(unknown: Unknown, labels: Any, category: Category, shape: Shape, grammar: Declarations) -> list[Any]:
    """The labels that a term has not used, of a type that the primitives in that place may have."""
    found: list[Any] = [index for index, node in enumerate(shape.nodes) if node.kind != "occurrence"]
    for index, node in enumerate(shape.nodes):
        masks = range((1 << len(node.arguments)) - 1 if node.kind == "conjoined" else 0)
        found += [("group", index, mask) for mask in masks if mask.bit_count() > 1]
    for name in _names_at(unknown, labels, category) & grammar.primitives.keys():
        found = [label for label in found if piece_type(label, shape) in grammar.primitives[name]]
    return [label for label in found if label not in _leaves(labels)]


def _names_at(unknown: Unknown, labels: Any, category: Category) -> set[str]:
    if isinstance(category, Functor):
        return _names_at(unknown, labels[1], category.argument) | _names_at(unknown, labels[2], category.result)
    return {unlabelled(category.name)} if labels is unknown else set()


def _atoms(category: Any) -> Iterator[Any]:
    if category[0] != "atom":
        yield from (*_atoms(category[1]), *_atoms(category[3]))
    elif not variables(decode_category(category)):
        yield category


def _is_nested(labels: Any, shape: Shape) -> bool:
    """Whether each argument stands for a part of what its functor yields."""
    if not is_function(labels):
        return True
    argument, result = (_below(_leaves(each)[-1], shape) for each in labels[1:])
    return argument <= result and all(_is_nested(each, shape) for each in labels[1:])


def _below(label: Any, shape: Shape) -> set[int]:
    index, mask = (label, -1) if isinstance(label, int) else label[1:] if label[0] == "group" else (label[1], -1)
    children = [child for position, child in enumerate(shape.nodes[index].arguments) if mask >> position & 1]
    return {index}.union(*[_below(child, shape) for child in children])


def _leaves(labels: Any) -> list[Any]:
    return _leaves(labels[1]) + _leaves(labels[2]) if is_function(labels) else [labels]


def _label(index: int, shape: Shape) -> Any:
    node = shape.nodes[index]
    return function(node.binders, node.arguments[0] if node.kind == "occurrence" else index)


def _joins(index: int, shape: Shape) -> Iterator[Any]:
    """A conjunction takes one conjunct and some of the others, in either order."""
    children = shape.nodes[index].arguments

    def subset(mask: int) -> Any:
        alone = _label(children[mask.bit_length() - 1], shape)
        return (
            alone if mask.bit_count() == 1 else index if mask.bit_count() == len(children) else ("group", index, mask)
        )

    for mask, position in product(range(1, 1 << len(children)), range(len(children))):
        if not mask >> position & 1:
            for pair in permutations([mask, 1 << position]):
                yield function(list(map(subset, pair)), subset(sum(pair)))


def _paired(term: Term, conjunctions: Set[str]) -> Term:
    if isinstance(term, Lambda):
        return Lambda(_paired(term.body, conjunctions))
    if not isinstance(term, Apply):
        return term
    arguments = tuple(_paired(each, conjunctions) for each in term.arguments)
    if term.head in conjunctions and len(arguments) > 2:
        return reduce(lambda left, right: Apply(term.head, (left, right)), arguments)
    return Apply(term.head, arguments)


def _skeleton(category: Category) -> Any:
    return (
        function([_skeleton(category.argument)], _skeleton(category.result))
        if isinstance(category, Functor)
        else Unknown()
    )


def _dressed(category: Category, labels: Any) -> Category:
    if isinstance(category, Functor):
        return category._replace(
            result=_dressed(category.result, labels[2]), argument=_dressed(category.argument, labels[1])
        )
    return category._replace(name=labelled(category.name, labels)) if isinstance(category, Primitive) else category
