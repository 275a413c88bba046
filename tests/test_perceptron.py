"""Learning from scenes, and choosing among them."""

import json
import math
from collections import Counter
from dataclasses import replace

import pytest

import blicket
import languages
from blicket.learners.settings import Settings
from blicket.lexicon.reading import read_lexicon
from blicket.logic.notation import read_meaning, show_meaning
from blicket.scenes.generating import every_utterance, generate
from blicket.scenes.worlds import DEFAULT_WORLD, read_world
from blicket.storage import dump, restore
from worlds import named, records

WORLD = read_world()
START = r"""
:- S, NP, N
the => NP/N {unique}
doesnt => (S\NP)/(S\NP) {\F x.-F(x)}
torp => N {female}
blick => N {male}
norp => N {toy}
"""
CAST = ["female(a)", "agent(a)", "toy(b)"]
CAUSE, CONTACT = "cause(a,become(b,active))", "contact(a,b)"
#: The contrast of the paper's Table 1, and one that only the link from transitives to CAUSE can decide.
TABLE_1 = [[*CAST, CAUSE, CONTACT, "move(a)"], [*CAST, "become(b,active)", "move(a)"]]
CAUSE_OR_CONTACT = [[*CAST, CAUSE], [*CAST, CONTACT]]


@pytest.fixture(scope="module")
def learned(grammar):
    def learn(lines, start=None, **settings):
        model = blicket.Model(Settings(**settings), grammar, start and read_lexicon(start, "start"))
        model.learn(records(lines))
        return model

    return learn


@pytest.fixture(scope="module")
def speaker(learned):
    return learned(generate(WORLD, 200))


def accuracy(model, world):
    return model.evaluate(records(every_utterance(world))).accuracy


@pytest.mark.parametrize(
    "world",
    [
        WORLD,
        read_world(entailment=True),
        read_world(order="SOV"),
        read_world(order="VSO"),
        read_world(noise=0.1),
        named(),
    ],
    ids=["paper", "entailment", "SOV", "VSO", "noise", "names"],
)
def test_from_an_empty_lexicon(learned, world):
    model = learned(generate(world, 300, seed=7))
    assert model.settings.learner == "perceptron"
    assert accuracy(model, world) == 1


def test_without_a_signature(learned):
    assert accuracy(learned(list(generate(named(), 300))[1:]), named()) == 1


@pytest.mark.parametrize("index", range(5))
def test_the_cases_on_which_pyccg_was_measured(shared, index):
    cases = shared / "cases"
    model = blicket.learn(cases / f"kline-{index}.jsonl", lexicon=cases / "kline-start.ccg", max_entries=3)
    assert model.evaluate(cases / "kline-test.jsonl").correct == 51


def test_both_learners_take_both_kinds_of_corpus(learned):
    training, test = languages.corpus("VOS", size=300, distractors=1)
    assert learned(training, learner="perceptron").evaluate(records(test)).accuracy >= 0.9
    assert accuracy(learned(generate(WORLD, 100), START, learner="counts"), WORLD) >= 0.75


def test_a_scene_rules_out_false_candidates(learned):
    line = {"utterance": "wug", "meanings": ["move(john)", "move(mary)"], "scene": ["move(mary)"]}
    assert [show_meaning(row.entry.meaning) for row in learned([line]).entries().rows] == ["move(mary)"]


def test_equation_10(learned):
    """Two wrong analyses share the blame, and the best correct one has all the credit."""
    start = START + "dax => S\\NP {move}\ndax => S\\NP {toy} <2>\ndax => S\\NP {male} <3>\ndax => S\\NP {agent} <0.5>"
    model = learned([{"signature": WORLD.signature}], start, preset="paper", rate=0.5, learner="perceptron")
    model.start("perceptron")
    before = {row.entry: row.weight for row in model.entries().rows}
    model.observe("the torp dax", scene=[*CAST, "move(a)"])
    steps = {(row.entry.words[0], row.entry.meaning): row.weight - before[row.entry] for row in model.entries().rows}
    assert {key: step for key, step in steps.items() if step} == pytest.approx(
        {("dax", "move"): 0.5, ("dax", "toy"): -0.25, ("dax", "male"): -0.25}
    )


