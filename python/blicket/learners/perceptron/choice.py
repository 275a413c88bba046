"""Which scene an utterance is about: Figure 5 of Gauthier, Levy and Tenenbaum, for any lexicon."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Literal, NamedTuple

from blicket.corpus.records import Candidate, Scene
from blicket.inference.parsing import ALL, parse_all
from blicket.learners.hypotheses import Interpreter
from blicket.learners.perceptron.bootstrapping import Expectations
from blicket.learners.perceptron.induction import Inducer
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Lexicon
from blicket.logic.terms import Term


class Interpretation(NamedTuple):
    meaning: Term
    #: Its probability from the words alone, and given that it is true of one of the scenes.
    prior: float
    posterior: float
    #: The scenes that it is true of, counted from 0.
    scenes: tuple[int, ...]


class Decision(NamedTuple):
    #: Unless it is "chosen", the utterance tells the scenes nothing apart, and they are equally probable.
    status: Literal["chosen", "no-parse", "true-of-none"]
    #: Step 1: for each novel word, the probability of each entry before any scene is seen.
    guesses: list[tuple[Entry, float]]
    #: Step 2: the meanings of the utterance.
    interpretations: list[Interpretation]
    #: Step 3: P(scene | utterance).
    probabilities: list[float]


def decide(
    words: Words, scenes: Sequence[Scene], lexicon: Lexicon, source: Interpreter, settings: Settings
) -> Decision:
    # Choosing learns nothing, so what the scenes add to the signature is not kept.
    interpreter = Interpreter(source.grammar, deepcopy(source.signature))
    for scene in scenes:
        interpreter.judge.perceive(scene)
    guesses: list[tuple[Entry, float]] = []
    judged: list[Mapping[Term, bool]] = [{} for _ in scenes]
    if all(map(lexicon.knows, words)):
        (parse,) = parse_all([words], lexicon, interpreter.grammar, ALL)
        priors = {reading.meaning: reading.probability for reading in parse.readings}
    else:
        judged = [each.verdicts for each in interpreter.judge.listings([(scene, len(words)) for scene in scenes])]
        priors, guesses = _guess(words, ChainMap(*map(dict, judged)), lexicon, interpreter, settings)

    verdicts = [[known.get(meaning) for meaning in priors] for known in judged]
    if any(None in row for row in verdicts):
        verdicts = interpreter.judge.truth([(scene, list(priors)) for scene in scenes])
    true_of = [tuple(at for at, row in enumerate(verdicts) if row[column]) for column in range(len(priors))]
    masses = [sum(prior for prior, true in zip(priors.values(), row, strict=True) if true) for row in verdicts]
    total = sum(masses)
    interpretations = [
        Interpretation(meaning, prior, prior * len(where) / (total or 1), where)
        for (meaning, prior), where in zip(priors.items(), true_of, strict=True)
    ]
    interpretations.sort(key=lambda each: (-round(each.posterior, 12), -round(each.prior, 12)))
    if not total:
        return Decision(
            "true-of-none" if priors else "no-parse", guesses, interpretations, [1 / len(scenes)] * len(scenes)
        )
    return Decision("chosen", guesses, interpretations, [mass / total for mass in masses])


def _guess(
    words: Words, meanings: Iterable[Term], lexicon: Lexicon, interpreter: Interpreter, settings: Settings
) -> tuple[dict[Term, float], list[tuple[Entry, float]]]:
    """Sum over the entries of the novel words, among the meanings that the rules consider for the scenes."""
    masses: dict[Words, dict[Entry, float]] = defaultdict(lambda: defaultdict(float))
    for entry, _, probability, _ in lexicon.listing():
        masses[entry.words][entry._replace(meaning=interpreter.canonical(entry.meaning))] += probability
    inducer = Inducer(interpreter, Expectations(settings))
    for phrase, entries in masses.items():
        inducer.expectations.update(phrase, entries)

    candidates = inducer.closest(words, map(Candidate, meanings))
    induced = inducer.induce(words, candidates, [float(not lexicon.knows(word)) for word in words])
    guesses: list[tuple[Entry, float]] = []
    for word in dict.fromkeys(word for word in words if not lexicon.knows(word)):
        guesses += _normalised(
            {entry: weight for entry, weight in induced.entries.items() if word in entry.words}
        ).items()
    return _normalised(induced.meanings), guesses


def _normalised[Key](weights: Mapping[Key, float]) -> dict[Key, float]:
    total = sum(weights.values())
    return {key: float(weight / total) for key, weight in sorted(weights.items(), key=lambda item: -item[1])}
