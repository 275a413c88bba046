"""How plausible a whole meaning is for an utterance: a log-linear factor that no single entry can see."""

from collections import defaultdict
from collections.abc import Sequence, Set

import numpy as np

from blicket.grammar.signature import Signature
from blicket.learners.associations import UNATTACHED, Associations
from blicket.learners.estimates import Estimates
from blicket.learners.links import FILLS, WHOLE, Link, Links, links_of
from blicket.lexicon.entries import Words
from blicket.logic.terms import Term, constants

Features = dict[str, float]

WEIGHTS: Features = {}


class Plausibility:
    def __init__(self, estimates: Estimates, associations: Associations, signature: Signature, conjunctions: Set[str]):
        self._estimates, self._associations = estimates, associations
        self._signature, self._conjunctions = signature, conjunctions
        self.links = Links()
        #: What review has added to `WEIGHTS`.
        self.learned: Features = {}

    def links_of(self, meaning: Term) -> list[Link]:
        return links_of(meaning, self._conjunctions, self._sort)

    def scores(self, words: Words, meanings: Sequence[Term]) -> list[float]:
        learned = self.learned
        return [
            sum([(WEIGHTS.get(name, 0.0) + learned.get(name, 0.0)) * value for name, value in each.items()])
            for each in self.features(words, meanings, bool(learned))
        ]

    def features(self, words: Words, meanings: Sequence[Term], particular: bool) -> list[Features]:
        """Those of each canonical meaning. The `particular` ones name words and constants."""
        used = [[name for name in constants(each) if name not in self._conjunctions] for each in meanings]
        rows = {name: row for row, name in enumerate(dict.fromkeys(name for names in used for name in names))}
        lifts = self._associations.lifts(list(rows), words, np.array([self._estimates.word(word) for word in words]))
        voiced = np.log(lifts.mean(axis=1) + 0.1).tolist()
        found = []
        for meaning, names in zip(meanings, used, strict=True):
            features: Features = defaultdict(float)
            own = lifts[[rows[name] for name in names]]
            features["words"] = float(np.log((own.sum(axis=0) + UNATTACHED) / (len(names) + 1)).sum())
            features["wordsmax"] = float(np.log(own.max(axis=0, initial=0) + UNATTACHED).sum())
            features["voiced"] = sum([voiced[rows[name]] for name in names])
            features["constants"] = len(names)
            features["repeats"] = len(names) - len(set(names))
            counts, total = self._estimates.tallies.constants, self._estimates.tallies.all_constants + 1000
            features["unigram"] = sum([np.log((counts.get(name, 0) + 1) / total) for name in names])
            for link in self.links_of(meaning):
                given, lift = self.links.surprise(link)
                kind = "whole" if link[:2] == (FILLS, WHOLE) else link[0]
                features[kind] += 1
                features[f"{kind} given"] += given
                features[f"{kind} {'above' if lift > 0 else 'below'}"] += lift
                if particular:
                    features["L\t" + "\t".join(link)] += 1
                    if kind == "whole":
                        for word in words[:2]:
                            features[f"R\t{word}\t{link[2]}"] += 1
                    if kind == "fills":
                        for word in set(words):
                            features[f"X\t{word}\t{link[1]}\t{link[2]}"] += 1
            if particular:
                for name in map(self._sort, names):
                    for word in set(words):
                        features[f"W\t{word}\t{name}"] += 1
            found.append(features)
        return found

    def _sort(self, name: str) -> str:
        """The constants of one declared type of individuals are alike."""
        kind = self._signature.declared.get(name)
        return f":{kind}" if isinstance(kind, str) and kind in self._signature.supertypes else name
