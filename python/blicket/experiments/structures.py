"""Structures that were never heard: SLOG (Li and others, 2023), with and without the rules that should give them."""

from collections import Counter
from pathlib import Path

from blicket.corpus.native import read_objects
from blicket.corpus.reading import read_corpus
from blicket.corpus.records import Example, Record
from blicket.errors import InputError, Place
from blicket.experiments.corpora import declarations, examples, mismatched
from blicket.experiments.findings import MATERIALS, Claim, Finding, Setup, mean, values
from blicket.files import BUNDLED
from blicket.runs.breakdown import by_keys
from blicket.runs.plots import Datum
from blicket.scenes.languages import START, read_language, sentences

#: The most items of each case, in a full run and a quick one. A quick run hears one row in so many.
ITEMS, QUICK_ITEMS, STRIDE = 100, 10, 4
#: So many sentences of the generated language are heard, and so many with the wrong meanings.
HEARD, MISHEARD = 400, 100
ABLATIONS = {"without composition": "no_composition", "without type-raising": "no_type_raising"}
WHOLE = "the whole grammar"


def slog(setup: Setup) -> Finding:
    """Structures that were never heard, with and without composition and type-raising."""
    training, items = _read(Path(setup.corpus), setup) if setup.corpus else _generated(setup)
    seen, most = Counter[str](), QUICK_ITEMS if setup.quick else ITEMS
    test = []
    for each in items:
        seen[case := each.keys.get("case", "-")] += 1
        test += [each._replace(keys={"case": case})] * (seen[case] <= most)
    grammars = {name: setup.variant(BUNDLED / "asp" / "variants" / f"{each}.lp") for name, each in ABLATIONS.items()}
    data = []
    for name, grammar in {WHOLE: setup.grammar, **grammars}.items():
        model = setup.model(grammar)
        model.learn(training)
        scores = by_keys(model.evaluate(test).outcomes)["case"]
        data += [Datum("", name, case, setup.seed, score.accuracy) for case, score in scores.items()]
    misled = setup.model()
    misled.learn(mismatched([*declarations(training), *examples(training)[:MISHEARD]], setup.seed))
    control = misled.evaluate(test[:: len(test) // MISHEARD + 1]).accuracy
    whole, worst = mean(data, series=WHOLE), min(values(data, series=WHOLE))
    claim = "Every case that was never heard is understood"
    return Finding(
        [
            Claim(
                claim,
                f"{whole:.1%} over {len(seen)} cases, and {worst:.0%} in the worst",
                whole >= 0.92 and worst >= 0.6,
            ),
            *(_loss(name, data) for name in ABLATIONS),
        ],
        Claim("With mismatched meanings, it understands next to nothing", f"{control:.1%}", control < 0.1),
        data,
        y="exact meanings",
    )


def _loss(name: str, data: list[Datum]) -> Claim:
    lost = [str(each.x) for each in data if each.series == name and each.value < mean(data, series=WHOLE, x=each.x) / 2]
    measured = f"{mean(data, series=name):.1%}; it loses over half of {', '.join(lost) or 'no case'}"
    return Claim(f"Some case is lost {name}", measured, bool(lost))


def _read(folder: Path, setup: Setup) -> tuple[list[Record], list[Example]]:
    found = sorted(folder.glob("gen*")) if (folder / "train.tsv").is_file() else []
    if not found:
        cause = "expected a folder with train.tsv and a file whose name begins with gen, as `corpus get slog` writes"
        raise InputError(cause, Place(str(folder)))
    records = list(read_corpus(folder / "train.tsv"))
    heard = examples(records)
    if setup.quick:  # A word that is taught alone is taught just once.
        heard = [each for at, each in enumerate(heard) if not at % STRIDE or len(each.observation.words) == 1]
    return [*declarations(records), *heard], examples(read_corpus(found[0]))


def _generated(setup: Setup) -> tuple[list[Record], list[Example]]:
    language, items = read_language(MATERIALS / "structures.toml"), []
    for case in filter(str.isupper, language.rules):
        own = language._replace(rules={**language.rules, START: language.rules[case]})
        items += examples(
            read_objects(each | {"case": case.lower()} for each in list(sentences(own, ITEMS, setup.seed))[1:])
        )
    return list(read_objects(sentences(language, HEARD, setup.seed))), items
