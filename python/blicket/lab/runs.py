"""One run: a corpus learned under one grammar, settings and seed, and tested as it goes."""

import hashlib
import random
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, product
from math import log, prod
from typing import Any, NamedTuple

from blicket.corpus.reading import read_verbatim
from blicket.corpus.records import Declaration, Example, Record
from blicket.corpus.spelling import doubted, spelled
from blicket.errors import InputError, ObservationError, Place
from blicket.files import PathLike, read_text
from blicket.grammar.grammar import Grammar
from blicket.lab.grammars import Named, grammars, names
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Words
from blicket.lexicon.reading import read_lexicon
from blicket.lexicon.words import Spelling
from blicket.model import Model

#: The share of probability that is set aside for any meaning, so that a miss costs log 0.001 and not infinity.
SLACK = 0.001
#: The most utterances that are held out of a corpus.
MAX_HELD_OUT = 200
MAX_RUNS = 10_000


@dataclass(frozen=True)
class Design:
    """How each run is trained and tested."""

    #: The share of a corpus's distinct utterances that is held out, when there is no test corpus.
    held_out: float = 0.2
    #: The number of tests along the way. They are closest together at the start.
    points: int = 16
    #: The accuracy that counts as having learned the language.
    criterion: float = 0.9
    #: Whether the seed also decides the order of presentation.
    shuffle: bool = True

    def __post_init__(self) -> None:
        if not 0 < self.held_out < 1:
            raise InputError(f"the held-out share must be between 0 and 1, not {self.held_out}")
        if not 0 < self.criterion <= 1:
            raise InputError(f"the criterion must be above 0 and at most 1, not {self.criterion}")
        if not 1 <= self.points <= 1000:
            raise InputError(f"there must be from 1 to 1000 points, not {self.points}")


@dataclass(frozen=True)
class Material:
    """A corpus that is already read, so that a run needs no file wherever it happens."""

    name: str
    records: tuple[Record, ...]
    #: The test corpus, if there is one.
    test: tuple[Record, ...] | None
    #: The text of a lexicon to start from, if there is one.
    lexicon: str | None

    @cached_property
    def digest(self) -> str:
        """Of the content alone, whatever the files are called."""
        parts = (*self.records, None, *(self.test or ()))
        content = [each._replace(place=Place("")) if isinstance(each, tuple) else bool(each) for each in parts]
        return _digest([*content, self.lexicon])


class Run(NamedTuple):
    grammar: Named
    material: Material
    #: The settings that differ from the defaults.
    settings: Mapping[str, Any]
    seed: int
    design: Design

    def fingerprint(self) -> str:
        """It changes with anything that could change the result."""
        statements = [each.text for each in self.grammar.rules.statements]
        labels = (self.grammar.name, self.material.name, sorted(self.settings.items()))
        return "r" + _digest([labels, statements, self.material.digest, self.chosen(), self.design])[:12]

    def chosen(self) -> Settings:
        return Settings().changed(**self.settings, seed=self.seed)


class Point(NamedTuple):
    """A learner, after so many observations."""

    observations: int
    #: How many of them it could not use.
    skipped: int
    accuracy: float
    #: The mean over the test items of log P(gold meaning | words).
    log_probability: float
    #: The sum over the observations so far of log P(words | candidates), each taken before it was learned from.
    log_likelihood: float | None
    lexicon_size: int
    #: The CPU time of learning so far, with the solver's and without that of the tests.
    seconds: float


def plan(
    corpora: Sequence[PathLike],
    rules: Sequence[PathLike],
    grid: Mapping[str, Sequence[Any]],
    seeds: int,
    design: Design,
    test: PathLike | None = None,
    lexicon: PathLike | None = None,
) -> list[Run]:
    """Grammars × corpora × settings × seeds. Input that cannot be used is refused here, before any work."""
    if "seed" in grid:
        raise InputError("the seed is no setting here; give the number of seeds instead")
    family = grammars(rules)
    spelling = Settings().changed(**{name: each for name, values in grid.items() for each in values[:1]}).spelling
    materials = [_material(*named, test, lexicon, spelling) for named in zip(names(corpora), corpora, strict=True)]
    if not 0 < len(family) * len(materials) * prod(map(len, grid.values())) * seeds <= MAX_RUNS:
        raise InputError(f"grammars × corpora × settings × seeds must make from 1 to {MAX_RUNS} runs")
    settings = [dict(zip(grid, values, strict=True)) for values in product(*map(dict.fromkeys, grid.values()))]
    for each in settings:
        Settings().changed(**each)
    return [Run(*parts) for parts in product(family, materials, settings, range(seeds), [design])]


