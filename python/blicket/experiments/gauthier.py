"""The claims of Gauthier, Levy and Tenenbaum."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from copy import copy
from itertools import product
from math import log2
from random import Random
from typing import NamedTuple

from blicket.corpus.reading import read_corpus
from blicket.experiments.corpora import examples, mismatched, scenes, stages
from blicket.experiments.findings import MATERIALS, Claim, Finding, Setup, mean, stimuli
from blicket.experiments.glossary import usual_constants
from blicket.learners.perceptron.bootstrapping import describe
from blicket.learners.perceptron.choice import Decision
from blicket.lexicon.entries import Entry
from blicket.logic.notation import show_meaning
from blicket.logic.terms import constants
from blicket.model import Model
from blicket.runs.plots import Datum
from blicket.runs.recording import ONLINE, Recorder
from blicket.scenes.worlds import read_world

VERBS = MATERIALS / "verbs.toml"
SHUFFLES = 1000


def _best(model: Model) -> list[Entry]:
    """The best entry of each word."""
    return list({e.words: e for e, *_ in reversed(model.entries().rows) if len(e.words) == 1}.values())


def _is_causal(entry: Entry) -> bool:
    return stimuli("kline")["predicate"] in constants(entry.meaning)


def _decisions(model: Model, sentence: str, pair: str) -> tuple[Decision, Decision]:
    """The model's choice between a pair of scenes, and that of the same lexicon without bootstrapping."""
    trial, plain = stimuli("kline"), copy(model)
    plain.settings = model.settings.changed(bootstrapping=False)
    return model.choose(trial[sentence], trial[pair]).decision, plain.choose(trial[sentence], trial[pair]).decision


def _bootstrapped(claim: str, share: float, plain: float) -> Claim:
    """A preference counts if it is one, and if the frame is what makes it so."""
    return Claim(claim, f"P = {share:.2f}, and {plain:.2f} without bootstrapping", share > max(0.5, plain + 0.1))


def figure_5(setup: Setup) -> Finding:
    """From a novel verb's category to its meaning, and on to a scene."""
    model, other = setup.model(), setup.model()
    model.learn(scenes(read_world(), 200, setup.seed))
    other.learn(scenes(read_world(**stimuli("causal-intransitives")), 200, setup.seed))
    (choice, plain), (unlinked, _) = (_decisions(each, "positive", "contrast") for each in (model, other))
    causal, baseline, control = (
        sum(share for entry, share in each.guesses if _is_causal(entry)) for each in (choice, plain, unlinked)
    )
    _, guesses, interpretations, probabilities = choice
    data = [Datum("1. the novel verb", "", show_meaning(entry.meaning), 0, share) for entry, share in guesses[:4]]
    data += [
        Datum("2. the sentence", "", show_meaning(each.meaning), 0, each.posterior) for each in interpretations[:3]
    ]
    data += [
        Datum("3. the scene", "", name, 0, share)
        for name, share in zip(("cause", "contact"), probabilities, strict=True)
    ]
    return Finding(
        [
            _bootstrapped("A transitive frame favours meanings with CAUSE", causal, baseline),
            _bootstrapped("The causal scene is chosen", probabilities[0], plain.probabilities[0]),
        ],
        Claim("It does not if the causal verbs are intransitive", f"P = {control:.2f}", control < 0.2).provided(
            unlinked.guesses and any(map(_is_causal, _best(other))), "it learns no causal verb, or makes no guess"
        ),
        data,
    )


