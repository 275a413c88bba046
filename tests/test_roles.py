"""The files of COGS and SLOG. The sentences here are our own."""

import json

import pytest

import blicket
from blicket.corpus.reading import read_corpus
from blicket.experiments.corpora import declarations, examples
from blicket.logic.notation import read_meaning, show_meaning
from blicket.logic.terms import canonical
from blicket.runs.breakdown import by_keys

ROWS = {
    "Ann hugged the owl .\thug ( agent = Ann , theme = * owl )": "hug(agent: Ann, theme: the(owl))",
    "Who hugged an owl ?\thug ( agent = ? , theme = owl )": r"wh(\x.hug(agent: x, theme: a(owl)))",
    "an owl on the roof\towl ( nmod . on = * roof )": r"a(\x.owl(x) & on(x,the(roof)))",
    "the owl that Ann hugged\t* owl ( nmod = hug ( agent = Ann , theme = * owl ) )": (
        r"the(\x.owl(x) & hug(agent: Ann, theme: x))"
    ),
    "Ann dared to sing .\tdare ( agent = Ann , xcomp = sing ( agent = Ann ) )": (
        "dare(agent: Ann, xcomp: sing(agent: Ann))"
    ),
    "owl\towl": "owl",
    "roof\tLAMBDA a . roof ( a )": "roof",
    "hug\tLAMBDA a . LAMBDA b . LAMBDA e . hug . agent ( e , b ) AND hug . theme ( e , a )": (
        r"\y x.hug(agent: x, theme: y)"
    ),
}
TEXT = "".join(f"{row}\tkind {at % 2}\n" for at, row in enumerate(ROWS))


def meanings(path):
    return [canonical(each.gold, {"and"}) for each in examples(read_corpus(path))]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.tsv", TEXT),
        ("c.txt", TEXT.replace("\n", "\r\n\r\n")),
        ("c.tsv", f"My items\nsentence\tmeaning\tcase\n{TEXT}"),
        ("c.tsv", "".join(f"{at}\t{line}\tnote\n" for at, line in enumerate(TEXT.splitlines()))),
        (
            "c.tsv",
            "case\tmeaning\tsentence\n"
            + "".join("\t".join(each.split("\t")[::-1]) + "\n" for each in TEXT.splitlines()),
        ),
        ("c.csv", "".join(f'"{line}"\n' for line in TEXT.replace("\t", '","').splitlines())),
    ],
)
def test_each_kind_of_row_however_the_file_was_saved(name, text, tmp_path):
    (tmp_path / name).write_bytes(text.encode())
    assert len(examples(read_corpus(tmp_path / name))) + len(declarations(read_corpus(tmp_path / name))) == len(
        list(read_corpus(tmp_path / name))
    )
    assert meanings(tmp_path / name) == [canonical(read_meaning(each), {"and"}) for each in ROWS.values()]
    assert examples(read_corpus(tmp_path / name))[1].observation.words == ("who", "hugged", "an", "owl")


def test_no_difference_is_lost(tmp_path):
    inner = ["owl", "* owl", "Owl", "* Owl", "?", "hen"]
    nouns = [*inner, *(f"{noun} ( nmod . {word} = {each} )" for noun in inner[:4] for word in "xy" for each in inner)]
    nouns += [f"{noun} ( nmod = hug ( {role} = {each} ) )" for noun in inner[:4] for role in "ab" for each in inner]
    (tmp_path / "c.tsv").write_text("".join(f"w\tsee ( {role} = {each} )\n" for role in "ab" for each in nouns))
    assert len(set(meanings(tmp_path / "c.tsv"))) == 2 * len(nouns)


def test_a_bad_row_is_named_and_the_rest_are_read(cli, tmp_path):
    (tmp_path / "c.tsv").write_text(f"{TEXT}Ann sang .\tsing ( agent = )\tx\n")
    result = cli("learn", "c.tsv", "--out", "m", "--json")
    assert (result.json["learned_from"], sum(result.json["skipped"].values())) == (len(ROWS), 1)
    assert f"c.tsv:{len(ROWS) + 1}:" in result.stderr


def test_a_score_is_broken_down_by_case_or_by_any_key(cli, tmp_path):
    (tmp_path / "c.tsv").write_text(TEXT)
    cli("learn", "c.tsv", "--out", "m")
    (tmp_path / "c.jsonl").write_text(cli("convert", "c.tsv").stdout)
    for name in ("c.tsv", "c.jsonl"):
        cases = cli("evaluate", "m", name, "--json").json["by"]["case"]
        assert {case: each["total"] for case, each in cases.items()} == {"kind 0": 4, "kind 1": 4}
    rows = [{"utterance": "owl", "gold": gold, "late": late} for gold, late in (("owl", True), ("hen", False))]
    (tmp_path / "k.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "k.csv").write_text("utterance,gold,Late\nowl,owl,true\nowl,hen,false\n")
    for name in ("k.jsonl", "k.csv"):
        late = cli("evaluate", "m", name, "--by", "late", "--json").json["by"]["late"]
        assert {value: each["correct"] for value, each in late.items()} == {"true": 1, "false": 0}
    assert (
        "no item has the key speaker; they have late"
        in cli("evaluate", "m", "k.csv", "--by", "speaker", status=2).stderr
    )


def test_twelve_modifiers_deep_convert_and_read_back(cli, tmp_path):
    deep = "see ( theme = " + "".join(f"n{at} ( nmod . on = " for at in range(13)) + "roof" + " )" * 14
    (tmp_path / "c.tsv").write_text(f"w\t{deep}\n")
    (tmp_path / "c.jsonl").write_text(cli("convert", "c.tsv").stdout)
    assert meanings(tmp_path / "c.jsonl") == meanings(tmp_path / "c.tsv") != []


@pytest.mark.slow
@pytest.mark.parametrize(("name", "test", "cases"), [("slog", "gen-sample.zip", 17), ("cogs", "gen-sample.tsv", 21)])
def test_what_was_never_heard_is_understood(name, test, cases, shared, grammar, tmp_path):
    """From one row in eight, and every row that teaches a word. An item is left out if it has a word that they lack."""
    rows = (shared / "corpora" / name / "train.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    kept = (row for at, row in enumerate(rows) if not at % 8 or "\tprimitive" in row or "\texposure" in row)
    (tmp_path / "train.tsv").write_text("".join(kept), encoding="utf-8")
    model = blicket.Model(grammar=grammar)
    assert not model.learn(tmp_path / "train.tsv").skipped
    items = examples(read_corpus(shared / "corpora" / name / test))[::8]
    found = model.evaluate([each for each in items if all(map(model.lexicon.knows, each.observation.words))])
    scores = by_keys(found.outcomes)["case"]
    assert (len(scores), found.accuracy >= 0.95, min(each.accuracy for each in scores.values()) > 0.5) == (
        cases,
        True,
        True,
    )
    assert show_meaning(model.parse("The cake was eaten").readings[0].meaning) == "eat(theme: the(cake))"
    assert " ".join(model.say("eat(theme: the(cake))").utterances[0][0]) == "the cake was eaten"
