"""The claims of Steedman and Hockenmaier about word order."""

from collections.abc import Sequence
from math import log
from random import Random
from statistics import median

from blicket.corpus.native import read_objects
from blicket.corpus.records import Record
from blicket.experiments.chance import wait_and_rise
from blicket.experiments.corpora import NURSERY, declarations, examples, nursery, stages, unheard
from blicket.experiments.findings import Claim, Finding, Setup, mean, stimuli, values
from blicket.files import BUNDLED
from blicket.logic.terms import Apply, Term
from blicket.model import Model
from blicket.runs.plots import Datum
from blicket.scenes.generating import every_utterance
from blicket.scenes.worlds import read_world


def _mixed(orders: Sequence[str], size: int, seed: int) -> list[Record]:
    """A language in which each sentence has one of some orders."""
    corpora = [nursery(size, seed, order=order) for order in orders]
    random = Random(seed)
    return [*declarations(corpora[0]), *(random.choice(same) for same in zip(*map(examples, corpora), strict=True))]


def orders(setup: Setup) -> Finding:
    """Each of the six word orders is learned."""
    names, data, accuracies = list(read_world(NURSERY).orders), [], []
    for seed in setup.seeds(3)[: 1 if setup.quick else None]:
        for name in names:
            model, corpus = setup.model(), nursery(500, seed, order=name)
            for mark in stages(model, corpus, range(0, 501, 50)):
                data.append(Datum("P(the language's order)", name, mark, seed, model.orders().by_verb[name]))
            accuracies.append(model.evaluate(unheard(read_world(NURSERY, order=name), corpus, seed)).accuracy)
        model = setup.model()
        for mark in stages(model, _mixed(names, 500, seed), range(0, 501, 50)):
            data += [
                Datum("all six at random", name, mark, seed, share) for name, share in model.orders().by_verb.items()
            ]
    least = min(values(data, panel="P(the language's order)", x=500))
    first, last = (values(data, panel="all six at random", x=mark) for mark in (0, 500))
    control = Claim("With all six at random, none wins", f"the greatest P is {max(last):.2f}", max(last) < 0.5)
    return Finding(
        [
            Claim("Each order is learned, whatever its prior", f"the least P is {least:.2f}", least > 0.9),
            Claim("Unheard sentences are understood", f"at least {min(accuracies):.0%}", min(accuracies) >= 0.95),
        ],
        control.provided(last != first or not control.holds, "no transitive verb is learned"),
        data,
    )


def free_order(setup: Setup) -> Finding:
    """A language with free order keeps several categories."""
    free, data = stimuli("orders")["free"], []
    for seed in setup.seeds(5):
        for panel, spoken in (("three orders", free), ("one order", free[:1])):
            model = setup.model()
            for mark in stages(model, _mixed(spoken, 600, seed), range(0, 601, 50)):
                data += [
                    Datum(panel, name, mark, seed, share) for name, share in sorted(model.orders().by_verb.items())
                ]
    # Each seed is judged, since learners that each kept one order could have an even mean.
    runs, controls = (
        [[mean(data, panel=panel, series=name, x=600, seed=seed) for name in free] for seed in setup.seeds(5)]
        for panel in ("three orders", "one order")
    )
    least, together, others = min(map(min, runs)), min(map(sum, runs)), max(sum(each[1:]) for each in controls)
    measured = f"at least {least:.2f} each and {together:.2f} together"
    return Finding(
        [Claim("All three orders are kept, and no others", measured, least > 0.2 and together > 0.9)],
        Claim("A language with one order loses the other two", f"together {others:.2f}", others < 0.05),
        data,
    )


