"""The questions that `asp/scenes.lp` answers: which meanings are true of a scene."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from cachetools import LRUCache

from blicket.corpus.fields import MAX_FACTS, check_facts
from blicket.corpus.records import Candidate, Scene
from blicket.errors import RuleError
from blicket.grammar.encoding import encode_type
from blicket.grammar.grammar import Grammar
from blicket.grammar.signature import Signature
from blicket.logic.terms import Apply, Lambda, Term, canonical, constants, in_order
from blicket.logic.types import ENTITY, Type
from blicket.scenes.inference import scene_types
from blicket.solver.data import Data, Fact, read

#: Among true meanings of one kind, each constant multiplies the prior by this.
BREVITY = 0.9
#: The most listings that are remembered, and the most squared facts that one solve takes on.
REMEMBERED = 2000
BATCH = 10_000


class Listing(NamedTuple):
    #: The true meanings, likeliest first. By the size principle, those of one kind share that kind's weight.
    candidates: tuple[Candidate, ...]
    #: Whether each meaning, in canonical form, is true.
    verdicts: Mapping[Term, bool]


class _Decoded(NamedTuple):
    meaning: Term
    canonical: Term
    brevity: float


class Judge:
    def __init__(self, grammar: Grammar, signature: Signature) -> None:
        self.grammar = grammar
        self.signature = signature
        self._listings: LRUCache[tuple[Scene, int], Listing] = LRUCache(REMEMBERED)
        self._revision = 0

    def truth(self, questions: Sequence[tuple[Scene, Sequence[Term]]]) -> list[list[bool | None]]:
        """For each scene, whether each of its meanings is true, false, or neither. One solve checks them all."""
        asked = [[self._encoded(meaning) for meaning in meanings] for _, meanings in questions]
        names = {name for _, meanings in questions for meaning in meanings for name in constants(meaning)}
        facts = [*self._facts([scene for scene, _ in questions]), *(("symbol", _symbol(name)) for name in names)]
        facts += [("question", index, meaning) for index, meanings in enumerate(asked) for meaning in meanings]
        rows = self.grammar.solver.ask(facts, {"verdict": 3})["verdict"]
        verdicts = {(int(scene), read(meaning)): verdict == "true" for scene, meaning, verdict in sorted(rows)}
        return [[verdicts.get((index, meaning)) for meaning in meanings] for index, meanings in enumerate(asked)]

    def listing(self, scene: Scene, words: int) -> Listing:
        """The meanings that the rules consider for a scene and an utterance of so many words."""
        check_facts(len(scene))
        self.prepare([(scene, words)])
        return self._listings[scene, words]

    def listings(self, situations: Sequence[tuple[Scene, int]]) -> Iterator[Listing]:
        for index, situation in enumerate(situations):
            self.prepare(situations[index : index + 100])
            yield self.listing(*situation)

    def prepare(self, situations: Sequence[tuple[Scene, int]]) -> None:
        """If the first scene is not listed yet, list it and those after it. One solve for many is quicker.

        This changes no answer: it stops at a scene with a new predicate, which it would deny of earlier ones.
        """
        if self._revision != self.signature.revision:
            self._revision = self.signature.revision
            self._listings.clear()
        if situations[0] in self._listings or len(situations[0][0]) > MAX_FACTS:
            return
        batch: list[tuple[Scene, int]] = []
        size = 0
        for situation in dict.fromkeys(situations):
            if situation not in self._listings:
                size += len(situation[0]) ** 2
                if batch and (size > BATCH or self._news(situation[0]) or self._news(batch[0][0])):
                    break
                batch.append(situation)
        self._listings.update(zip(batch, self._list(batch), strict=True))

    def perceive(self, scene: Scene) -> None:
        """Keep the predicates of a scene, so that they can be denied of scenes that lack them."""
        for name, kind in self._news(scene).items():
            self.signature.revision += 1
            if kind == ENTITY:
                del self.signature.perceived[name]
            else:
                self.signature.perceived[name] = kind

    def _news(self, scene: Scene) -> dict[str, Type]:
        """What a scene changes in the signature. Labels of entities come and go, so they are not kept."""
        types = scene_types(scene, self.signature).items()
        return {name: kind for name, kind in types if kind != self.signature.perceived.get(name, ENTITY)}

    def _list(self, situations: Sequence[tuple[Scene, int]]) -> list[Listing]:
        declared = self.signature.declared
        facts = list(self._facts([scene for scene, _ in situations]))
        facts += [("heard", index, words) for index, (_, words) in enumerate(situations)]
        facts += [("name", _symbol(name)) for name, kind in declared.items() if kind == ENTITY]
        facts += [] if declared else [("undeclared",)]
        verdicts: list[dict[Term, bool]] = [{} for _ in situations]
        kinds: list[dict[tuple[str, str], list[_Decoded]]] = [defaultdict(list) for _ in situations]
        for scene, text, kind, weight, verdict in sorted(self.grammar.solver.ask(facts, {"sayable": 5})["sayable"]):
            decoded = _decoded(text, self.grammar.declared.conjunctions)
            verdicts[int(scene)][decoded.canonical] = verdict == "true"
            if verdict == "true":
                kinds[int(scene)][kind, weight].append(decoded)
        return [Listing(_weighed(each), judged) for each, judged in zip(kinds, verdicts, strict=True)]

    def _facts(self, scenes: Sequence[Scene]) -> Iterator[Fact]:
        types = dict(self.signature.perceived)
        for scene in scenes:
            types |= scene_types(scene, self.signature)
        types |= self.signature.declared
        yield from (("typed", _symbol(name), encode_type(kind)) for name, kind in types.items())
        for index, scene in enumerate(scenes):
            yield ("scene", index)
            yield from (("fact", index, self._encoded(fact)) for fact in scene)

    def _encoded(self, term: Term) -> Data:
        if isinstance(term, str):
            return _symbol(term)
        if isinstance(term, int):
            return ("var", term)
        if isinstance(term, Lambda):
            return ("lam", self._encoded(term.body))
        head, *arguments = map(self._encoded, (term.head, *in_order(term.arguments)))
        if term.head in self.grammar.declared.conjunctions:
            return reduce(lambda left, right: ("app", ("app", head, left), right), arguments)
        return reduce(lambda function, argument: ("app", function, argument), arguments, head)


def _symbol(name: str) -> Data:
    """Digits are a number, so that rules can reckon with times. Clingo's numbers have 32 bits."""
    return int(name) if name.isascii() and name.isdigit() and len(name) < 10 and str(int(name)) == name else name


def _weighed(kinds: dict[tuple[str, str], list[_Decoded]]) -> tuple[Candidate, ...]:
    found = []
    total = sum(int(weight) for _, weight in kinds)
    for (_, weight), meanings in kinds.items():
        share = int(weight) / total / sum(each.brevity for each in meanings)
        found += [Candidate(each.meaning, share * each.brevity) for each in meanings]
    return tuple(sorted(found, key=lambda candidate: -candidate.prior))


@lru_cache(maxsize=1 << 15)
def _decoded(text: str, conjunctions: frozenset[str]) -> _Decoded:
    def decode(data: Any, arguments: tuple[Term, ...] = ()) -> Term:
        match data:
            case ("app", function, argument):
                return decode(function, (decode(argument), *arguments))
            case ("lam", body) if not arguments:
                return Lambda(decode(body))
            case ("var", int(index)):
                return Apply(index, arguments) if arguments else index
            case str() | int():
                return Apply(str(data), arguments) if arguments else str(data)
        raise RuleError(f"the rules propose {text}, which is not made of app/2, lam/1, var/1 and strings")

    meaning = decode(read(text))
    return _Decoded(meaning, canonical(meaning, conjunctions), BREVITY ** len(constants(meaning)))
