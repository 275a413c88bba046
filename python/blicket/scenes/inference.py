"""Types for the constants of scenes that the signature does not declare.

A nested fact is a `t`, and a first argument is an entity. Another argument place takes entities once something
that fills it is also a first argument in the same scene. Until then it takes values, like `active` in
`become(b,active)`.
"""

from collections.abc import Iterator, Sequence

from blicket.grammar.signature import Signature
from blicket.logic.terms import Apply, Term
from blicket.logic.types import ENTITY, TRUTH, Type, curry, uncurry

VALUE = "value"


def scene_types(scene: Sequence[Term], signature: Signature) -> dict[str, Type]:
    """The type of each undeclared constant of a scene, given what earlier scenes have shown."""
    facts = list(_facts(scene))
    subjects = {fact.arguments[0] for fact in facts if fact.arguments}
    subjects.update(name for name, kind in signature.declared.items() if kind == ENTITY)
    types: dict[str, Type] = {}

    def places(fact: Apply) -> list[Type]:
        name = str(fact.head)
        known = signature.declared.get(name) or types.get(name) or signature.perceived.get(name)
        own = [VALUE if isinstance(each, str) else TRUTH for each in fact.arguments]
        return uncurry(known)[0] if known else list(own)

    for fact in facts:
        if fact.head not in signature.declared and len(before := places(fact)) == len(fact.arguments):
            pairs = zip(before, fact.arguments, strict=True)
            types[str(fact.head)] = curry(
                [ENTITY if kind == VALUE and each in subjects else kind for kind, each in pairs], TRUTH
            )
    for fact in facts:
        for kind, each in zip(places(fact), fact.arguments, strict=False):
            if isinstance(each, str) and each not in signature.declared and types.get(each) != ENTITY:
                types[each] = kind
    return types


def _facts(terms: Sequence[Term], nested: bool = False) -> Iterator[Apply]:
    for term in terms:
        if isinstance(term, Apply):
            yield term
            yield from _facts(term.arguments, nested=True)
        elif isinstance(term, str) and not nested:
            yield Apply(term, ())
