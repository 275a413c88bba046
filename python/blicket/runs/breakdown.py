"""An evaluation by length and by novelty, beside the look-up baseline, with its errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from blicket.corpus.fields import GROUPS
from blicket.errors import InputError
from blicket.logic.notation import show_meaning
from blicket.model import Model
from blicket.views.results import Evaluation, Outcome, Summary
from blicket.views.text import table

NOVELTIES = ("heard before", "known words", "unknown words")


class Score(NamedTuple):
    total: int
    correct: int

    @property
    def accuracy(self) -> float:
        return self.correct / self.total if self.total else 0.0

    def json(self) -> dict[str, Any]:
        return {**self._asdict(), "accuracy": self.accuracy}


@dataclass(frozen=True)
class Breakdown:
    evaluation: Evaluation
    by_length: dict[int, Score]
    by_novelty: dict[str, Score]
    #: By the probability of the best reading, in tenths: the mean of that, and how often the reading was right.
    calibration: list[tuple[float, Score]]
    #: A learner that gives each utterance the meaning that it was most often offered with.
    look_up: Score
    #: For some keys of the corpus, the score of the items with each value.
    by: dict[str, dict[str, Score]]
    #: Whether the text lists the errors. The JSON always does.
    with_errors: bool = False

    @property
    def errors(self) -> list[dict[str, str | None]]:
        return [
            {
                "utterance": " ".join(words),
                "gold": show_meaning(gold),
                "found": None if found is None else show_meaning(found),
            }
            for words, gold, found, correct, *_ in self.evaluation.outcomes
            if not correct
        ]

    def groups(self) -> dict[str, Score]:
        lengths = {f"{length} word{'s' * (length > 1)}": score for length, score in self.by_length.items()}
        return {**lengths, **self.by_novelty, "look-up baseline": self.look_up}

    def json(self) -> dict[str, Any]:
        return self.evaluation.json() | {
            "by_length": {str(length): score.json() for length, score in self.by_length.items()},
            "by_novelty": {name: score.json() for name, score in self.by_novelty.items()},
            "by": {key: {name: score.json() for name, score in own.items()} for key, own in self.by.items()},
            "calibration": [{"probability": mean, **score.json()} for mean, score in self.calibration],
            "look_up": self.look_up.json(),
            "errors": self.errors,
        }

    def __str__(self) -> str:
        parts = [str(self.evaluation)]
        for title, groups in {"": self.groups(), **self.by}.items():
            rows = [(name, str(each.total), str(each.correct), f"{each.accuracy:.1%}") for name, each in groups.items()]
            parts.append(table((title, "items", "correct", "accuracy"), rows))
        if self.with_errors and self.errors:
            parts.append(
                table(("utterance", "gold", "found"), [[each or "-" for each in row.values()] for row in self.errors])
            )
        return "\n\n".join(parts)


class Tested(NamedTuple):
    """A run, and its score on utterances that it did not hear."""

    summary: Summary
    evaluation: Evaluation

    def json(self) -> dict[str, Any]:
        return self.summary.json() | {"test": self.evaluation.json()}

    def __str__(self) -> str:
        return f"{self.summary}\ntest: {self.evaluation}"


def break_down(evaluation: Evaluation, model: Model, with_errors: bool = False, by: Sequence[str] = ()) -> Breakdown:
    """`by` names keys of the corpus to group the items by, in place of the usual ones."""

    def novelty(outcome: Outcome) -> int:
        if outcome.words in model.rote:
            return 0
        return 1 if all(map(model.lexicon.knows, outcome.words)) else 2

    def recalled(outcome: Outcome) -> bool:
        return model.rote.recalls(outcome.words, model.interpreter.canonical(outcome.gold))

    outcomes = evaluation.outcomes
    by_novelty = {NOVELTIES[index]: score for index, score in _scores(outcomes, novelty).items()}
    look_up = Score(evaluation.total, sum(map(recalled, outcomes)))
    by_length, read = _scores(outcomes, lambda each: len(each.words)), [each for each in outcomes if each.found]
    calibration = [
        (fmean(each.probability for each in read if _tenth(each) == tenth), score)
        for tenth, score in _scores(read, _tenth).items()
    ]
    return Breakdown(evaluation, by_length, by_novelty, calibration, look_up, by_keys(outcomes, by), with_errors)


def by_keys(outcomes: Sequence[Outcome], wanted: Sequence[str] = ()) -> dict[str, dict[str, Score]]:
    """An item that lacks a key is grouped under a dash."""
    keys = dict.fromkeys(key for each in outcomes for key in each.keys)
    for name in wanted:
        if name.lower() not in map(str.lower, keys):
            raise InputError(f"no item has the key {name}; they have {', '.join(keys) or 'none but the usual ones'}")
    return {
        key: _scores(outcomes, partial(_value, key)) for key in keys if key.lower() in map(str.lower, wanted or GROUPS)
    }


def _value(key: str, outcome: Outcome) -> str:
    return outcome.keys.get(key, "-")


def _tenth(outcome: Outcome) -> int:
    return min(int(outcome.probability * 10), 9)


def _scores[Group: (int, str)](outcomes: Sequence[Outcome], key: Callable[[Outcome], Group]) -> dict[Group, Score]:
    groups: dict[Group, list[bool]] = {}
    for outcome in outcomes:
        groups.setdefault(key(outcome), []).append(outcome.correct)
    return {name: Score(len(group), sum(group)) for name, group in sorted(groups.items())}
