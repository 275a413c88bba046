"""The claims of Steedman and Hockenmaier about word order."""

from collections.abc import Sequence
from math import inf, log10
from random import Random
from statistics import median

from blicket.corpus.native import read_objects
from blicket.corpus.records import Record
from blicket.experiments.corpora import NURSERY, declarations, examples, nursery, stages, unheard
from blicket.experiments.findings import Claim, Finding, Setup, mean, stimuli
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
    least = min(mean(data, panel="P(the language's order)", series=name, x=500) for name in names)
    most = max(mean(data, panel="all six at random", series=name, x=500) for name in names)
    return Finding(
        [
            Claim("Each order is learned, whatever its prior", f"the least P is {least:.2f}", least > 0.9),
            Claim("Unheard sentences are understood", f"at least {min(accuracies):.0%}", min(accuracies) >= 0.95),
        ],
        Claim("With all six at random, none wins", f"the greatest P is {most:.2f}", most < 0.5),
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
    shares = {name: mean(data, panel="three orders", series=name, x=600) for name in free}
    others = sum(mean(data, panel="one order", series=name, x=600) for name in free[1:])
    measured = ", ".join(f"{name} {share:.2f}" for name, share in shares.items())
    return Finding(
        [
            Claim(
                "All three orders are kept, and no others",
                measured,
                min(shares.values()) > 0.2 and sum(shares.values()) > 0.9,
            )
        ],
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
            for words, probability in model.say(spoken[native][index].gold or "").utterances:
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
    overgeneration = max(mean(heard, series="other", x=mark) for mark in marks)
    final = mean(heard, series=native, x=last)
    rise = median(
        _rise([each for each in heard if (each.series, each.seed) == (native, seed)]) for seed in setup.seeds(5)
    )
    control = max(mean(data, panel="hearing all six orders", series=name, x=last) for name in names)
    return Finding(
        [
            Claim(
                "Early production varies among the orders that the grammar allows",
                f"after {marks[0]} observations, {variation:.0%} of utterances with the right words have another order",
                0.1 < variation < 1,
            ),
            Claim(
                "It overgenerates", f"up to {overgeneration:.0%} is no order of the right words", overgeneration > 0.2
            ),
            Claim(
                "It then changes like a switch, with no parameter",
                f"from 20% to 80% in {rise:.0f} of {last} observations, and {final:.0%} at the end",
                rise <= 100 and final > 0.9,
            ),
        ],
        Claim("Hearing all six orders, it settles on none", f"at most {control:.0%}", control < 0.6),
        data,
    )


def _is_transitive(meaning: Term | None) -> bool:
    return isinstance(meaning, Apply) and len(meaning.arguments) == 2


def _rise(curve: Sequence[Datum]) -> float:
    """The observations from the last time below 0.2 to the first time above 0.8 after it."""
    start = max((float(each.x) for each in curve if each.value < 0.2), default=0.0)
    return min((float(each.x) for each in curve if each.value > 0.8 and float(each.x) > start), default=inf) - start


def flee(setup: Setup) -> Finding:
    """Section 4.3: "Pussies flee doggies!", with both flee and chase on offer."""
    grammar, data = setup.variant(BUNDLED / "asp" / "variants" / "uniform_priors.lp"), []
    meanings = ["flee(the(cats),the(dogs))", "chase(the(dogs),the(cats))"]
    for seed in setup.seeds(3):
        corpus = nursery(3000, seed, distractors=0)
        transitive = [each for each in examples(corpus) if _is_transitive(each.gold)]
        # The paper weighs the two entries for the verb alone, so phrases and empty words are kept out.
        model = setup.model(grammar, multiword=1e-9, empty=0.0)
        model.learn(declarations(corpus), [each for each in examples(corpus) if not _is_transitive(each.gold)][:300])
        for mark in stages(model, transitive, [0, 1, 10, 100, 1000]):
            right, wrong = model.interpret("the pussies flee the doggies", meanings)
            data.append(Datum("", "", str(mark), seed, log10(right / wrong)))
    after, before = 10 ** mean(data, x="1000"), 10 ** mean(data, x="0")
    return Finding(
        [
            Claim(
                "After 1,000 transitive tokens, flee beats chase by about 1000 to 1",
                f"{after:.0f} to 1",
                300 < after < 3000,
            )
        ],
        Claim("With none, and uniform priors, the odds are even", f"{before:.2f} to 1", 0.5 < before < 2),
        data,
        y="log₁₀ odds of flee, by transitive tokens heard",
    )
