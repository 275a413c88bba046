"""From a shape to its forest: the entries that the rules offer, closed under the moves that they allow."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from blicket.errors import RuleError
from blicket.grammar.anchoring import relabelled
from blicket.grammar.declarations import Declarations
from blicket.grammar.encoding import NONE, decode_category, encode_category, features_in
from blicket.grammar.forest import SAME, Constituent
from blicket.grammar.graph import Borne, Features, Graph, Label, Piece, graph_of
from blicket.grammar.instances import Instances, Pair
from blicket.grammar.matching import tidy, variables
from blicket.grammar.moves import NO_MARKS, Marks, Moves
from blicket.grammar.options import nodes_of, options_of
from blicket.grammar.questions import STEPS
from blicket.grammar.shapes import Shape
from blicket.logic.categories import Category
from blicket.logic.terms import constants
from blicket.solver.client import Answer, Solver
from blicket.solver.data import Fact, read, write

ENTRIES = {"entry": 3, "holophrase": 2, "whole": 1, "marker": 1}
_STRUCTURE = {"goal": 1, "stands_for": 2, "from_written": 1, "bears": 3}

#: For each category, its constituents: by their marks, and by how many unary rules have just applied.
Forest = dict[Any, dict[tuple[Marks, int], Constituent]]


def build_graph(shape: Shape, solver: Solver, grammar: Declarations) -> Graph:
    builder = _Builder(shape, solver, grammar)
    forest, goals = builder.by_equality() or builder.by_fitting()
    totals: dict[Piece, int] = defaultdict(int)
    for option, weight in builder.weights.items():
        totals[option.piece] += weight
    priors = {option: weight / totals[option.piece] for option, weight in builder.weights.items()}
    reached = [(each, category) for key, category in goals for each in forest.get(key, {}).values()]
    return graph_of(reached, priors, _features(builder.answer), shape, grammar, _node_of)


@lru_cache(maxsize=1 << 14)
def _node_of(category: str | Category) -> int:
    label = nodes_of(category if isinstance(category, str) else write(encode_category(category)))[0]
    return label if isinstance(label, int) else -1


def _features(answer: Answer) -> Features:
    found: dict[Label, dict[str, Borne]] = defaultdict(dict)
    for node, attribute, value in (map(read, row) for row in answer["bears"]):
        lexical = isinstance(value, tuple) and value[0] == "entry_of"
        found[node].setdefault(attribute, (0, value[1]) if lexical else re.sub(r"\W", "", write(value)))
    return dict(found)


class _Builder:
    def __init__(self, shape: Shape, solver: Solver, grammar: Declarations) -> None:
        self.shape, self.solver, self.grammar = shape, solver, grammar
        self.supplying = {name for name, rule in grammar.combinators.items() if constants(rule.meaning)}
        self.answer = self.ask([])
        offers = options_of(self.answer, shape)
        self.options = {text: option for text, (option, _) in offers.items()}
        self.weights = dict(offers.values())

    def ask(self, more: Iterable[Fact]) -> Answer:
        """The order of clingo's atoms depends on what it was asked before. Sorted, they give the same sums."""
        facts = [*self.shape.facts(), *(("supplies_constant", (name,)) for name in self.supplying), *more]
        steps = self.grammar.asked if self.grammar.learns_history or self.shape.written else STEPS
        answer = {
            name: sorted(rows) for name, rows in self.solver.ask(facts, {**ENTRIES, **_STRUCTURE, **steps}).items()
        }
        for rule in {row[0] for row in answer["step"] + answer["lift"]} - self.grammar.combinators.keys():
            raise RuleError(f"{rule} has no combinator/3 to give its meaning", self.solver.rules.find(rule))
        return answer

    def by_equality(self) -> tuple[Forest, list[tuple[Any, Category]]] | None:
        """Where each category fits only its equal, and labels mean what they say, one answer is the whole forest."""
        steps = self.answer["step"] + self.answer["lift"]
        if any(rule in self.supplying or second == NONE or NONE in made for rule, _, second, made in steps):
            return None
        # A learner does not strand a marker that it has yet to find, so the mode of its slash makes no difference.
        entries = "".join(text for text, each in self.options.items() if self.shape.written or not each.is_marker)
        made = "".join(row[3] for row in steps)
        slashes = entries.count("fwd(") + entries.count("bwd(")
        if (
            any(each.count("atom(") != each.count(",(),") for each in ("".join(self.options), made))
            or entries.count(",any,") != slashes
        ):
            return None
        forest = self.closed(str, lambda *pair: [pair], lambda rule, parts, result, frameless: [result])
        return forest, [(text, decode_category(read(text))) for (text,) in self.answer["goal"]]

    def by_fitting(self) -> tuple[Forest, list[tuple[Any, Category]]]:
        """Clingo is shown the instances of what it has derived so far, until that gives nothing new."""
        instances, fitted, shown = Instances(self.grammar), defaultdict[Pair, list[Pair]](list), dict[Category, None]()

        def origins(left: Category, right: Category | None) -> list[tuple[Category, Category | None]]:
            distinct = right is None or not (variables(left) and variables(right))
            return [*(fitted.get((left, right), ()) if right else ()), *[(left, right)] * distinct]

        @cache
        def results(rule: str, parts: Sequence[Category], result: Category, frameless: bool) -> list[Category]:
            if frameless or rule in self.supplying or NONE in write(encode_category(result)):
                return relabelled(self.grammar.combinators[rule].meaning, parts, tidy(result), self.shape, self.grammar)
            return [tidy(result)]

        facts: dict[Fact, None] = {}
        while True:
            forest = self.closed(_labelled, origins, results)
            frames = [_labelled(frame) for _, _, frame, _ in self.answer["lift"] if frame != NONE]
            new = [each for each in dict.fromkeys([*forest, *frames]) if each not in shown]
            shown.update(dict.fromkeys(new))
            for pair, instance in instances.add(new):
                fitted[instance].append(pair)
            signs = list(map(encode_category, dict.fromkeys([*forest, *(each for pair in fitted for each in pair)])))
            written, known = {_labelled(text) for (text,) in self.answer["from_written"]}, len(facts)
            facts |= {fact: None for each in signs for fact in [("fitted", each), *features_in(each)]}
            for instance, pairs in fitted.items() if written else ():
                if any(map(written.issuperset, pairs)):
                    facts |= {("from_written", encode_category(each)): None for each in instance}
            if len(facts) == known:
                break
            self.answer = self.ask(facts)
        goals = [_labelled(text) for (text,) in self.answer["goal"]]
        reached = [each for each in forest if any(self.grammar.matcher.accepts(goal, each) for goal in goals)]
        return forest, [(each, decode_category(encode_category(each))) for each in reached]

    def closed(self, key: Callable[[str], Hashable], origins: Any, results: Any) -> Forest:
        """Every constituent that the entries give, with its steps."""
        moves, same = Moves(), defaultdict(list)
        moves.record(self.answer, key, origins, results)
        for general, category in self.answer["stands_for"]:
            same[key(general)].append(key(category))
        forest: Forest = defaultdict(dict)
        agenda: list[tuple[Any, Marks, int, Constituent]] = []
        done: dict[Any, list[tuple[Marks, Constituent]]] = {}

        def constituent(category: Any, marks: Marks, lifted: int = 0) -> Constituent:
            if (found := forest[category].get((marks, lifted))) is None:
                found = forest[category][marks, lifted] = Constituent(category)
                agenda.append((category, marks, lifted, found))
            return found

        for text, option in self.options.items():
            constituent(key(text), NO_MARKS).leaves.append(option)
        for category, marks, lifted, own in agenda:  # The agenda grows as it is gone through.
            for other, joins in moves.leftwards[category].items():
                for before, left in done.get(other, ()):
                    for move in joins:
                        if (after := move.after(before, marks)) is not None:
                            constituent(move.result, after).steps.append((move.rule, (left, own)))
            done.setdefault(category, []).append((marks, own))
            for other, joins in moves.rightwards[category].items():
                for later, right in done.get(other, ()):
                    for move in joins:
                        if (after := move.after(marks, later)) is not None:
                            constituent(move.result, after).steps.append((move.rule, (own, right)))
            lifts = dict.fromkeys(move for each in moves.lifts[category].values() for move in each)
            for move in lifts if lifted < self.grammar.unary_depth else ():
                if (after := move.after(marks)) is not None:
                    constituent(move.result, after, lifted + 1).steps.append((move.rule, (own,)))
            for specific in same[category]:
                constituent(specific, marks).steps.append((SAME, (own,)))
        return forest


@lru_cache(maxsize=1 << 14)
def _labelled(text: str) -> Category:
    return decode_category(read(text), labels=True)
