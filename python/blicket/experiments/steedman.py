"""The claims of Steedman and Hockenmaier about the first words, and about exceptions."""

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
from blicket.logic.categories import bare
from blicket.logic.notation import read_category, read_meaning, show_meaning
from blicket.logic.terms import canonical, constants
from blicket.model import Model
from blicket.runs.plots import Datum
from blicket.scenes.worlds import read_world

Table = dict[tuple[str, ...], tuple[Fraction, ...]]


def tables(setup: Setup) -> Finding:
    """Tables (11) and (13), in exact fractions."""
    claims, data, agreeing, sizes = [], [], 0, []
    for printed in stimuli("tables"):
        wanted = {tuple(row[:3]): tuple(map(Fraction, row[3:])) for row in printed["rows"]}
        paper, default = setup.model(preset="paper"), setup.model()
        for model in (paper, default):
            model.learn(list(read_corpus(BUNDLED / "corpora" / "doggies.jsonl"))[: printed["utterances"] + 1])
        found, expected = _listed(paper), _listed(default)
        rows = "; ".join(
            f"{words} := {category} : {meaning} {' '.join(map(str, row))}"
            for (words, category, meaning), row in found.items()
        )
        claims.append(
            Claim(
                f"Table {printed['name']} gives f, P(σ,μ|φ) and P(φ|μ) of {len(wanted)} entries", rows, found == wanted
            )
        )
        sizes.append(len(expected))
        agreeing += all(expected.get(key, (0,))[0] == row[0] for key, row in wanted.items())
        for series, table in (("printed", wanted), ("learned", found)):
            data += [
                Datum(printed["name"], series, f"{key[0]} : {key[2]}", 0, float(row[1])) for key, row in table.items()
            ]
    control = Claim("The expected counts of equation (1) give another f", f"{agreeing} of 2 agree", not agreeing)
    return Finding(claims, control.provided(all(sizes), "it learns no entry"), data, y="P(σ,μ|φ)")


def _listed(model: Model) -> Table:
    """The three numbers that `blicket lexicon` prints for each entry, as fractions."""
    return {
        (row["words"], row["category"], row["meaning"]): tuple(
            Fraction(row[column]).limit_denominator() for column in ("weight", "probability", "production")
        )
        for row in model.entries().json()["entries"]
    }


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
            for meant, said in (("plenty", "balls galore"), ("plenty", "galore balls"), ("more", "more balls")):
                wordings = dict(model.say(f"{meant}(balls)").utterances)
                data.append(Datum(condition, said, count, seed, wordings.get(tuple(said.split()), 0.0)))
    exception, regular = (mean(data, panel="exception", series=each, x=6) for each in ("balls galore", "more balls"))
    after, before = (mean(data, panel="control", series=each, x=6) for each in ("balls galore", "galore balls"))
    control = Claim("Heard before its nouns, it does not follow them", f"P(balls galore) = {after:.2f}", after < 0.1)
    return Finding(
        [
            Claim("After six uses, galore follows a new noun", f"P(balls galore) = {exception:.2f}", exception > 0.8),
            Claim("Other determiners still come first", f"P(more balls) = {regular:.2f}", regular > 0.8),
        ],
        control.provided(after + before > 0.5, "galore is not learned in either place"),
        data,
        x="uses of galore",
    )


def multiword(setup: Setup) -> Finding:
    """ "All gone" and "want to" persist as entries, while spurious ones are pruned."""
    world, idioms, data = read_world(NURSERY), {"all gone": "vanish", "want to": "want"}, []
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
        for phrase, constant in idioms.items():
            uses = sum(row.weight for row in model.entries(phrase).rows if constants(row.entry.meaning) == [constant])
            data.append(Datum("uses of the entry, of 60", condition, phrase, seed, uses))
        phrases = {" ".join(row.entry.words) for row in model.entries().rows if len(row.entry.words) > 1}
        others = len(phrases - idioms.keys())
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
            Claim(
                "Spurious multi-word entries are pruned", f"{kept:.1f} other phrases are left", kept < unpruned / 10
            ).provided(unpruned, "there are none to prune"),
        ],
        Claim("Without pruning they stay", f"{unpruned:.1f} other phrases", unpruned >= 10),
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

    data, found, tones = [], [], [written.words(each) for each in ("H*", "LL%")]
    for seed, series in product(setup.seeds(5), ("accents on the contrast", "accents at random")):
        random, model = Random(seed), setup.model(grammar)
        phrases = list(product(["more", "bad", "the"], ["dog", "cat", "cup", "ball", "hat"], range(1, 4)))
        random.shuffle(phrases)
        for count in range(1, 6):
            lines = [_intoned(*each, random.randint(1, 3) if "random" in series else each[2]) for each in phrases]
            model.learn(read_objects([{"signature": _TONAL_TYPES}, *lines[10:]]))
            accuracy = model.evaluate(list(read_objects(lines[:10]))).accuracy
            data.append(Datum("", series, count * len(lines[10:]), seed, accuracy))
        if "random" not in series:
            learned = {(row.entry.words, bare(row.entry.category)) for row in model.lexicon.grammar.listing()}
            found += [
                (entry.words, bare(entry.category)) in learned
                for entry, _ in lexicon.weighted()
                if entry.words in tones
            ]
    toned = mean(data, series="accents on the contrast", x=data[-1].x)
    plain = mean(data, series="accents at random")
    return Finding(
        [
            Claim("(18) has a raised category, contrast marks, a rheme and a speaker", shown, derived),
            Claim(
                "Such meanings are learned from utterances with tones",
                f"{toned:.0%} of unheard utterances",
                toned >= 0.9,
            ),
            Claim("The tones get the categories of (18)", f"{sum(found)} of {len(found)} entries", all(found)),
        ],
        Claim("They are not when accents fall at random", f"{plain:.0%}", plain < 0.5),
        data,
        y="accuracy on unheard utterances",
    )


_TONAL_TYPES = {
    **dict.fromkeys(["more", "bad", "the"], "<<e,t>,e>"),
    **dict.fromkeys(["dog", "cat", "cup", "ball", "hat"], "<e,t>"),
}


def _intoned(determiner: str, noun: str, contrasts: int, accents: int) -> dict[str, Any]:
    """`contrasts` and `accents` have a bit for the determiner and a bit for the noun."""
    words = [determiner, *["H*"] * (accents & 1), noun, *["H*"] * (accents >> 1), "LL%"]
    head, argument = (f"contrast({name})" if contrasts & bit else name for name, bit in ((determiner, 1), (noun, 2)))
    return {"utterance": " ".join(words), "meanings": [rf"speaker(rheme(\P.P({head}({argument}))))"]}