@pytest.mark.parametrize("most", [1, 2])
def test_at_most_so_many_entries_after_each_observation(learned, most):
    signature, *lines = generate(WORLD, 40)
    model = learned([signature], max_entries=most)
    for line in lines:
        model.learn(records([line]))
        assert max(Counter(row.entry.words for row in model.entries().rows).values()) <= most


def test_several_novel_words_at_once(learned):
    model = learned([{"signature": WORLD.signature}], START)
    model.observe("the wib gorps the torp", scene=["toy(a)", "female(b)", "cause(a,move(b))"])
    assert show_meaning(model.parse("the wib gorps the blick").readings[0].meaning) == (
        "cause(unique(toy),move(unique(male)))"
    )


def test_a_known_word_that_fails_gets_a_new_entry(learned):
    model = learned(generate(WORLD, 150), START + "dax => S\\NP {\\x.become(x,active)}", memory=0)
    assert model.entries("dax").rows[0].entry.meaning == "move"


@pytest.mark.parametrize("signature", [True, False])
def test_resuming_and_reading_ahead_change_nothing(learned, grammar, signature):
    lines = list(generate(WORLD if signature else named(), 40))[not signature :]
    resumed = restore(json.loads(json.dumps(dump(learned(lines[:17])))), grammar)
    resumed.learn(records(lines[17:]), live=True)
    assert json.dumps(dump(resumed)) == json.dumps(dump(learned(lines)))


def test_memory_is_bounded(learned):
    model = learned(generate(WORLD, 200), START, memory=5)
    assert len(model.learner.memory.episodes) <= 5 * 10


def test_unlicensed_entries(speaker, variant, tmp_path):
    blicket.save(speaker, tmp_path / "model")
    assert not blicket.load(tmp_path / "model", variant("")).unlicensed()
    unlicensed = blicket.load(tmp_path / "model", variant("set(prior(svo), 0).")).unlicensed()
    assert {("zups",), ("pilks",), ("wugs",)} <= {entry.words for entry in unlicensed}


def test_children_s_choices(speaker, learned):
    assert speaker.choose("the torp gorps the norp", TABLE_1).probabilities[0] >= 0.8
    assert speaker.choose("the torp doesnt gorp the norp", TABLE_1).probabilities[1] >= 0.65
    paper = learned(generate(WORLD, 100), START, preset="paper")
    assert paper.choose("the torp gorps the norp", TABLE_1).probabilities[0] > 0.5
    assert paper.choose("the torp doesnt gorp the norp", TABLE_1).probabilities[1] > 0.5


def test_the_preference_for_cause_is_learned(speaker, learned):
    touching = replace(WORLD, events=(*WORLD.events[:3], WORLD.events[2]._replace(words="nerks")))
    models = speaker, learned(generate(WORLD, 200), bootstrapping=False), learned(generate(touching, 200))
    causal, unaided, other = (
        each.choose("the torp gorps the norp", CAUSE_OR_CONTACT).probabilities[0] for each in models
    )
    assert causal > max(0.5, unaided)
    assert other < 0.5


def test_a_leftover_phrase_does_not_sway_a_new_word(learned):
    model = learned(generate(WORLD, 150))
    before = model.choose("the torp gorps the norp", CAUSE_OR_CONTACT).probabilities
    model.add_entry(model.entries("zups").rows[0].entry._replace(words=("doesnt", "wugs")))
    assert model.choose("the torp gorps the norp", CAUSE_OR_CONTACT).probabilities == pytest.approx(before, abs=0.01)


def test_choosing_with_known_words_and_many_scenes(speaker):
    scenes = [[*CAST, CONTACT], [], [*CAST, CONTACT, CONTACT], CAST]
    assert speaker.choose("The torp zups the norp.", scenes).probabilities == pytest.approx([0.5, 0, 0.5, 0], abs=1e-3)


