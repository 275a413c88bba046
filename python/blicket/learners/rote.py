"""Every utterance that a model has heard, for the baseline that only looks utterances up."""

from blicket.corpus.records import Observation
from blicket.logic.notation import show_meaning

#: The most meanings that are kept for one utterance.
KEPT = 3


class Rote:
    def __init__(self) -> None:
        #: For each utterance, the meanings that were offered with it most, as text, with their summed priors.
        self.heard: dict[str, dict[str, float]] = {}

    def add(self, observation: Observation) -> None:
        utterance = " ".join(observation.words)
        counts = self.heard.setdefault(utterance, {})
        total = sum(candidate.prior for candidate in observation.candidates)
        for meaning, prior in observation.candidates:
            text = show_meaning(meaning)
            counts[text] = counts.get(text, 0.0) + prior / (total or 1)
        if len(counts) > 1:
            self.heard[utterance] = dict(sorted(counts.items(), key=lambda item: -item[1])[:KEPT])

    def recall(self, utterance: str) -> str | None:
        return next(iter(self.heard.get(utterance, ())), None)