def production(setup: Setup) -> Finding:
    """Elicited production over time, by equation (8)."""
    native, names = stimuli("orders")["native"], list(read_world(NURSERY).orders)
    # The same few sentences in each order, with names for participants.
    spoken = {name: examples(read_objects(every_utterance(read_world(NURSERY, order=name)))) for name in names}
    asked = [
        at for at, each in enumerate(spoken[native]) if len(each.observation.words) == 3 and _is_transitive(each.gold)
    ][::15]
    marks, data = [*range(4, 60, 4), *range(60, 301, 20)], []

    def elicit(model: Model) -> dict[str, float]:
        shares = dict.fromkeys([*names, "other"], 0.0)
        for index in asked:
            forms = {spoken[name][index].observation.words: name for name in names}
            for words, probability in model.say(spoken[native][index].gold or "", repair=True).utterances:
                shares[forms.get(words, "other")] += probability / len(asked)
        return shares

    for seed in setup.seeds(5):
        for panel, corpus in (
            (f"hearing {native}", nursery(300, seed)),
            ("hearing all six orders", _mixed(names, 300, seed)),
        ):
            model = setup.model()
            for mark in stages(model, corpus, marks[::3] if setup.quick else marks):
                data += [Datum(panel, name, mark, seed, share) for name, share in elicit(model).items()]
    heard, last = [each for each in data if each.panel == f"hearing {native}"], data[-1].x
    early = {name: mean(heard, series=name, x=marks[0]) for name in names}
    variation = 1 - early[native] / (sum(early.values()) or 1)
    overgeneration = mean([each for each in heard if float(each.x) <= 20], series="other")
    final = min(values(heard, series=native, x=last))
    curves = [{float(e.x): e.value for e in heard if (e.series, e.seed) == (native, seed)} for seed in setup.seeds(5)]
    wait, rise = map(median, zip(*map(wait_and_rise, curves), strict=True))
    mixed = [each for each in data if each.panel == "hearing all six orders" and each.series != "other"]
    most = max(values(mixed, x=last))
    return Finding(
        [
            Claim(
                "Early production varies among the orders that the grammar allows",
                f"after {marks[0]} observations, {variation:.0%} of utterances with the right words have another order",
                0.1 < variation < 1,
            ).provided(any(early.values()), "no early utterance has the right words"),
            Claim("It overgenerates", f"{overgeneration:.0%} wrong words up to observation 20", overgeneration > 0.2),
            Claim("It settles on the order that it hears", f"at least {final:.0%} at the end", final > 0.9),
            Claim(
                "It changes like a switch: the rise from 20% to 80% is shorter than the wait before it",
                f"a wait of {wait:.0f} observations, and a rise of {rise:.0f}",
                rise < wait,
            ),
        ],
        Claim("Hearing all six orders, it settles on none", f"at most {most:.0%}", most < 0.6).provided(
            mean(mixed, x=last) * len(names) > 0.5, "it seldom says the right words"
        ),
        data,
    )


def _is_transitive(meaning: Term | None) -> bool:
    return isinstance(meaning, Apply) and len(meaning.arguments) == 2


def flee(setup: Setup) -> Finding:
    """Section 4.3: "Pussies flee doggies!", with both flee and chase on offer."""
    grammar, data = setup.variant(BUNDLED / "asp" / "variants" / "uniform_priors.lp"), []
    meanings = ["flee(the(cats),the(dogs))", "chase(the(dogs),the(cats))"]
    readings = list(
        read_objects({"utterance": "the pussies flee the doggies", "meanings": [each]} for each in meanings)
    )
    for seed in setup.seeds(3):
        corpus = nursery(3000, seed, distractors=0)
        transitive = [each for each in examples(corpus) if _is_transitive(each.gold)]
        # The paper weighs the two entries for the verb alone, so phrases and empty words are kept out.
        model = setup.model(grammar, multiword=1e-9, empty=0.0, missing=0.0)
        model.learn(declarations(corpus), [each for each in examples(corpus) if not _is_transitive(each.gold)][:300])
        for mark in stages(model, transitive, [0, 1, 10, 100, 1000]):
            right, wrong = (model.log_likelihood(each.observation) or 0.0 for each in examples(readings))
            data.append(Datum("", "", str(mark), seed, (right - wrong) / log(10)))
    after, before = 10 ** mean(data, x="1000"), 10 ** mean(data, x="0")
    return Finding(
        [
            Claim(
                "After 1,000 transitive tokens, flee beats chase by about 1000 to 1",
                f"{after:.0f} to 1",
                300 < after < 3000,
            ).provided(values(data, x="1000"), "neither meaning is derived")
        ],
        Claim("With none, and uniform priors, the odds are even", f"{before:.2f} to 1", 0.5 < before < 2).provided(
            values(data, x="0"), "neither meaning is derived"
        ),
        data,
        y="log₁₀ odds of flee, by transitive tokens heard",
    )
