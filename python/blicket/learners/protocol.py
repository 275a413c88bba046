"""What a model needs of a learner."""

from collections.abc import Mapping
from typing import Any, Protocol

from blicket.corpus.records import Observation
from blicket.inference.parsing import Parse
from blicket.lexicon.entries import Entry
from blicket.lexicon.protocol import Lexicon
from blicket.logic.terms import Term


class Learner(Protocol):
    @property
    def lexicon(self) -> Lexicon:
        """The lexicon as it stands. It is valid until the next observation."""

    @property
    def witnesses(self) -> Mapping[Any, Term]:
        """Observed meanings, which show under what conditions the grammar offered its categories."""

    def observe(self, observation: Observation, repeated: bool) -> None:
        """Learn from one observation, or raise `ObservationError` to say why it is of no use.

        It is `repeated` if its words have had its one meaning before.
        """

    def review(self) -> None:
        """The corpora have ended. Go over them again, if the settings ask for more passes."""

    def weigh(self, observation: Observation) -> Mapping[Term, float]:
        """For the candidates of an observation, weights in proportion to their posteriors. It learns nothing."""

    def log_likelihood(self, observation: Observation) -> float | None:
        """log P(words | candidates), if the learner has a model of that. It learns nothing."""

    def listened(self, parse: Parse) -> Parse:
        """The readings, weighed by whatever it knows beyond its lexicon."""

    def confidence(self, parse: Parse) -> float:
        """The chance that the right reading is among those of a parse."""

    def add(self, entry: Entry, weight: float) -> None: ...

    def remove(self, entry: Entry) -> None: ...

    def unlicensed(self) -> list[Entry]:
        """The entries that the grammar would not have offered."""

    def dump(self) -> Mapping[str, Any]:
        """All its state, as JSON."""

    def restore(self, state: Any) -> None: ...