def _material(
    name: str, path: PathLike, test: PathLike | None, lexicon: PathLike | None, spelling: Spelling
) -> Material:
    records = tuple(doubted(read_verbatim(path), spelling))
    tests = None if test is None else tuple(doubted(read_verbatim(test), spelling))
    if not any(isinstance(record, Example) for record in records):
        raise InputError("the corpus has no usable observation", Place(str(path), 1))
    if tests is None and len(_scorable(spelled(records, spelling))) < 2:
        cause = "too few utterances have a gold meaning for some to be held out; give a test corpus with --test"
        raise InputError(cause, Place(str(path), 1))
    if tests is not None and not _scorable(tests):
        raise InputError("no utterance has a gold meaning", Place(str(test), 1))
    text = None if lexicon is None else read_text(lexicon)
    if text is not None:
        read_lexicon(text, str(lexicon))
    return Material(name, records, tests, text)


def _scorable(records: Iterable[Record]) -> dict[Words, Record]:
    """One example with a gold meaning for each distinct utterance."""
    return {each.observation.words: each for each in records if isinstance(each, Example) and each.gold is not None}


def split(
    material: Material, seed: int, design: Design, spelling: Spelling | None = None
) -> tuple[list[Record], list[Record]]:
    """The observations to learn from, in order, and the test items. A held-out utterance is never heard."""
    generator = random.Random(seed)
    training, test = (_items(spelled(each, spelling or Spelling())) for each in (material.records, material.test or ()))
    if material.test is None:
        scorable = _scorable(training)
        count = max(1, min(int(len(scorable) * design.held_out), MAX_HELD_OUT))
        held = {words: scorable[words] for words in generator.sample(list(scorable), count)}
        training = [each for each in training if not (isinstance(each, Example) and each.observation.words in held)]
        test = list(held.values())
    if design.shuffle:
        generator.shuffle(training)
    return training, test


def _items(records: Iterable[Record]) -> list[Record]:
    return [record for record in records if not isinstance(record, Declaration)]


def checkpoints(total: int, points: int) -> list[int]:
    """Evenly spaced in their square roots, since learning is fastest at first."""
    return sorted({max(1, round(total * (step / points) ** 2)) for step in range(1, points + 1)})


def perform(run: Run) -> list[Point]:
    """The learning curve of a run."""
    material, spelling = run.material, run.chosen().spelling
    given = None if material.lexicon is None else read_lexicon(material.lexicon, material.name, spelling)
    model = Model(run.chosen(), Grammar(run.grammar.rules), given)
    model.learn([record for record in material.records if isinstance(record, Declaration)])
    training, test = split(material, run.seed, run.design, model.spelling)
    curve: list[Point] = []
    heard, seconds, skips = 0, 0.0, list[ObservationError]()
    terms: list[float | None] = []
    for end in checkpoints(len(training), run.design.points):
        started = _clock(model)
        model.learn(_predicted(model, training[heard:end], terms), on_skip=skips.append, live=True)
        heard, seconds = end, seconds + _clock(model) - started
        likelihood = None if None in terms else sum(filter(None, terms))
        size = sum(1 for _ in model.lexicon.listing())
        curve.append(Point(heard, len(skips), *_scores(model, test), likelihood, size, seconds))
    return curve


def _predicted(model: Model, records: Sequence[Record], terms: list[float | None]) -> Iterator[Record]:
    """The same records. Before each is learned from, its log-likelihood is added to `terms`."""
    for record in model.ahead(iter(records)):
        if isinstance(record, Example):
            terms.append(model.log_likelihood(record.observation))
        yield record


def _clock(model: Model) -> float:
    return time.process_time() + model.grammar.solver.spent


def _scores(model: Model, test: Sequence[Record]) -> tuple[float, float]:
    """Accuracy and predictive log-probability. An item that cannot be scored counts as a miss."""
    items = [(each.observation.words, each.gold) for each in test if isinstance(each, Example) and each.gold]
    correct, chances = 0, [0.0] * (len(test) - len(items))
    for (_, gold), parsed in zip(items, model.parse_words([words for words, _ in items]), strict=True):
        right = [model.same(reading.meaning, gold) for reading in parsed.readings]
        correct += any(right[:1])
        chances.append(sum(reading.probability for reading in compress(parsed.readings, right)))
    return correct / len(test), sum(log(SLACK + (1 - SLACK) * chance) for chance in chances) / len(test)


def to_criterion(curve: Sequence[Point], criterion: float) -> int | None:
    """The observations at the first test that reached the criterion, if one did."""
    return next((point.observations for point in curve if point.accuracy >= criterion), None)


def _digest(parts: Iterable[object]) -> str:
    return hashlib.sha256("\n".join(map(ascii, parts)).encode()).hexdigest()
