"""The claims of Steedman and Hockenmaier about the first words, and about exceptions."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from blicket.corpus.native import read_objects
from blicket.corpus.reading import read_corpus
from blicket.experiments.corpora import NURSERY, nursery, unheard
from blicket.experiments.findings import MATERIALS, Claim, Finding, Setup, mean, stimuli
from blicket.files import BUNDLED, read_text
from blicket.lexicon.reading import read_lexicon
from blicket.logic.notation import read_category, read_meaning, show_meaning
from blicket.logic.terms import canonical
from blicket.model import Model
from blicket.runs.plots import Datum
from blicket.scenes.worlds import read_world

Table = dict[tuple[str, ...], tuple[Fraction, ...]]


def tables(setup: Setup) -> Finding:
    """Tables (11) and (13), in exact fractions."""
    claims, data, expected_counts_agree = [], [], []
    for printed in stimuli("tables"):
        wanted = {tuple(row[:3]): tuple(map(Fraction, row[3:])) for row in printed["rows"]}
        paper, default = setup.model(preset="paper"), setup.model()
        for model in (paper, default):
            model.learn(list(read_corpus(BUNDLED / "corpora" / "doggies.jsonl"))[: printed["utterances"] + 1])
        found = _exact(paper)
        rows = "; ".join(
            f"{words} := {category} : {meaning} {' '.join(map(str, row))}"
            for (words, category, meaning), row in found.items()
        )
        claims.append(
            Claim(
                f"Table {printed['name']} gives f, P(σ,μ|φ) and P(φ|μ) of {len(wanted)} entries", rows, found == wanted
            )
        )
        expected_counts_agree.append(_exact(default) == wanted)
        for series, table in (("printed", wanted), ("learned", found)):
            data += [
                Datum(printed["name"], series, f"{key[0]} : {key[2]}", 0, float(row[1])) for key, row in table.items()
            ]
    agreeing = sum(expected_counts_agree)
    control = Claim("The expected counts of equation (1) give other tables", f"{agreeing} of 2 agree", not agreeing)
    return Finding(claims, control, data, y="P(σ,μ|φ)")


def _exact(model: Model) -> Table:
    """Equations (6) and (8) from the counts, as fractions."""
    counts = {
        (row["words"], row["category"], row["meaning"]): Fraction(row["weight"])
        for row in model.entries().json()["entries"]
    }
    heard: Counter[Any] = Counter()
    meant: Counter[Any] = Counter()
    for (words, _, _), count in counts.items():
        heard[words] += count  # type: ignore[assignment]
    for (words, _, meaning), count in counts.items():
        meant[meaning] += count / heard[words]  # type: ignore[assignment]
    return {key: (count, count / heard[key[0]], count / heard[key[0]] / meant[key[2]]) for key, count in counts.items()}


def galore(setup: Setup) -> Finding:
    """ "Doggies galore!": an entry against the language's own order."""
    data = []
    for seed, (condition, frame) in product(setup.seeds(5), {"exception": "{} galore", "control": "galore {}"}.items()):
        model = setup.model()
        model.learn(nursery(300, seed))
        for count, (noun, meaning) in enumerate(
            [("doggies", "dogs"), ("cookies", "cookies"), ("pussies", "cats")] * 2, 1
        ):
            model.observe(frame.format(noun), [f"plenty({meaning})"])
            data.append(Datum(condition, "balls galore", count, seed, _said(model, "plenty(balls)", "balls galore")))
            data.append(Datum(condition, "more balls", count, seed, _said(model, "more(balls)", "more balls")))
    exception, regular = (mean(data, panel="exception", series=each, x=6) for each in ("balls galore", "more balls"))
    control = mean(data, panel="control", series="balls galore", x=6)
    return Finding(
        [
            Claim("After six uses, galore follows a new noun", f"P(balls galore) = {exception:.2f}", exception > 0.8),
            Claim("Other determiners still come first", f"P(more balls) = {regular:.2f}", regular > 0.8),
        ],
        Claim("Heard before its nouns, it does not follow them", f"P(balls galore) = {control:.2f}", control < 0.1),
        data,
        x="uses of galore",
    )


def _said(model: Model, meaning: str, utterance: str) -> float:
    return dict(model.say(meaning).utterances).get(tuple(utterance.split()), 0.0)


def multiword(setup: Setup) -> Finding:
    """ "All gone" and "want to" persist as entries, while spurious ones are pruned."""
    world, data = read_world(NURSERY), []
    for seed, (condition, least) in product(setup.seeds(5), {"pruned": 1.0, "unpruned": 0.0}.items()):
        random, corpus = Random(seed), nursery(600, seed)
        for _ in range(60):
            (words, term, _), verb = random.choice(world.referents), random.choice(["sleep", "fall", "run"])
            who = show_meaning(term)
            gone = {"utterance": f"{words} all gone", "meanings": [f"vanish({who})"]}
            want = {"utterance": f"{words} want to {verb}", "meanings": [f"want({who},{verb}({who}))"]}
            for record in read_objects([gone, want]):
                corpus.insert(random.randrange(1, len(corpus)), record)
        # The paper has no empty words, which would otherwise account for "all" and "to".
        model = setup.model(prune=least, prune_every=120, empty=0.0)
        model.learn(corpus)
        counts = Counter[str]()
        for row in model.entries().rows:
            counts[" ".join(row.entry.words)] += round(row.weight)
        idioms = {phrase: counts[phrase] for phrase in ("all gone", "want to")}
        data += [Datum("uses of the entry, of 60", condition, phrase, seed, count) for phrase, count in idioms.items()]
        others = sum(" " in phrase and phrase not in idioms for phrase in counts)
        data.append(Datum("other phrases with an entry", condition, "phrases", seed, others))
    gone_uses, want_uses, kept = (mean(data, series="pruned", x=x) for x in ("all gone", "want to", "phrases"))
    unpruned = mean(data, series="unpruned", x="phrases")
    return Finding(
        [
            Claim(
                "Both persist as entries",
                f"all gone {gone_uses:.0f} and want to {want_uses:.0f} of 60 uses",
                min(gone_uses, want_uses) > 30,
            ),
            Claim("Spurious multi-word entries are pruned", f"{kept:.0f} other phrases are left", kept < unpruned / 10),
        ],
        Claim("Without pruning they stay", f"{unpruned:.0f} other phrases", unpruned >= 10),
        data,
        y="count",
    )


