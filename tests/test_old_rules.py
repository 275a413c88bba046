"""A released model opens with today's grammar, and with the edits that its user had made."""

import json

import pytest

import blicket
from blicket.errors import Note, RuleError
from blicket.solver.rules import Rules
from conftest import ROOT

RELEASED = (ROOT / "tests" / "models" / "version-2-counts.json").read_text(encoding="utf-8")


@pytest.fixture
def opened(tmp_path):
    """The released model, with some replacements in its rule files, and a file of the user's own."""

    def load(replacements=(), own=""):
        document = json.loads(RELEASED)
        for old, new in replacements:
            (file,) = [each for each in document["rules"] if old in each[1]]
            file[1] = file[1].replace(old, new)
        document["rules"][:0] = [["mine.lp", own]] if own else []
        (tmp_path / "model").write_text(json.dumps(document), encoding="utf-8")
        return blicket.load(tmp_path / "model")

    return load


def test_unedited_copies_give_way(opened):
    model = opened()
    assert model.grammar.rules.same_as(Rules.read())
    assert len(model.entries().rows) == sum(len(uses) for *_, uses in json.loads(RELEASED)["learned"]["entries"])


def test_a_users_own_file_is_kept_as_it_was(opened, tmp_path):
    own = '% Mine.\n#include "grammar_rules.lp".\ndisabled(forward_composition).\n'
    blicket.save(opened(own=own), tmp_path / "again")
    grammar = blicket.load(tmp_path / "again").grammar
    assert grammar.rules.files[0] == ("mine.lp", own)
    assert grammar.declared.disabled == {"forward_composition"}
    assert grammar.declared.unary_depth == 3


def test_edits_of_a_copy_are_kept(opened):
    declared = opened(
        [
            ("default(prior(sov), 564).", "default(prior(sov), 7).  disabled(backward_composition)."),
            ('default(raisable("NP"), yes).', 'default(raisable("NP"), no).'),
            ("disabled(forward_raising)  :- disabled(backward_application).", "disabled(backward_application)."),
        ]
    ).grammar.declared
    assert (declared.settings["prior(sov)"], declared.settings['raisable("NP")']) == ("7", "no")
    assert declared.disabled == {"backward_composition", "backward_application"}


def test_an_edit_that_rests_on_old_machinery_is_named_and_kept_as_a_comment(opened):
    edit = "unlicensed(P, C) :- offered(P, C, _), cuttable(P, _)."
    with pytest.warns(Note, match="mine.lp:1: this rule of the model uses a predicate"):
        model = opened(own=edit)
    assert edit in model.grammar.rules.files[0].text
    assert model.parse("more cookies").readings


def test_an_old_full_copy_gets_the_upgrade_step(tmp_path):
    text = "\n".join(
        line for _, file in json.loads(RELEASED)["rules"] for line in file.split("\n") if "#include" not in line
    )
    (tmp_path / "copy.lp").write_text(text, encoding="utf-8")
    with pytest.raises(RuleError, match="copy of an earlier grammar; run `blicket rules init`"):
        blicket.new(rules=tmp_path / "copy.lp")
