"""The faults that a user can mend. Anything else that is raised is a bug."""

import warnings
from typing import NamedTuple


class Place(NamedTuple):
    """Where a fault stands. A line or column of 0 is unknown."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)


class BlicketError(Exception):
    """A cause, and the place of the fault if it is in a file."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class InputError(BlicketError):
    """A corpus, lexicon, model, sentence or option that cannot be used."""

    #: What a run counts it under, if it spoils only one observation.
    reason = "malformed"


class NotationError(InputError):
    """Text that is not a meaning, a type or a category. `offset` is where in `text` it goes wrong."""

    def __init__(self, cause: str, place: Place | None = None, *, text: str = "", offset: int = 0) -> None:
        super().__init__(cause, place)
        self.text, self.offset = text, offset


class TooLargeError(NotationError):
    """Text that is past a limit of length or nesting."""

    reason = "too large"


class ObservationError(InputError):
    """One observation that cannot be used. A run counts it under `reason`, and goes on."""

    def __init__(self, reason: str, cause: str, place: Place | None = None) -> None:
        super().__init__(cause, place)
        self.reason = reason


class RuleError(BlicketError):
    """A rule file that cannot be used."""


class SolverLimitError(RuleError):
    """The solver ran out of time or memory."""


class Note(UserWarning):
    """Something in a file that was passed over, or read in a way that its writer may not expect."""


def note(cause: str, place: Place) -> None:
    warnings.warn(f"{place}: {cause}", Note, stacklevel=2)
