"""The claims of Abend et al. (2017) and Mahon et al. (2024, 2025), on any corpus with gold meanings."""

import re
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from blicket.corpus.reading import read_corpus
from blicket.corpus.records import Candidate, Declaration, Example, Record
from blicket.corpus.splitting import Holdout
from blicket.errors import InputError, Place
from blicket.experiments.chance import matched, steady_chance
from blicket.experiments.corpora import changed, declarations, examples, mismatched, scrambled, stages
from blicket.experiments.findings import FEWEST, Claim, Finding, Setup, mean, stimuli, values
from blicket.experiments.glossary import Gloss, curves, glossary
from blicket.files import BUNDLED
from blicket.lab.intervals import estimate
from blicket.logic.terms import Apply, Lambda, Term, constants, rename
from blicket.model import Model
from blicket.runs.plots import Datum
from blicket.views.results import Parsed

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
    moved = values(final, panel="its words scrambled") != values(data, panel="its words scrambled", x=0)
    return Finding(
        [Claim("One word order comes to dominate", f"P({best.series}) = {best.value:.2f}", best.value > 0.9)],
        Claim(
            "None does when the words are scrambled", f"P({control.series}) = {control.value:.2f}", control.value < 0.5
        ).provided(moved or control.value >= 0.5, "no transitive verb is learned"),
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
    data, full = [], len(speech.training)
    runs = [(True, mark) for mark in speech.marks(1 if setup.quick else 4)[1:]]
    for together, mark in [*runs, (False, full)]:
        model = _trained(setup, speech.types, speech.training[:mark]) if together else known
        for index, (word, uses) in enumerate(trials):
            first, second = (_disguised(each, word, glosses[word].constant, index, model) for each in uses)
            # In the control, the new word has the old meaning, and the old word has the new one.
            plain = changed(first, words=uses[0].observation.words)
            apart = [plain, changed(first, candidates=(Candidate(uses[0].gold or ""),))]
            model.learn([first] if together else apart)
            series = glosses[word].kind + "s" if together else "word and meaning met apart"
            data.append(Datum("", series, mark, index, model.evaluate([second]).accuracy))
    control = mean(data, series="word and meaning met apart")
    trained = mean([each for each in data if each.series in ("nouns", "verbs")], x=full)
    enough = len(trials) >= FEWEST, f"only {len(trials)} nouns and verbs are in two sentences"
    return Finding(
        [
            Claim(
                "After one use, a nonce word is understood in another sentence",
                f"{trained:.0%} of {len(trials)} words",
                trained > 0.5,
            ).provided(*enough)
        ],
        Claim("It is not if the word and its meaning are met apart", f"{control:.0%}", control < 0.25).provided(
            *enough
        ),
        data,
        y="accuracy",
    )


def _uses(items: Sequence[Example], word: str, gloss: Gloss) -> list[Example]:
    return [each for each in items if word in each.observation.words and gloss.constant in constants(each.gold or "")]


def _disguised(example: Example, word: str, constant: str, index: int, model: Model) -> Example:
    """The example with a new word and a new constant in place of known ones. The model is told only the type."""
    name, signature = f"thing {index}", model.signature
    declared = {name: signature.declared[constant]} if constant in signature.declared else {}
    results = {(name, count): kind for (each, count), kind in signature.results.items() if each == constant}
    model.declare(Declaration(example.place, declared, results))
    gold = rename(example.gold or "", {constant: name})
    words = tuple(f"nonce {index}" if each == word else each for each in example.observation.words)
    return changed(example, words=words, candidates=(Candidate(gold),), scene=None)._replace(gold=gold)


def spurt(setup: Setup) -> Finding:
    """The vocabulary spurt."""
    speech = _speech(setup)
    distracted, size = _distracted(speech.training, 4), min(len(speech.training), 600)
    glosses, data = glossary(speech.training, _trained(setup, speech.types)), []
    runs: dict[str, list[list[int]]] = {"the corpus": [], "unrelated meanings": []}
    for seed in setup.seeds(5):
        heard = Random(seed).sample(distracted, size)  # So that no change in the speech passes for one in the learner.
        for series, corpus in zip(runs, (heard, examples(mismatched(heard, seed))), strict=True):
            found = curves(_trained(setup, speech.types), corpus, glosses, size).values()
            times = [min(known) for curve in found if (known := [time for time in curve if curve[time] > 0.8])]
            data += [Datum("", series, x, seed, sum(time <= x for time in times)) for x in range(0, size + 1, 10)]
            runs[series].append(times)
    chance = steady_chance(runs["the corpus"], len(glosses), size)
    words, unrelated = (fmean(map(len, each)) for each in runs.values())
    text, few = "With 4 distractors, words are learned slowly at first and then faster", "too few words are learned"
    claim = Claim(text, few, None) if chance is None else Claim(text, f"p = {chance:.3f} if steady", chance < 0.05)
    control = Claim("Unrelated meanings teach few", f"{unrelated:.0f} words against {words:.0f}", unrelated < words / 4)
    return Finding([claim], control.provided(words >= FEWEST, few), data, y="words learned")


def nouns_first(setup: Setup) -> Finding:
    """Nouns are learned before verbs that are heard as often and as early."""
    speech, data, claims = _speech(setup), [], []
    glosses, heard = glossary(speech.training, _trained(setup, speech.types)), _distracted(speech.training, 2)
    for panel, corpus in (("the corpus", heard), ("unrelated meanings", examples(mismatched(heard, setup.seed)))):
        scores: dict[str, list[tuple[float, float]]] = {"noun": [], "verb": []}
        for index, (word, curve) in enumerate(curves(_trained(setup, speech.types), corpus, glosses, 5).items()):
            if len(curve) == 5 and (kind := glosses[word].kind) in scores:
                scores[kind].append((fmean(curve), fmean(curve.values())))
                data += [Datum(panel, kind + "s", use, index, value) for use, value in enumerate(curve.values(), 1)]
        claims.append(_noun_advantage(matched(*scores.values())))
    _, measured, recurs = claims[1]
    control = Claim("They are not when the meanings are unrelated", measured, None if recurs is None else not recurs)
    return Finding(claims[:1], control, data, x="uses of the word, with 2 distractors", y="P(its constant | word)")


def _noun_advantage(pairs: Sequence[tuple[float, float]]) -> Claim:
    claim = "Over their first five uses, nouns are known better than verbs heard at the same time"
    if len(pairs) < FEWEST:
        return Claim(claim, f"only {len(pairs)} pairs of a noun and a verb", None)
    gap, (nouns, verbs) = estimate([noun - verb for noun, verb in pairs]), map(fmean, zip(*pairs, strict=True))
    measured = f"P = {nouns:.2f} against {verbs:.2f} in {len(pairs)} pairs, a gap of {gap.show(2)}"
    return Claim(claim, measured, gap.mean > (gap.margin or 0)).provided(nouns or verbs, "no word is known at all")


def wh_questions(setup: Setup) -> Finding:
    """Questions that begin with their object."""
    speech = _speech(setup)
    untrained = _trained(setup, speech.types)
    glosses, last = glossary(speech.training, untrained), untrained.signature.subject == "last"
    asking = {word for word, gloss in glosses.items() if re.search(stimuli("wh")["constant"], gloss.constant)}

    def is_fronted(example: Example) -> bool:
        words = example.observation.words
        return (
            len(words) > 3 and words[0] in asking and glosses[words[0]].constant in _objects(example.gold or "", last)
        )

    test, data = [each for each in speech.test if is_fronted(each)], []
    # The control keeps every question, and so its words and its meaning, but says the wh-word last.
    moved = [
        changed(each, words=tuple(sorted(each.observation.words, key=asking.__contains__))) for each in speech.training
    ]
    learner = setup.model()
    for series, training, model in (("the corpus", speech.training, learner), ("wh-word last", moved, setup.model())):
        for mark in stages(model, [*speech.types, *training], speech.marks(10)):
            data.append(Datum("", series, mark, 0, _derived(model, test)))
    heard, control = (mean(data, series=series, x=len(moved)) for series in ("the corpus", "wh-word last"))
    # A learner can get the meaning right with no dependency, by putting the object into the verb's own entry.
    right = learner.parse_words([each.words for each in learner.evaluate(test).outcomes if each.correct])
    supplied = sum(_first_word_supplies(each, glosses[each.parse.words[0]].constant) for each in right)
    enough = len(test) >= FEWEST, f"the corpus has {len(test)} to test on"
    return Finding(
        [
            Claim(
                "Object wh-questions come to be understood", f"{heard:.0%} of {len(test)} unheard ones", heard >= 0.5
            ).provided(*enough),
            Claim(
                "The wh-word itself supplies the object", f"in {supplied} of {len(right)}", supplied > len(right) / 2
            ).provided(len(right) >= FEWEST, f"only {len(right)} are understood"),
        ],
        Claim("They are not understood if the wh-word is always heard last", f"{control:.0%}", control <= heard / 2)
        .provided(heard, "none is understood even when it is heard first")
        .provided(*enough),
        data,
        y="accuracy",
    )


def _derived(model: Model, test: list[Example]) -> float:
    """The share that get their meaning from the grammar. A listener can repair a word that is out of its place."""
    right = model.parse_words([each.words for each in model.evaluate(test).outcomes if each.correct])
    return sum(each.status == "parsed" for each in right) / (len(test) or 1)


def _first_word_supplies(parsed: Parsed, constant: str) -> bool:
    entry, _, passed_over, _ = parsed.readings[0].analysis.leaves[0]
    return not passed_over and constant in constants(entry.meaning)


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
    claim, control = (
        each.provided(round(none * len(speech.test)) >= FEWEST, "too few utterances are understood with no distractor")
        for each in (
            Claim("With 4 distractors, accuracy is at least 80% of that with none", measured, four >= 0.8 * none),
            Claim("Five meanings from elsewhere in the corpus teach little", f"{absent:.1%}", absent < none / 4),
        )
    )
    return Finding(
        [claim],
        control,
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
