"""What is written as LaTeX compiles, where TeX is installed."""

import re
import shutil
import subprocess
import unicodedata

import pytest

import blicket
from blicket.explain.derivations import derivations
from blicket.logic.names import show_name
from samples import HOSTILE

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")

LATIN = "".join(each for each in map(chr, range(0x80, 0x1E000)) if unicodedata.name(each, "").startswith("LATIN"))
HEBREW = ["ʔimaʔ", "ʕakšāyw", "ḳaṭān", "ʝīrāfa", "çiṗs", "roṣē", "ʔ\u0304", "ā\u0301"]


@pytest.fixture
def pages(tmp_path):
    def compiled(entries, sentence, change=str):
        (tmp_path / "lexicon").write_text("\n".join([":- S, NP", *entries]), encoding="utf-8")
        text = derivations(blicket.load(tmp_path / "lexicon", fold_case=False), sentence).latex()
        (tmp_path / "page.tex").write_text(change(text), encoding="utf-8")
        command = ["pdflatex", "-halt-on-error", "page.tex"]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, input=b"").stdout.decode(errors="replace")
        assert "Missing character" not in (tmp_path / "page.log").read_text(errors="replace")
        found = re.search(r"Output written on page.pdf \((\d+)", log)
        assert found and r"\begin{tabular}" in text, log[-2000:]
        return int(found[1]), text

    return compiled


@pytest.mark.parametrize("package", ["tipa.sty", "absent.sty"])
@pytest.mark.parametrize(
    "words",
    [HOSTILE, HEBREW, re.findall(".{1,30}", LATIN), ["狗", "כלב", "σ→"]],
    ids=["code", "Hebrew", "Latin", "other"],
)
def test_words(pages, words, package):
    entries = [f"{show_name(word)} => S/,S {{{show_name(word)}}}" for word in words]
    count, text = pages(
        ["end => S", *entries], " ".join([*words, "end"]), lambda text: text.replace("tipa.sty", package)
    )
    assert count >= 1
    assert words is not HEBREW or "[U+" not in text


def test_hundreds_of_derivations(pages):
    entries = ["owls => NP", r"hunt => (S\NP)/NP", r"near => (NP\NP)/NP", r"near => ((S\NP)\(S\NP))/NP"]
    assert pages(entries, "owls hunt owls" + " near owls" * 5)[0] == 132


def test_the_longest_sentence(pages):
    assert pages(["end => S", f"w => S/,S {{{'w' * 200}}}"], "w " * 63 + "end")[0] > 1
