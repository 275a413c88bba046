import pytest

import blicket
from blicket.errors import InputError
from blicket.lab.judgements import judge
from test_variants import LEXICON

JUDGEMENTS = """\
# Simple clauses.
john saw mary
* saw john mary
john saw mary => see(john,mary)  # The subject comes first.
* john saw mary => see(mary,john)

john saw today the dogs
"""


@pytest.fixture
def judged(tmp_path):
    (tmp_path / "lexicon.ccg").write_text(LEXICON)

    def run(text, *rules):
        (tmp_path / "judgements.txt").write_bytes(text.encode())
        return judge(blicket.load(tmp_path / "lexicon.ccg"), tmp_path / "judgements.txt", rules)

    return run


def test_two_grammars_are_diffed(judged):
    result = judged(JUDGEMENTS, "default", "no_crossed_composition").json()
    assert result["agreed"] == {"default": 5, "no_crossed_composition": 4}
    (difference,) = result["differences"]
    assert (difference["sentence"], difference["gains"]) == ("john saw today the dogs", [])
    assert difference["loses"] == ["today(see(john,the(dogs)))"]


def test_a_family_is_judged_member_by_member(judged):
    assert list(judged(JUDGEMENTS, "combinator_family").json()["agreed"].values()) == [5, 4, 5, 4]


@pytest.mark.parametrize(
    ("line", "finding"),
    [
        ("* john saw mary", "derived"),
        ("saw john mary", "no parse"),
        ("john saw mary => see(mary,john)", "other meaning"),
        ("* john saw mary => see(john,mary)", "derived"),
        ("* john swa mary", "unknown word: swa"),
    ],
)
def test_disagreements(judged, line, finding):
    ((verdict,),) = judged(line).verdicts.values()
    assert (verdict.agrees, verdict.finding) == (False, finding)


def test_the_file_may_be_saved_in_any_usual_way(judged):
    typed = "\ufeff" + JUDGEMENTS.replace("john saw mary\n", "\tJohn  saw Mary. \n").replace("* ", "*")
    assert judged(typed.replace("\n", "\r\n")).verdicts == judged(JUDGEMENTS).verdicts


@pytest.mark.parametrize(("text", "line"), [("john saw mary\n\njohn => see(", 3), ("*\n", 1), ("# nothing\n", 1)])
def test_a_bad_line_is_named(judged, text, line):
    with pytest.raises(InputError, match=rf"judgements.txt:{line}: "):
        judged(text)
