"""One self-contained HTML page about a run."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from io import BytesIO
from pathlib import Path

from jinja2 import Environment

from blicket.files import read_text
from blicket.lexicon.entries import Words
from blicket.logic.notation import show_meaning
from blicket.logic.terms import constants
from blicket.model import Corpus, Model
from blicket.runs.breakdown import Score, break_down
from blicket.runs.plots import Datum, plot
from blicket.runs.recording import SKIPPED, Row
from blicket.views.text import printable

SAMPLES = 5
#: Samples are drawn from utterances of at most so many words, which fit the page.
LONGEST = 6


def report(model: Model, title: str, record: Sequence[Row] = (), test: Corpus | None = None) -> str:
    """`record` is what a `Recorder` measured, and `test` a corpus to score."""
    scores = None if test is None else break_down(model.evaluate(test), model)
    orders = model.orders()
    rows = sorted(model.entries().rows, key=lambda row: -row.weight)
    page = Environment(autoescape=True, trim_blocks=True).from_string(read_text(Path(__file__).with_suffix(".html")))
    return page.render(
        title=printable(title),
        settings=asdict(model.settings),
        rules=[Path(file.name).name for file in model.grammar.rules.files],
        curves=_curves([row for row in record if not row.measure.startswith(SKIPPED)]),
        orders=[(name, f"{share:.3f}", f"{orders.by_use[name]:.3f}") for name, share in orders.by_verb.items()],
        accuracy=scores and str(scores.evaluation),
        scores=scores and [(name, *score, f"{score.accuracy:.1%}") for name, score in scores.groups().items()],
        calibration=scores and _calibration(scores.calibration),
        errors=scores and [[printable(each or "no parse") for each in error.values()] for error in scores.errors],
        entries=[
            [
                *map(printable, (" ".join(words), str(category), show_meaning(meaning))),
                *(f"{each:.2f}" for each in numbers),
            ]
            for (words, category, meaning), *numbers in rows
        ],
        derivations=_samples(model, [each.words for each in scores.evaluation.outcomes] if scores else ()),
        skipped=[(row.measure.removeprefix(SKIPPED), row.item) for row in record if row.measure.startswith(SKIPPED)],
    )


def _curves(record: Sequence[Row]) -> str:
    if not record:
        return ""
    data = [
        Datum(measure, item, observations, 0, value) if item else Datum("accuracy", measure, observations, 0, value)
        for observations, measure, item, value in record
    ]
    return _picture(data, "observations", "probability")


def _calibration(bins: Sequence[tuple[float, Score]]) -> str:
    data = [Datum("", "this model", mean, 0, score.accuracy) for mean, score in bins]
    data += [Datum("", "honest probabilities", end, 0, end) for end in (0.0, 1.0)]
    return _picture(data, "probability given to the best reading", "share of those that are right")


def _picture(data: Sequence[Datum], x: str, y: str) -> str:
    plot(data, {"title": "", "x": x, "y": y}, picture := BytesIO(), "svg")
    return b64encode(picture.getvalue()).decode()


def _samples(model: Model, tested: Sequence[Words]) -> list[str]:
    """Utterances from across the test corpus, or else the wordings of some meanings that the learner has met."""
    meanings = dict.fromkeys(model.learner.witnesses.values() if model.learner and not tested else ())
    small = _spread([meaning for meaning in meanings if 1 < len(constants(meaning)) < LONGEST])
    said = [words for meaning in small for words, _ in model.say(meaning).utterances[:1]]
    utterances = list(dict.fromkeys(tested or said))
    parses = model.parse_words(_spread([words for words in utterances if 2 < len(words) <= LONGEST] or utterances))
    return [parsed.derivation() for parsed in parses if parsed.readings]


def _spread[Item](items: list[Item]) -> list[Item]:
    return items[:: len(items) // SAMPLES or 1][:SAMPLES]