def noise(setup: Setup) -> Finding:
    """Accuracy when the true meaning is missing from some observations."""
    levels = [0.0, 0.3, 1.0] if setup.quick else [0.0, 0.3, 0.5, 0.7, 0.85, 1.0]
    data = [
        Datum("", "", level, seed, _accuracy(setup, seed, noise=level)) for level in levels for seed in setup.seeds(3)
    ]
    some, always = mean(data, x=0.3), mean(data, x=1.0)
    return Finding(
        [
            Claim(
                "The lexicon is learned if the meaning is right most of the time",
                f"{some:.0%} at 30% noise",
                some >= 0.9,
            )
        ],
        Claim("It is not if the meaning is never there", f"{always:.0%}", always < 0.1),
        data,
        x="share of observations without their true meaning",
        y="accuracy on unheard utterances",
    )


def distractors(setup: Setup) -> Finding:
    """Accuracy when each observation has other meanings besides its own."""
    counts = [0, 4] if setup.quick else [0, 2, 4, 8, 16]
    data = [
        Datum("", series, count, seed, _accuracy(setup, seed, distractors=count, noise=level))
        for series, level, chosen in (("true meaning present", 0.0, counts), ("absent", 1.0, [4]))
        for count in chosen
        for seed in setup.seeds(3)
    ]
    most, absent = mean(data, series="true meaning present", x=counts[-1]), mean(data, series="absent")
    return Finding(
        [
            Claim(
                "The lexicon is learned though situations support many meanings",
                f"{most:.0%} with {counts[-1]} distractors",
                most >= 0.9,
            )
        ],
        Claim("It is not learned from 4 distractors alone", f"{absent:.0%}", absent < 0.1),
        data,
        x="distractors",
        y="accuracy on unheard utterances",
    )


def _accuracy(setup: Setup, seed: int, **changes: Any) -> float:
    model, corpus = setup.model(), nursery(300, seed, **changes)
    model.learn(corpus)
    return model.evaluate(unheard(read_world(NURSERY), corpus, seed)).accuracy


def intonation(setup: Setup) -> Finding:
    """Section 4.4: pitch accents and boundary tones."""
    example, grammar = stimuli("intonation"), setup.variant(BUNDLED / "asp" / "variants" / "information_structure.lp")
    lexicon = read_lexicon(read_text(MATERIALS / "tones.ccg"), "tones.ccg")
    lexicon.starts = (read_category(example["category"]),)
    written = setup.model(grammar, lexicon)
    readings = written.parse(example["utterance"]).readings
    derived = len(readings) == 1 and written.same(readings[0].meaning, read_meaning(example["meaning"]))
    shown = (
        "; ".join(f"{each.analysis.category} : {show_meaning(canonical(each.meaning, ()))}" for each in readings)
        or "no parse"
    )

    data = []
    for seed, (series, tones) in product(setup.seeds(5), {"with tones": True, "without": False}.items()):
        lines = [
            _intoned(*parts, tones)
            for parts in product(["more", "bad", "the"], ["dog", "cat", "cup", "ball", "hat"], range(1, 4))
        ]
        Random(seed).shuffle(lines)
        model = setup.model(grammar)
        for count in range(1, 6):
            model.learn(read_objects([{"signature": _TONAL_TYPES}, *lines[10:]]))
            data.append(
                Datum("", series, count * len(lines[10:]), seed, model.evaluate(read_objects(lines[:10])).accuracy)
            )
    toned, plain = (mean(data, series=series, x=data[-1].x) for series in ("with tones", "without"))
    return Finding(
        [
            Claim("(18) has a raised category, contrast marks, a rheme and a speaker", shown, derived),
            Claim(
                "Such meanings are learned from utterances with tones",
                f"{toned:.0%} of unheard utterances",
                toned >= 0.9,
            ),
        ],
        Claim("Without the tones, the marks of contrast are not", f"{plain:.0%}", plain < 0.5),
        data,
        y="accuracy on unheard utterances",
    )


_TONAL_TYPES = {
    **dict.fromkeys(["more", "bad", "the"], "<<e,t>,e>"),
    **dict.fromkeys(["dog", "cat", "cup", "ball", "hat"], "<e,t>"),
}


def _intoned(determiner: str, noun: str, accents: int, tones: bool) -> dict[str, Any]:
    """`accents` has a bit for the determiner and a bit for the noun."""
    words = [determiner, *["H*"] * (accents & 1), noun, *["H*"] * (accents >> 1), "LL%"]
    function, argument = (f"contrast({name})" if accents & bit else name for name, bit in ((determiner, 1), (noun, 2)))
    meaning = rf"speaker(rheme(\P.P({function}({argument}))))"
    return {"utterance": " ".join(words if tones else [determiner, noun]), "meanings": [meaning]}
