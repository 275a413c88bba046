"""The questions that are put to the rules: which facts each gives, and which predicates it asks for."""

from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
    #: As a message names it, after "in".
    name: str
    #: Predicates, each with its arity.
    given: Mapping[str, int]
    asked: Mapping[str, int]


def _predicates(text: str) -> dict[str, int]:
    return {name: int(arity) for name, arity in (each.split("/") for each in text.split())}


DECLARATIONS = Question(
    "the declarations",
    {},
    _predicates(
        "combinator/3 penalty/2 disabled/1 chain/2 redundant/3 value/2 default/2 primitive/2 subtype/2 has_type/2 "
        "connective/1 conjunction/1 commutes/3 percolates/3 history/1 choice/2 assigned/1 at_root/2 coordinated/1 "
        "moded/1 excludes/2 unlearned/1 keeps_type/1"
    ),
)
LEARNING = Question(
    "learning",
    _predicates(
        "root/1 subject/1 type/2 argument/3 arity/2 constant/1 named/2 conjoined/1 application/1 variable/2 "
        "occurrence/2 bound/2 shared/1 role/3 written/2 fitted/1 from_written/1 supplies_constant/1 has_feature/2"
    ),
    _predicates("entry/3 holophrase/2 goal/1 whole/1 from_written/1 bears/3 marker/1 step/4 lift/4 stands_for/2"),
)
#: Producing asks the same. Every atom of a given category has the label `NO_LABEL`.
PARSING = Question("parsing", _predicates("given/1 fresh/1 has_feature/2"), _predicates("step/4 lift/4"))
SCENES = Question(
    "scenes",
    _predicates("scene/1 fact/2 typed/2 symbol/1 question/2 heard/2 name/1 undeclared/0"),
    _predicates("verdict/3 sayable/5"),
)
QUESTIONS = (DECLARATIONS, LEARNING, PARSING, SCENES)

NO_LABEL = ("none",)
#: What a combinator does. Each takes the combinator's name first.
ACTIONS = _predicates("combine/4 raise/4 unary/3")
#: The steps of derivations, and what the rules see of their history.
STEPS, HISTORY = _predicates("step/4 lift/4"), _predicates("marks/4 keeps/3 refuses/5")
#: What must be the same in learning and in parsing.
BOTH_WAYS = ACTIONS | HISTORY | _predicates("blocked/3")
#: The categories that those are read from. Each direction has its own way to them.
SIGNS = _predicates("sign/1 frame/1")
