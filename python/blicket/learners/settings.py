"""The settings of a run. `docs/learning.md` says what each one does."""

from dataclasses import dataclass, fields, replace
from math import isfinite
from typing import Any

from blicket.errors import InputError
from blicket.lexicon.words import Spelling, check_language

LEARNERS = ("counts", "perceptron")
PRESETS = ("default", "paper")

_SWITCH = {"true": True, "false": False}


@dataclass(frozen=True)
class Settings:
    #: Left empty, the first observation decides.
    learner: str = ""
    preset: str = "default"
    seed: int = 0
    #: The most entries that a word keeps after each observation, or 0 for the learner's own default.
    max_entries: int = 0
    #: Whether words are put in lower case.
    fold_case: bool = True
    #: The code of the language, where its letters change case in a way of their own.
    language: str = ""

    # The counts learner.
    #: How many times the observations of a run are gone over.
    passes: int = 1
    #: Scales every α in λ = n / (n + α), the confidence of equation (3).
    smoothing: float = 1.0
    #: Every `prune_every` observations, entries with a count below `prune` are forgotten.
    prune: float = 0.0
    prune_every: int = 500
    #: A share of one observation that is smaller than this is not counted.
    floor: float = 0.004
    #: The prior odds of each word of an entry after its first.
    multiword: float = 0.1
    #: The prior odds that a new word means nothing.
    empty: float = 0.03
    #: The prior odds that no candidate is the true meaning.
    missing: float = 0.001
    #: Whether parsing weighs each meaning as a whole, besides its derivations.
    plausibility: bool = True

    # The perceptron.
    #: C of equations (2) and (9), η of (10), and the size of its B.
    constant: float = 0.3
    rate: float = 1.0
    rivals: int = 5
    #: Whether a new word's category says anything about its meaning.
    bootstrapping: bool = True
    #: How many observations of each word are remembered, to think over again when the lexicon keeps failing.
    memory: int = 40

    def __post_init__(self) -> None:
        for name, allowed in (("learner", ("", *LEARNERS)), ("preset", PRESETS)):
            if getattr(self, name) not in allowed:
                raise InputError(f"{name} must be {' or '.join(filter(None, allowed))}, not {getattr(self, name)!r}")
        if self.language:
            check_language(self.language)
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is str or (field.name == "seed" and isinstance(value, int)):
                continue
            positive = field.name in ("passes", "smoothing", "prune_every", "multiword", "constant", "rate", "rivals")
            kinds = int if field.type is int else int | float
            if not (isinstance(value, kinds) and isfinite(value) and (value > 0 if positive else value >= 0)):
                kind = "a whole number" if field.type is int else "a number"
                raise InputError(f"{field.name} must be {kind} {'above 0' if positive else 'from 0 up'}, not {value!r}")

    @property
    def spelling(self) -> Spelling:
        return Spelling(self.fold_case, self.language)

    def changed(self, **changes: Any) -> Settings:
        """These settings with some changed. A value may be given as text, and None changes nothing."""
        kinds: dict[str, Any] = {field.name: field.type for field in fields(self)}
        for name, value in changes.items():
            if name not in kinds:
                raise InputError(f"there is no setting {name}; the settings are {', '.join(kinds)}")
            try:
                if isinstance(value, str):
                    changes[name] = _SWITCH[value.lower()] if kinds[name] is bool else kinds[name](value)
            except KeyError, ValueError:
                wanted = "true or false" if kinds[name] is bool else "a number"
                raise InputError(f"{name} must be {wanted}, not {value!r}") from None
        return replace(self, **{name: value for name, value in changes.items() if value is not None})