def forced_choice(setup: Setup) -> Finding:
    """The choices of the children in Kline et al., over learning time."""
    data, seeds = [], setup.seeds(10)
    informed = set(seeds)
    worlds = {"cause or contact": read_world(), "causal intransitives": read_world(**stimuli("causal-intransitives"))}
    for seed, (name, world) in product(seeds, worlds.items()):
        model = setup.model(seed=seed)
        # Table 1's scenes are drawn, but decide nothing: they differ in contact too, which needs no bootstrapping.
        pairs = {name: "contrast"} | ({"Table 1": "table"} if name == "cause or contact" else {})
        for mark in stages(
            model, scenes(world, 150, seed), [150] if setup.quick else [5, 10, 20, 30, 50, 75, 100, 150]
        ):
            for (panel, pair), sentence in product(pairs.items(), ("positive", "negated")):
                choice, plain = _decisions(model, sentence, pair)
                data.append(Datum(panel, sentence, mark, seed, choice.probabilities[0]))
                data.append(Datum(panel, f"{sentence}, no bootstrapping", mark, seed, plain.probabilities[0]))
        if name == "causal intransitives" and not any(map(_is_causal, _best(model))):
            informed.remove(seed)  # With no causal verb in its lexicon, it could not have chosen CAUSE.
    positive, negated = (
        [mean(data, panel="cause or contact", series=each, x=150) for each in (name, f"{name}, no bootstrapping")]
        for name in ("positive", "negated")
    )
    control = mean(
        [each for each in data if each.seed in informed], panel="causal intransitives", series="positive", x=150
    )
    return Finding(
        [
            _bootstrapped("A novel transitive picks the scene of cause, not that of contact", *positive),
            _bootstrapped("Negated, it picks the other", *(1 - each for each in negated)),
        ],
        Claim(
            "It does not if the causal verbs are intransitive",
            f"P = {control:.2f} in the {len(informed)} of {len(seeds)} runs that learn one",
            control < 0.5,
        ).provided(2 * len(informed) > len(seeds), "too few runs learn a causal verb"),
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


def supported_links(words: Sequence[tuple[str, frozenset[str]]], seed: int) -> list[Link]:
    """The links that beat the strongest in 19 of 20 shuffles of meanings among words."""
    random, categories, predicates = Random(seed), [each for each, _ in words], [each for _, each in words]
    shuffles = (zip(categories, random.sample(predicates, len(predicates)), strict=True) for _ in range(SHUFFLES))
    strongest = sorted(max(map(_strength, find_links(list(each))), default=0.0) for each in shuffles)
    return [link for link in find_links(words) if _strength(link) > strongest[SHUFFLES * 95 // 100]]


def _described(model: Model, meant: Mapping[str, Set[str]] | None = None) -> list[tuple[str, frozenset[str]]]:
    """Each word's category and predicates. With `meant`, a word keeps only the predicates that it is right about."""
    found = [(entry, describe(entry.category, entry.meaning)[1]) for entry in _best(model)]
    return [(str(e.category), names if meant is None else names & meant.get(e.words[0], set())) for e, names in found]


def links(setup: Setup) -> Finding:
    """The links between category and predicate that a corpus supports."""
    if setup.corpus:
        corpus = list(read_corpus(setup.corpus))
        other, condition = mismatched(corpus, setup.seed), "when meanings are unrelated to utterances"
    else:
        corpus = scenes(read_world(VERBS), 400, setup.seed)
        other = scenes(read_world(VERBS, **stimuli("unlinked-verbs")), 400, setup.seed)
        condition = "when CAUSE is in as many intransitive verbs as transitive ones"
    model, control = setup.model(), setup.model()
    model.learn(corpus)
    control.learn(other)
    meant, unlinked = usual_constants(examples(corpus)), _described(control)
    found = supported_links(_described(model, meant), setup.seed)
    again = {link[:2] for link in found} & {link[:2] for link in supported_links(unlinked, setup.seed)}
    possible = sum(sum(link.predicate in names for _, names in unlinked) > 1 for link in found)
    data = [
        Datum("", series, f"{link.category} : {link.predicate}", 0, share)
        for link in found[:12]
        for series, share in (("in the category", link.within), ("in all words", link.overall))
    ]
    measured = "; ".join(f"{link.category} with {link.predicate} in {link.words} words" for link in found) or "none"
    return Finding(
        [
            Claim("Some categories predict predicates beyond chance", measured, bool(found)).provided(
                meant, "the corpus has no gold meanings"
            )
        ],
        Claim(
            f"Those links are not found {condition}", f"{len(again)} recur, of {possible} that could", not again
        ).provided(possible, "there is no link that could recur"),
        data,
        y="P(predicate)",
    )
