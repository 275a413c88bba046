"""The claims of Gauthier, Levy and Tenenbaum."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import log2
from random import Random
from typing import NamedTuple

from blicket.corpus.reading import read_corpus
from blicket.experiments.corpora import mismatched, scenes, stages
from blicket.experiments.findings import MATERIALS, Claim, Finding, Setup, mean, stimuli
from blicket.learners.perceptron.bootstrapping import describe
from blicket.logic.notation import show_meaning
from blicket.logic.terms import constants
from blicket.model import Model
from blicket.runs.plots import Datum
from blicket.runs.recording import ONLINE, Recorder
from blicket.scenes.worlds import World, read_world

VERBS = MATERIALS / "verbs.toml"
SHUFFLES = 1000


def _uncausal() -> World:
    """The paper's world, with two words for contact as its only transitive verbs."""
    world = read_world()
    events = [each for each in world.events if stimuli("kline")["predicate"] not in constants(each.meaning)]
    return replace(world, events=(*events, events[-1]._replace(words="nerks")))


def figure_5(setup: Setup) -> Finding:
    """From a novel verb's category to its meaning, and on to a scene."""
    trial, choices = stimuli("kline"), []
    for world in (read_world(), _uncausal()):
        model = setup.model()
        model.learn(scenes(world, 200, setup.seed))
        choices.append(model.choose(trial["positive"], trial["table"]).decision)
    causal, control = (
        sum(share for entry, share in each.guesses if trial["predicate"] in constants(entry.meaning))
        for each in choices
    )
    _, guesses, interpretations, probabilities = choices[0]
    data = [Datum("1. the novel verb", "", show_meaning(entry.meaning), 0, share) for entry, share in guesses[:4]]
    data += [
        Datum("2. the sentence", "", show_meaning(each.meaning), 0, each.posterior) for each in interpretations[:3]
    ]
    data += [
        Datum("3. the scene", "", name, 0, share)
        for name, share in zip(("causal", "other"), probabilities, strict=True)
    ]
    return Finding(
        [
            Claim("A transitive frame favours meanings with CAUSE", f"P = {causal:.2f}", causal > 0.5),
            Claim("The causal scene is chosen", f"P = {probabilities[0]:.2f}", probabilities[0] > 0.8),
        ],
        Claim("It does not after a language with no causal verbs", f"P = {control:.2f}", control < 0.2),
        data,
    )


def forced_choice(setup: Setup) -> Finding:
    """The choices of the children in Kline et al., over learning time."""
    trial, data = stimuli("kline"), []
    trials = {
        "positive": (trial["positive"], trial["table"]),
        "negated": (trial["negated"], trial["table"]),
        "positive, cause against contact": (trial["positive"], trial["contrast"]),
    }
    for seed in setup.seeds(10):
        for panel, world in (("the paper's language", read_world()), ("no causal verbs", _uncausal())):
            model = setup.model(seed=seed)
            for mark in stages(
                model, scenes(world, 150, seed), [10, 150] if setup.quick else [5, 10, 20, 30, 50, 75, 100, 150]
            ):
                data += [
                    Datum(panel, name, mark, seed, model.choose(*each).probabilities[0])
                    for name, each in trials.items()
                ]
    positive, negated, contrast = (mean(data, panel="the paper's language", series=name, x=150) for name in trials)
    control = mean(data, panel="no causal verbs", series="positive, cause against contact", x=150)
    return Finding(
        [
            Claim("A novel transitive picks the causal scene", f"P = {positive:.2f}", positive >= 0.8),
            Claim("Negated, it picks the other", f"P = {1 - negated:.2f}", negated <= 0.35),
            Claim("It prefers cause to contact alone", f"P = {contrast:.2f}", contrast > 0.5),
        ],
        Claim("It does not after a language with no causal verbs", f"P = {control:.2f}", control < 0.5),
        data,
        y="P(the causal scene)",
    )


