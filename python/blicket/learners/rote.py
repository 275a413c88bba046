"""Every utterance that a model has heard, for the baseline that only looks utterances up."""

from blicket.corpus.records import Observation
from blicket.lexicon.words import QUESTION_MARK
from blicket.logic.notation import show_meaning

#: The most meanings that are kept for one utterance.
KEPT = 3
#: A corpus marks its questions if so many of its distinct utterances, or such a share, end in a question mark.
MARKED, MARKED_SHARE = 10, 0.02


class Rote:
    def __init__(self) -> None:
        #: For each utterance, the meanings that were offered with it most, as text, with their summed priors.
        self.heard: dict[str, dict[str, float]] = {}
        self._questions = 0

    def restore(self, heard: dict[str, dict[str, float]]) -> None:
        self.heard = dict(heard)
        self._questions = sum(utterance.endswith(QUESTION_MARK) for utterance in heard)

    @property
    def marks_questions(self) -> bool:
        """Whether question marks are the corpus's practice, and not strays."""
        return self._questions >= min(MARKED, max(MARKED_SHARE * len(self.heard), 1))

    def add(self, observation: Observation) -> None:
        utterance = " ".join(observation.words)
        self._questions += utterance not in self.heard and utterance.endswith(QUESTION_MARK)
        counts = self.heard.setdefault(utterance, {})
        total = sum(candidate.prior for candidate in observation.candidates)
        for meaning, prior in observation.candidates:
            text = show_meaning(meaning)
            counts[text] = counts.get(text, 0.0) + prior / (total or 1)
        if len(counts) > 1:
            self.heard[utterance] = dict(sorted(counts.items(), key=lambda item: -item[1])[:KEPT])

    def recall(self, utterance: str) -> str | None:
        return next(iter(self.heard.get(utterance, ())), None)
