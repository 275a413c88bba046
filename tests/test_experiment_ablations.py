"""Every claim and every control can fail: each is put to a learner that lacks what it looks for."""

import json
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

import pytest

from blicket.corpus.records import Candidate, Example
from blicket.experiments.catalogue import EXPERIMENTS
from blicket.experiments.corpora import NURSERY, changed
from blicket.experiments.findings import Setup
from blicket.grammar.grammar import Grammar
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry
from blicket.logic.notation import read_category, read_meaning, show_meaning
from blicket.logic.terms import constants
from blicket.model import Model
from blicket.scenes.generating import generate
from blicket.scenes.worlds import read_world
from blicket.solver.rules import RuleFile
from blicket.views.results import Entries, Utterances

CONTROL = "control"
TRANSITIVE, CAUSAL = read_category(r"(S\NP)/NP"), read_meaning(r"\x y.cause(y,become(x,active))")
ONE_ORDER = "set(prior(sov; vso; vos; ovs; osv; fronted; topic), 0)."


class Crippled(Model):
    """Its `hear` changes each example before the real learner has it, or drops it by returning None."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.random, self.heard, self.known = Random(0), [], set()

    def hear(self, example):
        return example

    def learn(self, *corpora, **options):
        def stream():
            for record in (record for corpus in corpora for record in corpus):
                if isinstance(record, Example):
                    record, original = self.hear(record), record
                    self.heard.append(original)
                if record is not None:
                    yield record

        return super().learn(stream(), **options)


class Deaf(Crippled):
    def hear(self, example):
        self.learner = self.learner or self.start("counts")


class Peeks(Crippled):
    """Is told the gold meaning, whatever was on offer."""

    def hear(self, example):
        return changed(example, candidates=(Candidate(example.gold),), scene=None)


class IgnoresOrder(Crippled):
    def take(self, observation):
        super().take(observation._replace(words=tuple(self.random.sample(observation.words, len(observation.words)))))


class SaysOneOrder(Crippled):
    def say(self, meaning, **options):
        subject, thing = meaning.arguments
        return Utterances((((subject, meaning.head, thing), 1.0),), True)


class TakesOneCandidate(Crippled):
    def hear(self, example):
        return changed(example, candidates=(self.random.choice(example.observation.candidates),))


class Eliminates(Crippled):
    """Gives up for good any meaning of a word that one observation does not offer."""

    def hear(self, example):
        offered = {name for each in example.observation.candidates for name in constants(each.meaning)}
        self.possible = getattr(self, "possible", {})
        for word in example.observation.words:
            self.possible[word] = self.possible.get(word, offered) & offered
        return example

    def evaluate(self, corpus):
        for entry, *_ in list(self.lexicon.listing()):
            if not set(constants(entry.meaning)) <= set().union(*map(self.possible.get, entry.words)):
                self.remove_entry(entry)
        return super().evaluate(corpus)


class NeedsTwoUses(Crippled):
    def hear(self, example):
        new = set(example.observation.words) - self.known
        self.known |= new
        return None if new else example


class Rote(Crippled):
    """Says and understands only the whole utterances that it has heard."""

    def say(self, meaning, **options):
        heard = {each.observation.words for each in self.heard}
        return Utterances(tuple(each for each in super().say(meaning, **options).utterances if each[0] in heard), True)

    def evaluate(self, corpus):
        heard, found = {each.observation.words for each in self.heard}, super().evaluate(corpus)
        return replace(found, outcomes=[each._replace(correct=each.words in heard) for each in found.outcomes])


class FlipsEveryDeterminer(Crippled):
    def say(self, meaning, **options):
        flipped = self.heard and self.lexicon.knows("galore") and meaning.startswith("more")
        return Utterances(
            tuple((w[::-1] if flipped else w, p) for w, p in super().say(meaning, **options).utterances), True
        )


class SpeaksLate(Crippled):
    def say(self, meaning, **options):
        return super().say(meaning, **options) if len(self.heard) > 150 else Utterances((), True)


class ListsNoProduction(Crippled):
    def entries(self, words=None):
        return Entries(tuple(row._replace(production=1.0) for row in super().entries(words).rows))


class IgnoresAccents(Crippled):
    def hear(self, example):
        return changed(example, words=tuple(word for word in example.observation.words if word != "h*"))

    def parse_words(self, utterances, **options):
        return super().parse_words([tuple(word for word in each if word != "h*") for each in utterances], **options)


class ExpectsAccentsOnContrasts(Crippled):
    def hear(self, example):
        meaning = show_meaning(example.gold)
        words = [word for word in example.observation.words if word != "h*"]
        marked = ([word, "h*"] if f"contrast({word}" in meaning else [word] for word in words)
        return changed(example, words=tuple(word for each in marked for word in each))

    def evaluate(self, corpus):
        return super().evaluate(list(map(self.hear, corpus)))


class ExpectsFronting(Crippled):
    def hear(self, example):
        return changed(example, words=tuple(sorted(example.observation.words, key=lambda word: word != "what")))


class HasCausalVerbsAtBirth(Crippled):
    def learn(self, *corpora):
        super().learn(*corpora)
        for index in range(6 if self.learner else 0):
            self.add_entry(Entry((f"innate{index}",), TRANSITIVE, CAUSAL))


class TakesTransitivesAsCausal(Crippled):
    """And no other word."""

    def entries(self, words=None):
        rows = super().entries(words).rows
        verbs = [row._replace(entry=row.entry._replace(meaning=CAUSAL)) for row in rows if row.entry[1] == TRANSITIVE]
        others = [row for row in rows if row.entry[1] != TRANSITIVE and "cause" not in constants(row.entry.meaning)]
        return Entries((*verbs, *others))


class Steady(Peeks):
    """Any use of any word has the same chance of making it known."""

    chance = 0.03

    def hear(self, example):
        self.known |= {word for word in example.observation.words if self.random.random() < self.chance}
        return super().hear(example)

    def entries(self, words=None, **options):
        return super().entries(words, **options) if words in self.known else Entries(())


class SteadyAndQuick(Steady):
    chance = 0.3


class FavoursNouns(Peeks):
    def entries(self, words=None, **options):
        return Entries(()) if words.startswith("verb") else super().entries(words, **options)


@dataclass(frozen=True)
class Ablation(Setup):
    """One seed of an experiment, with another learner, settings that prevail, or a grammar that does."""

    kind: type = Model
    settings: dict = field(default_factory=dict)
    rules: str = ""

    def seeds(self, count):
        return range(1)

    def model(self, grammar=None, given=None, **settings):
        grammar = extended(self.grammar, self.rules) if self.rules else grammar or self.grammar
        return self.kind(Settings(**settings | self.settings), grammar, given)


@cache
def extended(grammar, rules):
    return Grammar(grammar.rules.extended(RuleFile("ablation.lp", rules)))


@pytest.fixture(scope="module")
def many_words(tmp_path_factory):
    """A corpus with enough nouns and verbs to compare."""
    nouns, verbs = [f"noun{index}" for index in range(30)], [f"verb{index}" for index in range(15)]
    world = read_world(
        NURSERY,
        referents=[{"words": f"the {each}", "meaning": f"the({each})"} for each in nouns],
        events=[{"words": each, "meaning": rf"\x y.{each}(x,y)"} for each in verbs],
        signature={"the": "<<e,t>,e>"} | dict.fromkeys(nouns, "<e,t>") | dict.fromkeys(verbs, "<e,<e,v>>"),
    )
    path = tmp_path_factory.mktemp("corpus") / "words.jsonl"
    path.write_text("\n".join(map(json.dumps, generate(world, 200, candidates=True))), encoding="utf-8")
    return path


@pytest.fixture
def run(grammar, many_words):
    """The verdicts of an experiment, by the number of the claim. `learner` is a class, settings or rules."""

    def verdicts(name, learner):
        key = {type: "kind", dict: "settings", str: "rules"}[type(learner)]
        corpus = many_words if name == "nouns-first" else None
        finding = EXPERIMENTS[name](Ablation(0, True, corpus, grammar, **{key: learner}))
        return {CONTROL: finding.control.holds} | {at: each.holds for at, each in enumerate(finding.claims, 1)}

    return verdicts


#: An experiment, a learner, and the checks that it fails.
ABLATIONS = [
    ("tables", ListsNoProduction, 1, 2),
    ("tables", {"preset": "default"}, 1, 2),
    ("tables", {"preset": "paper"}, CONTROL),
    ("production", ONE_ORDER, 1),
    ("production", SaysOneOrder, 1, 2, 4, CONTROL),
    ("production", Rote, 2),
    ("production", IgnoresOrder, 3, 4),
    ("orders", ONE_ORDER, 1, CONTROL),
    ("orders", Rote, 2),
    ("free-order", ONE_ORDER, 1),
    ("free-order", IgnoresOrder, 1, CONTROL),
    ("flee", {"smoothing": 1000}, 1),
    ("flee", "set(prior(ovs), 11).", CONTROL),
    ("galore", IgnoresOrder, 1, CONTROL),
    ("galore", FlipsEveryDeterminer, 2),
    ("multiword", "set(words_per_entry, 1).", 1, CONTROL),
    ("multiword", {"prune": 0}, 2),
    ("noise", Eliminates, 1),
    ("noise", Peeks, CONTROL),
    ("distractors", TakesOneCandidate, 1),
    ("distractors", Peeks, CONTROL),
    ("intonation", "% The grammar has no rules for tones.", 3),
    ("intonation", "disabled(backward_application).", 1),
    ("intonation", IgnoresAccents, 2),
    ("intonation", ExpectsAccentsOnContrasts, CONTROL),
    ("figure-5", {"bootstrapping": False}, 1, 2),
    ("figure-5", HasCausalVerbsAtBirth, CONTROL),
    ("forced-choice", {"bootstrapping": False}, 1, 2),
    ("forced-choice", HasCausalVerbsAtBirth, CONTROL),
    ("figure-7", {"memory": 0}, 1),
    ("figure-7", Peeks, CONTROL),
    ("links", "set(constants_per_entry, 1).", 1),
    ("links", TakesTransitivesAsCausal, CONTROL),
    ("speech-orders", IgnoresOrder, 1),
    ("speech-orders", ONE_ORDER, CONTROL),
    ("nonce", NeedsTwoUses, 1),
    ("nonce", Peeks, CONTROL),
    ("spurt", Steady, 1, CONTROL),
    ("nouns-first", SteadyAndQuick, 1),
    ("nouns-first", FavoursNouns, CONTROL),
    ("wh-questions", Rote, 1),
    ("wh-questions", f'{ONE_ORDER} set(raisable("NP"), no).', 2),
    ("wh-questions", ExpectsFronting, CONTROL),
    ("speech-distractors", TakesOneCandidate, 1),
    ("speech-distractors", Peeks, CONTROL),
    ("slog", "disabled(forward_composition).", 1, 2, 3),
    ("slog", Peeks, CONTROL),
]


@pytest.mark.slow
@pytest.mark.parametrize("row", ABLATIONS, ids=lambda row: f"{row[0]}-{getattr(row[1], '__name__', row[1])}")
def test_a_learner_without_the_effect_fails(row, run):
    name, learner, *checks = row
    verdicts = run(name, learner)
    assert [verdicts[check] for check in checks] == [False] * len(checks)


@pytest.mark.parametrize(
    ("name", "learner", "check"), [("production", SpeaksLate, 4), ("nouns-first", FavoursNouns, 1)]
)
def test_a_learner_with_the_effect_passes(name, learner, check, run):
    assert run(name, learner)[check]


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_check_has_an_ablation_and_none_is_passed_for_want_of_data(name, run):
    verdicts = run(name, Deaf)
    assert set(verdicts) == {check for each, _, *checks in ABLATIONS if each == name for check in checks}
    # The first claim of intonation is of a written lexicon. These controls measure even odds, or no accuracy.
    expected = {"intonation": {1, CONTROL}} | {
        each: {CONTROL} for each in ("flee", "noise", "distractors", "figure-7", "nonce", "slog")
    }
    assert {check for check, holds in verdicts.items() if holds} == expected.get(name, set())