def figure_7(setup: Setup) -> Finding:
    """Online accuracy when each word keeps at most ℓ entries."""
    limits, data = [1, 3] if setup.quick else [1, 2, 3, 5, 10], []
    for seed in setup.seeds(8):
        corpus = scenes(read_world(), 100, seed)
        conditions = [(f"ℓ = {limit}", limit, corpus) for limit in limits]
        if seed in setup.seeds(3)[: 1 if setup.quick else None]:  # It is slow, since the learner never stops inducing.
            conditions.append(("unrelated scenes", 3, mismatched(corpus, seed)))
        for series, limit, heard in conditions:
            recorder = Recorder(setup.model(max_entries=limit, seed=seed), every=10)
            recorder.learn(heard)
            data += [
                Datum("", series, mark, seed, value) for mark, measure, _, value in recorder.rows if measure == ONLINE
            ]
    final = {limit: mean(data, series=f"ℓ = {limit}", x=100) for limit in limits}
    # A learner that guesses keeps changing its mind, and is right in runs, so one interval says little of it.
    control = mean([each for each in data if float(each.x) > 50], series="unrelated scenes")
    measured = ", ".join(f"ℓ = {limit}: {share:.0%}" for limit, share in final.items())
    return Finding(
        [
            Claim(
                "For every ℓ > 1, accuracy is high within 100 observations",
                measured,
                min(final[each] for each in limits[1:]) >= 0.8,
            )
        ],
        Claim("It is not when scenes are unrelated to utterances", f"{control:.0%}", control < 0.3),
        data,
        y="accuracy before each update",
    )


class Link(NamedTuple):
    category: str
    predicate: str
    #: The number of words that have both, P(predicate | category), and P(predicate) over all words.
    words: int
    within: float
    overall: float


def find_links(words: Sequence[tuple[str, frozenset[str]]]) -> list[Link]:
    """From each word's category and predicates, the pairs that several words share, strongest first."""
    members: dict[str, list[frozenset[str]]] = defaultdict(list)
    for category, predicates in words:
        members[category].append(predicates)
    overall = Counter(name for _, predicates in words for name in predicates)
    links = [
        Link(category, name, count, count / len(group), overall[name] / len(words))
        for category, group in members.items()
        for name, count in Counter(name for predicates in group for name in sorted(predicates)).items()
        if count > 1
    ]
    return sorted(links, key=lambda link: -_strength(link))


def _strength(link: Link) -> float:
    """The words' summed pointwise mutual information, in bits."""
    return link.words * log2(link.within / link.overall)


def supported_links(model: Model, seed: int) -> list[Link]:
    """The links among words' best entries that beat the strongest in 19 of 20 shuffles of meanings among words."""
    best = {row.entry.words: row.entry for row in reversed(model.entries().rows) if len(row.entry.words) == 1}
    categories = [str(entry.category) for entry in best.values()]
    predicates = [describe(entry.category, entry.meaning)[1] for entry in best.values()]
    random = Random(seed)
    shuffles = (zip(categories, random.sample(predicates, len(predicates)), strict=True) for _ in range(SHUFFLES))
    strongest = sorted(max(map(_strength, find_links(list(each))), default=0.0) for each in shuffles)
    links = find_links(list(zip(categories, predicates, strict=True)))
    return [link for link in links if _strength(link) > strongest[SHUFFLES * 95 // 100]]


def links(setup: Setup) -> Finding:
    """The links between category and predicate that a corpus supports."""
    if setup.corpus:
        corpus = list(read_corpus(setup.corpus))
        other, condition = mismatched(corpus, setup.seed), "when meanings are unrelated to utterances"
    else:
        corpus = scenes(read_world(VERBS), 400, setup.seed)
        other, condition = scenes(_uncausal(), 200, setup.seed), "in a language with no causal verbs"
    model, control = setup.model(), setup.model()
    model.learn(corpus)
    control.learn(other)
    found = supported_links(model, setup.seed)
    again = {link[:2] for link in found} & {link[:2] for link in supported_links(control, setup.seed)}
    data = [
        Datum("", series, f"{link.category} : {link.predicate}", 0, share)
        for link in found[:12]
        for series, share in (("in the category", link.within), ("in all words", link.overall))
    ]
    measured = "; ".join(f"{link.category} with {link.predicate} in {link.words} words" for link in found) or "none"
    return Finding(
        [Claim("Some categories predict predicates beyond chance", measured, bool(found))],
        Claim(f"Those links are not found {condition}", f"{len(again)} of them recur", not again),
        data,
        y="P(predicate)",
    )