def test_three_novel_words_and_nothing_is_learned(speaker):
    before = json.dumps(dump(speaker))
    choice = speaker.choose("the wib gorps the fep", [[*CAST, "kick(a,b)"], CAST])
    assert choice.probabilities[0] > 0.5
    assert {entry["words"] for entry in choice.json()["entries"]} == {"wib", "gorps", "fep"}
    assert json.dumps(dump(speaker)) == before


@pytest.mark.parametrize(
    ("sentence", "scenes", "status"),
    [
        ("the blick dax", TABLE_1, "true-of-none"),
        ("the torp gorps", [[], []], "no-parse"),
        ("the the", TABLE_1, "no-parse"),
    ],
)
def test_an_undecidable_choice_is_stated(speaker, sentence, scenes, status):
    choice = speaker.choose(sentence, scenes).json()
    assert (choice["status"], choice["probabilities"]) == (status, [0.5, 0.5])


def test_empty_scenes_and_repeated_facts(learned):
    model = learned([{"signature": WORLD.signature}])
    lines = [{"utterance": "the torp", "scene": []}, {"utterance": "the torp", "scene": ["female(a)"] * 2}]
    assert model.learn(records(lines)).skipped == {"nothing true": 1}
    assert all(math.isfinite(row.weight) for row in model.entries().rows)
    assert show_meaning(model.parse("the torp").readings[0].meaning) == "unique(female)"


def test_the_world_has_51_utterances():
    assert len({line["utterance"] for line in list(every_utterance(WORLD))[1:]}) == 51


@pytest.mark.parametrize(("changes", "false"), [({}, 0), ({"entailment": True}, 0), ({"noise": 0.2}, 0.2)])
def test_generated_utterances_are_true_but_for_the_noise(speaker, changes, false):
    lines = list(generate(read_world(**changes), 400))[1:]
    questions = [(tuple(map(read_meaning, line["scene"])), [read_meaning(line["gold"])]) for line in lines]
    share = sum(not row[0] for row in speaker.interpreter.judge.truth(questions)) / len(lines)
    assert share == pytest.approx(false, rel=0.25)


def test_the_commands(cli, tmp_path):
    corpus = cli("generate", "-n", 100, "--seed", 3).stdout
    assert corpus == cli("generate", "-n", 100, "--seed", 3).stdout != cli("generate", "-n", 100).stdout
    assert json.loads(cli("learn", "-", "--out", "m", "--json", stdin=corpus).stdout)["observations"] == 100
    (tmp_path / "scenes.json").write_text(json.dumps(TABLE_1))
    assert (
        cli("choose", "m", "the torp gorps the norp", "--scenes", "scenes.json", "--json").json["probabilities"][0]
        > 0.8
    )
    (tmp_path / "scenes.json").write_text('[["toy(a)"],\n ["toy(a"]]')
    assert "scenes.json:2: in scene 2" in cli("choose", "m", "the torp", "--scenes", "scenes.json", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("bare = 0.08", "bare = 8", "bare must be from 0 to 1"),
        ("noise = 0.0", "nois = 0.0", "no key nois"),
        ('order = "SVO"', 'order = "SV"', "order must be one of"),
        ('"unique(toy)"', '"unique(toy"', "ends too early"),
        ("present = [2, 3]", "present = [2, 4]", "no more than there are"),
        ("negated = 0.45", "negated = ", "not TOML"),
    ],
)
def test_a_mistake_in_a_world(tmp_path, old, new, cause):
    text = DEFAULT_WORLD.read_text()
    (tmp_path / "world.toml").write_text(text.replace(old, new))
    with pytest.raises(blicket.InputError, match=f"world.toml:{text[: text.index(old)].count(chr(10)) + 1}: .*{cause}"):
        read_world(tmp_path / "world.toml")
