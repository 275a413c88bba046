"""A forced choice, in the three steps of Figure 5 of Gauthier, Levy and Tenenbaum."""

from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from blicket.corpus.records import Scene
from blicket.learners.perceptron.choice import Decision
from blicket.logic.notation import show_meaning
from blicket.views.text import table

#: The rows that are printed of each list.
SHOWN = 5

_VERDICTS = {
    "chosen": "",
    "no-parse": "\nThe utterance has no parse, so the scenes are equally probable.",
    "true-of-none": "\nThe utterance is true of none of the scenes, so they are equally probable.",
}


@dataclass(frozen=True)
class Choice:
    decision: Decision
    scenes: tuple[Scene, ...]

    @property
    def probabilities(self) -> list[float]:
        return self.decision.probabilities

    def json(self) -> dict[str, Any]:
        status, guesses, interpretations, probabilities = self.decision
        return {
            "probabilities": probabilities,
            "status": status,
            "entries": [
                {
                    "words": " ".join(words),
                    "category": str(category),
                    "meaning": show_meaning(meaning),
                    "probability": each,
                }
                for (words, category, meaning), each in guesses
            ],
            "meanings": [
                {"meaning": show_meaning(meaning), "prior": prior, "probability": posterior, "scenes": list(scenes)}
                for meaning, prior, posterior, scenes in interpretations
            ],
        }

    def __str__(self) -> str:
        status, guesses, interpretations, probabilities = self.decision
        entries = [
            (f"{each:.3f}", " ".join(words), str(category), show_meaning(meaning))
            for _, group in groupby(guesses, key=lambda guess: guess[0].words)
            for (words, category, meaning), each in islice(group, SHOWN)
        ]
        meanings = [
            (f"{prior:.3f}", f"{posterior:.3f}", " ".join(str(at + 1) for at in scenes) or "-", show_meaning(meaning))
            for meaning, prior, posterior, scenes in interpretations[:SHOWN]
        ]
        scenes = [
            (f"{each:.3f}", str(at), " ".join(map(show_meaning, scene)) or "(empty)")
            for at, (scene, each) in enumerate(zip(self.scenes, probabilities, strict=True), 1)
        ]
        steps = [
            "1. Novel words\n" + (table(("P", "words", "category", "meaning"), entries) if entries else "none"),
            "2. Meanings\n" + (table(("before", "after", "true of", "meaning"), meanings) if meanings else "none"),
            "3. Scenes\n" + table(("P", "scene", "facts"), scenes) + _VERDICTS[status],
        ]
        return "\n\n".join(steps)
