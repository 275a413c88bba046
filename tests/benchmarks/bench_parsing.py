"""All readings of ambiguous sentences beside NLTK, the best reading of a long one, and the shell on Adam."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import SHARED, command, need_shared, timed
from nltk.ccg import chart, lexicon

import blicket

need_shared()
PP = SHARED / "cases" / "pp.ccg"
SENTENCES = [case["sentence"] for case in json.loads((SHARED / "cases" / "pp-expected.json").read_text())]


def least(action, runs):
    """The CPU seconds of the fastest of some runs, once a first run has asked the solver all that it needs to."""
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        action()
        seconds.append(time.process_time() - start)
    return min(seconds)


def compare(name, rules, peer_rules, longest):
    model = blicket.load(PP, rules)
    peer = chart.CCGChartParser(lexicon.fromstring(PP.read_text(), True), peer_rules)
    for sentence in SENTENCES:
        words = sentence.split()

        def ours(sentence=sentence):
            return model.parse(sentence, exhaustive=True).readings

        def theirs(words=words):
            return {str(tree.label()[0].semantics()) for tree in peer.parse(words)}

        readings, first = timed(ours)
        again = least(ours, 7)
        line = f"{name}, {len(words)} words, {len(readings)} readings: {first:.4f} s at first, then {again:.4f} s"
        if len(words) <= longest:
            peers = least(theirs, 7 if rules else 1)
            line += f"; NLTK {peers:.4f} s, {peers / again:.1f} times as long"
        print(line)


compare("application", "application_only", chart.ApplicationRuleSet, 20)
compare("full rules", None, chart.DefaultRuleSet, 12)

model = blicket.load(PP)
long = "john saw mary" + " near the river" * 11 + " in paris with binoculars"
print(f"best reading of {len(long.split())} words: {timed(lambda: model.parse(long))[1]:.2f} s")

with tempfile.TemporaryDirectory() as folder:
    saved = Path(folder) / "adam.model"
    command("learn", SHARED / "corpora" / "adam-train.json", "--out", saved)
    start = [sys.executable, "-m", "blicket", "shell", saved]
    print(f"the shell starts and ends in {timed(lambda: subprocess.run(start, input=b'', check=True))[1]:.2f} s")
    model = blicket.load(saved)
    for sentence in ("do you want to put the pencil in the box", "can you tell me what you did with the ball"):
        parsed, seconds = timed(lambda sentence=sentence: model.parse(sentence))
        print(f"{sentence}: {parsed.status} in {seconds:.3f} s")
