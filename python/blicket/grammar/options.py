"""The entries that the rules offer, each as a piece of meaning and a template."""

import re
from functools import lru_cache
from typing import Any

from blicket.grammar.encoding import decode_category
from blicket.grammar.graph import Label, Option, Piece
from blicket.grammar.labels import piece_term, piece_type, template_term
from blicket.grammar.shapes import Shape
from blicket.lexicon.entries import Template, template
from blicket.logic.principal import is_function
from blicket.logic.terms import (
    Apply,
    Lambda,
    Term,
    Value,
    apply,
    canonical,
    constants,
    evaluate,
    free_variables,
    reify,
    role_of,
)
from blicket.logic.types import Type, curry, uncurry
from blicket.solver.client import Answer
from blicket.solver.data import read
from blicket.solver.statements import STRING

#: A label, or what must not be taken for one: a string, and the value of a feature.
_LABEL = re.compile(rf"(feature\({STRING},\d+|{STRING}|\b\d+)")


def options_of(answer: Answer, shape: Shape) -> dict[str, tuple[Option, int]]:
    """For each category as clingo prints it, its option and the weight that the rules give it."""
    conjoined = {str(index) for index, node in enumerate(shape.nodes) if node.kind == "conjoined"}
    offers = [(piece, category, int(weight), False) for piece, category, weight in answer["entry"]]
    offers += [(piece, category, 1, True) for piece, category in answer["holophrase"]]
    pieces: dict[tuple[str, bool], tuple[Piece, Term | None]] = {}
    found: dict[str, tuple[Option, int]] = {}
    for labels, category, weight, whole in offers:
        if category in found:  # Conjuncts have no order, so one piece can be written in two ways.
            continue
        if (labels, whole) not in pieces:
            term, kind = canonical(piece_term(read(labels), shape), conjoined), piece_type(read(labels), shape)
            term, kind, frame = (term, kind, None) if [labels] in answer["whole"] else _unframed(term, kind)
            pieces[labels, whole] = Piece(term, kind, tuple(map(int, constants(term))), whole), frame
        piece, frame = pieces[labels, whole]
        fitted = template_of(piece.type, labels, category, frame)
        found[category] = Option(piece, fitted, nodes_of(category), [category] in answer["marker"]), weight
    return found


@lru_cache(maxsize=1 << 14)
def nodes_of(category: str) -> tuple[Label, ...]:
    def under(data: Any) -> tuple[Label, ...]:
        if data[0] != "atom":
            return under(data[1]) + under(data[3])
        label = data[3][2] if is_function(data[3]) else data[3]  # A noun stands for the body of its λ.
        return (label,)

    return under(read(category))


def _unframed(term: Term, kind: Type) -> tuple[Term, Type, Term | None]:
    r"""`\x y.see(agent: x, theme: y)` is the lexeme `see`, and a frame of roles, which goes in the template."""
    body, count = term, 0
    while isinstance(body, Lambda):
        body, count = body.body, count + 1
    if not isinstance(body, Apply) or not (
        frame := [each for each in body.arguments if role_of(each) and not constants(each)]
    ):
        return term, kind, None
    kept = tuple(each for each in body.arguments if each not in frame)
    core = Apply(body.head, kept) if kept else body.head
    used = sorted(free_variables(core), reverse=True)

    def lexeme(*values: Value) -> Value:
        if len(values) < len(used):
            return lambda value: lexeme(*values, value)
        return evaluate(core, tuple(dict(zip(used, values, strict=True)).get(index, "") for index in range(count)))

    framing: Term = Apply(count, (*used, *frame))
    for _ in range(count + 1):
        framing = Lambda(framing)
    arguments, result = uncurry(kind)
    rest = curry([arguments[count - 1 - index] for index in used], curry(arguments[count:], result))
    return canonical(reify(lexeme()), ()), rest, framing


def template_of(kind: Type, piece: str, category: str, frame: Term | None = None) -> Template:
    """The template that gives a piece a category, both as clingo prints them."""
    numbers: dict[str, str] = {}
    parts = _LABEL.split(f"({piece},{category})")
    parts[1::2] = [numbers.setdefault(part, str(len(numbers))) if part.isdigit() else part for part in parts[1::2]]
    return _template(kind, "".join(parts), frame)


@lru_cache(maxsize=1 << 14)
def _template(kind: Type, pair: str, frame: Term | None) -> Template:
    """With their labels renumbered, all the pieces of one pattern share this work."""
    _, piece, category = read(pair)
    fitting = template_term(piece, category)
    if frame is not None:  # The two functions, composed.
        fitting = apply(Lambda(Lambda(Lambda(Apply(2, (Apply(1, (0,)),))))), fitting, frame)
    return template(kind, decode_category(category), canonical(fitting, ()))
