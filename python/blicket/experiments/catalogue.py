"""The experiments, by name."""

from collections.abc import Callable
from dataclasses import replace

from blicket.errors import InputError
from blicket.experiments import gauthier, speech, steedman, structures, word_order
from blicket.experiments.findings import Finding, Setup
from blicket.files import PathLike
from blicket.grammar.grammar import Grammar
from blicket.solver.rules import Rules, suggestion

Experiment = Callable[[Setup], Finding]

_GENERATED: list[Experiment] = [
    *(steedman.tables, word_order.production, word_order.orders, word_order.free_order, word_order.flee),
    *(steedman.galore, steedman.multiword, steedman.noise, steedman.distractors, steedman.intonation),
    *(gauthier.figure_5, gauthier.forced_choice, gauthier.figure_7),
]
_ON_A_CORPUS: list[Experiment] = [
    *(gauthier.links, speech.speech_orders, speech.nonce, speech.spurt),
    *(speech.nouns_first, speech.wh_questions, speech.speech_distractors, structures.slog),
]
EXPERIMENTS = {each.__name__.replace("_", "-"): each for each in (*_GENERATED, *_ON_A_CORPUS)}


def reproduce(
    name: str, *, seed: int = 0, quick: bool = False, corpus: PathLike | None = None, rules: PathLike | None = None
) -> Finding:
    """Run one experiment."""
    if name not in EXPERIMENTS:
        raise InputError(f"there is no experiment {name}{suggestion(name, EXPERIMENTS)}")
    if corpus and EXPERIMENTS[name] not in _ON_A_CORPUS:
        raise InputError(f"{name} generates its own corpus, and takes no other")
    grammar = Grammar(None if rules is None else Rules.read(rules))
    return replace(EXPERIMENTS[name](Setup(seed, quick, corpus, grammar)), name=name)
