"""The claims of Abend et al. (2017) and Mahon et al. (2024, 2025), on any corpus with gold meanings."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from blicket.corpus.reading import read_corpus
from blicket.corpus.records import Candidate, Declaration, Example, Record
from blicket.corpus.splitting import Holdout
from blicket.errors import InputError, Place
from blicket.experiments.corpora import changed, declarations, examples, mismatched, scrambled, stages
from blicket.experiments.findings import Claim, Finding, Setup, mean
from blicket.experiments.glossary import Gloss, glossary, knowledge
from blicket.files import BUNDLED
from blicket.logic.terms import Apply, Lambda, Term, constants, rename
from blicket.model import Model
from blicket.runs.plots import Datum

DEFAULT_CORPUS = BUNDLED / "corpora" / "playroom.jsonl"
QUICK = 1000


class Speech(NamedTuple):
    types: list[Record]
    training: list[Example]
    test: list[Example]

    @property
    def corpus(self) -> list[Record]:
        return [*self.types, *self.training]

    def marks(self, count: int) -> list[int]:
        return sorted({len(self.training) * step // count for step in range(count + 1)})


def _speech(setup: Setup) -> Speech:
    """The seed decides which tenth of the utterances is held out."""
    path, holdout = setup.corpus or DEFAULT_CORPUS, Holdout(setup.seed % 10)
    records = list(read_corpus(path))
    scored = [each for each in examples(records) if each.gold is not None][: QUICK if setup.quick else None]
    training = examples(holdout.training(scored))
    if len(training) < 20:
        raise InputError("this experiment needs at least 20 observations with gold meanings", Place(str(path), 1))
    if not holdout.test:  # The corpus is the training part of this very split.
        holdout = Holdout((setup.seed + 1) % 10)
        training = examples(holdout.training(scored))
    return Speech(declarations(records), training, holdout.test)


def _trained(setup: Setup, *corpora: Sequence[Record]) -> Model:
    model = setup.model()
    model.learn(*corpora)
    return model


def speech_orders(setup: Setup) -> Finding:
    """Word-order curves."""
    speech, data = _speech(setup), []
    for panel, corpus in (("the corpus", speech.corpus), ("its words scrambled", scrambled(speech.corpus, setup.seed))):
        model = setup.model()
        for mark in stages(model, corpus, speech.marks(20)):
            data += [Datum(panel, name, mark, 0, share) for name, share in sorted(model.orders().by_verb.items())]
    final = [each for each in data if each.x == len(speech.training)]
    best, control = (
        max((each for each in final if each.panel == panel), key=lambda each: each.value)
        for panel in ("the corpus", "its words scrambled")
    )
    return Finding(
        [Claim("One word order comes to dominate", f"P({best.series}) = {best.value:.2f}", best.value > 0.9)],
        Claim(
            "None does when the words are scrambled", f"P({control.series}) = {control.value:.2f}", control.value < 0.9
        ),
        data,
    )


def nonce(setup: Setup) -> Finding:
    """A nonce word is learned from one use in a known frame."""
    speech = _speech(setup)
    known = _trained(setup, speech.corpus)
    glosses = {word: gloss for word, gloss in glossary(speech.training, known).items() if gloss.kind != "other"}
    distinct = list(
        {each.observation.words: each for each in speech.training if len(each.observation.words) > 1}.values()
    )
    trials = [(word, uses[:2]) for word in glosses if len(uses := _uses(distinct, word, glosses[word])) > 1][:100]
    data = []
    for mark in speech.marks(1 if setup.quick else 4):
        model = _trained(setup, speech.types, speech.training[:mark])
        for index, (word, uses) in enumerate(trials):
            model = model if mark else _trained(setup, speech.types)  # Earlier trials would teach it frames.
            first, second = (_disguised(each, word, glosses[word].constant, index, model) for each in uses)
            model.learn([first])
            data.append(Datum("", glosses[word].kind + "s", mark, index, model.evaluate([second]).accuracy))
    trained, untrained = mean(data, x=len(speech.training)), mean(data, x=0)
    return Finding(
        [
            Claim(
                "After one use, a nonce word is understood in another sentence",
                f"{trained:.0%} of {len(trials)} words",
                trained > 0.5,
            )
        ],
        Claim("It is not by a learner that knows no frames", f"{untrained:.0%}", untrained < trained / 2),
        data,
        y="accuracy",
    )


def _uses(items: Sequence[Example], word: str, gloss: Gloss) -> list[Example]:
    return [each for each in items if word in each.observation.words and gloss.constant in constants(each.gold or "")]


def _disguised(example: Example, word: str, constant: str, index: int, model: Model) -> Example:
    """The example with a new word and a new constant in place of known ones. The model is told only the type."""
    name, signature = f"nonce {index}", model.signature
    declared = {name: signature.declared[constant]} if constant in signature.declared else {}
    results = {(name, count): kind for (each, count), kind in signature.results.items() if each == constant}
    model.declare(Declaration(example.place, declared, results))
    gold = rename(example.gold or "", {constant: name})
    words = tuple(name if each == word else each for each in example.observation.words)
    return changed(example, words=words, candidates=(Candidate(gold),), scene=None)._replace(gold=gold)


def spurt(setup: Setup) -> Finding:
    """The vocabulary spurt."""
    speech = _speech(setup)
    heard = speech._replace(training=_distracted(speech.training, 4)[:600])
    glosses, data = glossary(speech.training, _trained(setup, speech.types)), []
    marks = list(range(0, len(heard.training) + 1, max(len(heard.training) // 20, 1)))
    for series, corpus in (("the corpus", heard.corpus), ("unrelated meanings", mismatched(heard.corpus, setup.seed))):
        model = setup.model()
        for mark in stages(model, corpus, marks):
            data.append(Datum("", series, mark, 0, sum(knowledge(model, *each) > 0.8 for each in glosses.items())))
    gains, control = (
        [b.value - a.value for a, b in pairwise(each for each in data if each.series == series)]
        for series in ("the corpus", "unrelated meanings")
    )
    first, peak = gains[0], max(gains)
    measured = f"{first:.0f} words in the first {marks[1]} observations, and {peak:.0f} in the best later stretch"
    return Finding(
        [
            Claim(
                "With 4 distractors, words are learned slowly at first and then faster",
                measured,
                peak >= 2 * max(first, 1),
            )
        ],
        Claim(
            "With unrelated meanings they are not learned",
            f"{sum(control):.0f} words against {sum(gains):.0f}",
            sum(control) < sum(gains) / 4,
        ),
        data,
        y="words known",
    )


def nouns_first(setup: Setup) -> Finding:
    """Nouns are learned before verbs of the same frequency."""
    speech, data, claims = _speech(setup), [], []
    glosses = glossary(speech.training, _trained(setup, speech.types))
    heard = _distracted(speech.training, 2)
    for panel, corpus in (("the corpus", heard), ("unrelated meanings", examples(mismatched(heard, setup.seed)))):
        curves = _first_uses(_trained(setup, speech.types), corpus, glosses)
        for index, (word, curve) in enumerate(curves.items()):
            data += [Datum(panel, glosses[word].kind + "s", use, index, value) for use, value in enumerate(curve, 1)]
        nouns, verbs = (
            [fmean(curve) for word, curve in curves.items() if glosses[word].kind == kind] for kind in ("noun", "verb")
        )
        if not (nouns and verbs):
            claims.append(("too few nouns or verbs are heard five times", False))
            continue
        chance = _chance_gap(nouns, verbs, Random(setup.seed))
        measured = f"P = {fmean(nouns):.2f} for {len(nouns)} nouns, {fmean(verbs):.2f} for {len(verbs)} verbs"
        claims.append((f"{measured}; chance gap {chance:.2f}", fmean(nouns) - fmean(verbs) > chance))
    return Finding(
        [Claim("Over their first five uses, nouns are known better than verbs", *claims[0])],
        Claim("They are not when the meanings are unrelated", claims[1][0], not claims[1][1]),
        data,
        x="uses of the word, with 2 distractors",
        y="P(its constant | word)",
    )


def _first_uses(model: Model, corpus: Sequence[Example], glosses: dict[str, Gloss]) -> dict[str, list[float]]:
    """How well each noun and verb is known after each of its first five uses."""
    curves: dict[str, list[float]] = {word: [] for word in sorted(glosses) if glosses[word].kind != "other"}
    for example in corpus:
        model.learn([example])
        for word in curves.keys() & example.observation.words:
            if len(curves[word]) < 5:
                curves[word].append(knowledge(model, word, glosses[word]))
    return {word: curve for word, curve in curves.items() if len(curve) == 5}


def _chance_gap(one: list[float], other: list[float], random: Random) -> float:
    """The difference of means that 1 in 20 random regroupings exceeds."""
    shuffles = (random.sample(one + other, len(one) + len(other)) for _ in range(1000))
    return sorted(fmean(each[: len(one)]) - fmean(each[len(one) :]) for each in shuffles)[950]


def wh_questions(setup: Setup) -> Finding:
    """Questions that begin with their object."""
    speech = _speech(setup)
    untrained = _trained(setup, speech.types)
    glosses, last = glossary(speech.training, untrained), untrained.signature.subject == "last"

    def is_fronted(example: Example) -> bool:
        words = example.observation.words
        return (
            len(words) > 3 and words[0] in glosses and glosses[words[0]].constant in _objects(example.gold or "", last)
        )

    test, data = [each for each in speech.test if is_fronted(each)], []
    without = [each for each in speech.training if not is_fronted(each)]
    for series, training in (("the corpus", speech.training), ("without such questions", without)):
        model = setup.model()
        for mark in stages(model, [*speech.types, *training], speech.marks(10)):
            data.append(Datum("", series, mark, 0, model.evaluate(test).accuracy))
    heard, control = (
        mean(data, series=series, x=len(speech.training)) for series in ("the corpus", "without such questions")
    )
    measured = f"{heard:.0%} of {len(test)} unheard ones" if test else "the corpus has none to test on"
    return Finding(
        [Claim("Object wh-questions come to be understood", measured, heard >= 0.5)],
        Claim("They do not if none is heard", f"{control:.0%}", control <= heard / 2),
        data,
        y="accuracy",
    )


def _objects(term: Term, subject_last: bool) -> list[Term]:
    if isinstance(term, Lambda):
        return _objects(term.body, subject_last)
    arguments = term.arguments if isinstance(term, Apply) else ()
    own = arguments[:-1] if subject_last else arguments[1:]
    return [*own, *(each for argument in arguments for each in _objects(argument, subject_last))]


def speech_distractors(setup: Setup) -> Finding:
    """Accuracy with the meanings of neighbouring utterances as distractors."""
    speech = _speech(setup)
    corpora = {
        ("true meaning present", count): _distracted(speech.training, count)
        for count in ([0, 4] if setup.quick else [0, 2, 4, 6])
    }
    corpora["absent", 4] = examples(mismatched(corpora["true meaning present", 4], setup.seed))
    data = [
        Datum("", *key, 0, _trained(setup, speech.types, corpus).evaluate(speech.test).accuracy)
        for key, corpus in corpora.items()
    ]
    none, four = (mean(data, series="true meaning present", x=count) for count in (0, 4))
    absent = mean(data, series="absent")
    measured = ", ".join(f"{each.value:.1%} with {each.x}" for each in data[:-1])
    return Finding(
        [Claim("With 4 distractors, accuracy is at least 80% of that with none", measured, four >= 0.8 * none > 0)],
        Claim("Five meanings from elsewhere in the corpus teach little", f"{absent:.1%}", absent < none / 4),
        data,
        x="distractors",
        y="accuracy on unheard utterances",
    )


def _distracted(items: Sequence[Example], count: int) -> list[Example]:
    """Each utterance with its gold meaning, and those of `count` of its neighbours, in no telling order."""
    found = []
    for index, example in enumerate(items):
        start = max(min(index - count // 2, len(items) - count - 1), 0)
        meanings = sorted((each.gold for each in items[start : start + count + 1] if each.gold), key=repr)
        found.append(changed(example, candidates=tuple(map(Candidate, dict.fromkeys(meanings))), scene=None))
    return found
