"""The learner of Gauthier, Levy and Tenenbaum. It is told only that an utterance is true of a scene."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from math import exp, inf, log
from statistics import fmean
from typing import Any, TypedDict

from blicket.corpus.records import Candidate, Observation
from blicket.errors import ObservationError
from blicket.inference.inside_outside import spans
from blicket.inference.parsing import Effort, Parse, parse_all
from blicket.learners.hypotheses import Interpreter
from blicket.learners.perceptron.bootstrapping import Expectations
from blicket.learners.perceptron.induction import Claims, Inducer
from blicket.learners.perceptron.lexicon import Weighted
from blicket.learners.perceptron.rehearsal import Memory
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.written import Written
from blicket.logic import plain
from blicket.logic.categories import Category
from blicket.logic.terms import Term

#: ℓ, unless the settings give it.
MAX_ENTRIES = 5
#: The most candidates that one induction weighs.
WEIGHED = 8
#: Nor does it weigh one with less than this share of the likeliest one's prior.
PLAUSIBLE = 0.1
#: An induced entry is kept if its posterior is at least this share of the best one's, for its word.
PROMISING = 0.02
#: Besides ℓ, so many more are tried on the utterance before the word's entries are cut back.
SPARE = 2
#: The chance that a known word needs a new entry, if its best entry has θ = 0.
DOUBT = 0.1
#: The θ of a given entry of weight 1.
GIVEN = 4.0
#: Beyond the paper: θ stays within this bound, and an entry in no correct analysis loses at least this much η.
BOUND = 8.0
FADING = 0.5

#: A rehearsal is undone if it lowers the share of remembered utterances that come out true by more than this.
SETBACK = 0.03

Weights = dict[Entry, float]
#: An analysis, as the entries that it uses.
Analysis = set[Entry]
#: Says which of some canonical meanings are correct.
Test = Callable[[Sequence[Term]], Sequence[bool | None]]


class SavedMemory(TypedDict):
    heard: int
    failure_rate: float
    rehearsed: int


class Saved(TypedDict):
    entries: list[tuple[plain.SavedEntry, float]]
    witnesses: list[tuple[plain.SavedEntry, plain.SavedTerm]]
    roots: list[plain.SavedCategory]
    memory: SavedMemory
    episodes: list[tuple[plain.SavedWords, tuple[plain.SavedTerm, ...]]]


class Perceptron:
    def __init__(self, interpreter: Interpreter, settings: Settings, given: Written) -> None:
        self.interpreter, self.settings, self.given = interpreter, settings, given
        self.lexicon = Weighted()
        self.expectations = Expectations(settings)
        self.inducer = Inducer(interpreter, self.expectations)
        self.memory = Memory(interpreter, settings)
        #: For each induced entry, a meaning in which the grammar offered it.
        self.witnesses: dict[Entry, Term] = {}
        self._paper = settings.preset == "paper"
        self._most = settings.max_entries or MAX_ENTRIES
        self.lexicon.starts.update(given.roots())
        self._begin(given.entries)

    def observe(self, observation: Observation, repeated: bool) -> None:
        words, offered, scene = observation
        candidates = self.interpreter.candidates(observation)
        if scene is None or offered:
            understood = self._learn(words, candidates, self._among(candidates))
        else:
            familiar = all(map(self.lexicon.knows, words))  # A new word is no fault of the lexicon.
            understood = self._learn(words, candidates, self._true_of(observation))
            failed = familiar and not understood
            remembers = self.settings.memory and not self._paper
            if remembers and self.memory.remember(words, scene, failed, unaided=not self.given.entries):
                self._rehearse()
        if understood is None:
            raise ObservationError("no analysis", "no entries that could be induced give these words a correct meaning")

    def _learn(
        self, words: Words, candidates: Sequence[Candidate], test: Test, claims: Claims | None = None
    ) -> bool | None:
        """Whether the best analysis was already correct, or None if no entries could make one so."""
        understood, correct, wrong = self._analyse(words, test)
        if not (correct if self._paper else understood):
            self._induce(words, candidates, claims)
            _, correct, wrong = self._analyse(words, test)
        for phrase in dict.fromkeys(words[start:end] for start, end in spans(len(words))):
            if weights := self.lexicon.entries.get(phrase):
                update = self._update if self._paper else self._revise
                updated = update(weights, correct, wrong) if correct else weights
                self._replace(phrase, sorted(updated.items(), key=lambda item: -item[1])[: self._most])
        return understood if correct else None

    def _analyse(self, words: Words, test: Test) -> tuple[bool, list[Analysis], list[Analysis]]:
        """Whether the best analysis is correct, then the k best that are, and the k best that are not."""
        rivals = self.settings.rivals
        (parse,) = parse_all([words], self.lexicon, self.interpreter.grammar, Effort(100 + 4 * rivals, inf))
        readings = sorted(parse.readings, key=lambda reading: -round(reading.analysis.score, 9))
        verdicts = test([self.interpreter.canonical(reading.meaning) for reading in readings])
        analyses = [{leaf.entry for leaf in reading.analysis.leaves} for reading in readings]
        wrong = [analysis for analysis, verdict in zip(analyses, verdicts, strict=True) if not verdict]
        return any(verdicts[:1]), list(compress(analyses, verdicts))[:rivals], wrong[:rivals]

    def _update(self, weights: Weights, correct: list[Analysis], wrong: list[Analysis]) -> Weights:
        """Equation (10). With no wrong analysis, its second term is 0."""
        return {
            entry: weight + self.settings.rate * ((entry in correct[0]) - _blame(entry, wrong))
            for entry, weight in weights.items()
        }

    def _revise(self, weights: Weights, correct: list[Analysis], wrong: list[Analysis]) -> Weights:
        """Equation (10), made to give up early commitments.

        Every correct analysis is rewarded alike, so a word's entries draw apart only when one fails and another
        does not. An entry that is often true by chance cannot then hold its lead over one that is always true.
        """
        rate = self.settings.rate
        # An entry of several words earns its place only where nothing does better.
        used = {
            entry for entry in weights.keys() & set().union(*correct) if len(entry.words) == 1 or entry in correct[0]
        }
        reward = min(rate, max(BOUND - max((weights[entry] for entry in used), default=0.0), 0.0))
        return {
            entry: weight + reward if entry in used else max(weight - rate * max(_blame(entry, wrong), FADING), -BOUND)
            for entry, weight in weights.items()
        }

    def _induce(self, words: Words, candidates: Sequence[Candidate], claims: Claims | None) -> None:
        """Equation (8). A new entry starts at the logarithm of its posterior, relative to its word's best."""
        likeliest = sorted(candidates, key=lambda candidate: -candidate.prior)
        closest = (likeliest if claims else self.inducer.closest(words, likeliest))[:WEIGHED]
        closest = [candidate for candidate in closest if candidate.prior >= PLAUSIBLE * closest[0].prior]
        meanings, entries, roots, witnesses = self.inducer.induce(words, closest, self._doubts(words), claims)
        total = sum(meanings.values())
        self.lexicon.starts.update({category: 0.0 for category, weight in roots.items() if weight >= PROMISING * total})
        rivals: dict[Words, list[Entry]] = {}
        for entry in sorted(entries, key=lambda each: -entries[each]):
            rivals.setdefault(entry.words, []).append(entry)
        for phrase, found in rivals.items():
            known, best = self.lexicon.entries.get(phrase, {}), entries[found[0]]
            least = PROMISING * max(best, total / 10)
            new = [entry for entry in found if entry not in known and entries[entry] >= least][: self._most + SPARE]
            self.witnesses.update({entry: witnesses[entry] for entry in new})
            self._replace(phrase, [*((entry, log(entries[entry] / best)) for entry in new), *known.items()])

    def _doubts(self, words: Words) -> list[float]:
        """Each word's chance of needing a new entry."""
        strengths = [max(self.lexicon.entries.get((word,), {}).values(), default=None) for word in words]
        return [1.0 if each is None else DOUBT * exp(-min(max(each, 0.0), BOUND) / 2) for each in strengths]

    def _rehearse(self) -> None:
        """Forget the words that are remembered in use, and learn them again from what they seem to have meant."""
        lessons = list(self.memory.lessons([entry for entry, _ in self.given.weighted()]))
        before, score = self._state(), self._score()
        remembered = {word for words, _ in self.memory.episodes for word in words}
        self._begin([phrase for phrase in self.lexicon.entries if remembered.issuperset(phrase)])
        if not self.witnesses:  # Nothing that was learned is left, so neither is the need for its roots.
            self.lexicon.starts = dict(self.given.roots())
        for words, candidates, claims in lessons:
            self._learn(words, candidates, self._among(candidates), claims)
        if self._score() < score - SETBACK:
            self._restore(*before)

    def _score(self) -> float:
        """The share of remembered utterances whose best reading is true of its scene."""
        episodes, interpreter = self.memory.episodes, self.interpreter
        utterances = list(dict.fromkeys(words for words, _ in episodes))
        parses = parse_all(utterances, self.lexicon, interpreter.grammar, Effort(1, inf))
        best = {each.words: interpreter.canonical(each.readings[0].meaning) for each in parses if each.readings}
        listings = interpreter.judge.listings([(scene, len(words)) for words, scene in episodes])
        pairs = zip(episodes, listings, strict=True)
        return fmean(words in best and listing.verdicts.get(best[words], False) for (words, _), listing in pairs)

    def _state(self) -> tuple[dict[Words, Weights], dict[Entry, Term], dict[Category, float]]:
        return dict(self.lexicon.entries), dict(self.witnesses), dict(self.lexicon.starts)

    def _restore(
        self, entries: dict[Words, Weights], witnesses: dict[Entry, Term], roots: dict[Category, float]
    ) -> None:
        for words in self.lexicon.entries | entries:
            self._replace(words, entries.get(words, {}).items())
        self.witnesses, self.lexicon.starts = witnesses, roots

    def _begin(self, phrases: Iterable[Words]) -> None:
        """Give some words the entries of the starting lexicon, and no others."""
        for words in phrases:
            given = self.given.entries.get(words, {}).items()
            self._replace(words, [(self._canonical(entry), GIVEN + log(weight)) for entry, weight in given])

    def _replace(self, words: Words, weights: Iterable[tuple[Entry, float]]) -> None:
        before = self.lexicon.entries.get(words, {})
        self.lexicon.replace(words, weights)
        for entry in before.keys() - self.lexicon.entries.get(words, {}).keys():
            self.witnesses.pop(entry, None)
        self.expectations.update(words, self.lexicon.masses(words))

    def _canonical(self, entry: Entry) -> Entry:
        return entry._replace(meaning=self.interpreter.canonical(entry.meaning))

    def _among(self, candidates: Sequence[Candidate]) -> Test:
        wanted = {self.interpreter.canonical(candidate.meaning) for candidate in candidates}
        return lambda meanings: [meaning in wanted for meaning in meanings]

    def _true_of(self, observation: Observation) -> Test:
        """The rules have judged the meanings that they list. They are asked about others if it could matter."""
        scene, judge = observation.scene or (), self.interpreter.judge
        listed = judge.listing(scene, len(observation.words)).verdicts

        def test(meanings: Sequence[Term]) -> Sequence[bool | None]:
            verdicts = [listed.get(meaning) for meaning in meanings]
            return verdicts if any(verdicts) or None not in verdicts else judge.truth([(scene, meanings)])[0]

        return test

    def review(self) -> None:
        """It thinks its memories over whenever it keeps failing, so nothing is left for the end."""

    def weigh(self, observation: Observation) -> dict[Term, float]:
        return self.inducer.induce(observation.words, observation.candidates, self._doubts(observation.words)).meanings

    def log_likelihood(self, observation: Observation) -> None:
        """Its weights tell the readings of some words apart, and say nothing of how likely the words are."""

    def listened(self, parse: Parse) -> Parse:
        return parse

    def confidence(self, parse: Parse) -> float:
        return 1.0

    def add(self, entry: Entry, weight: float) -> None:
        self.given.add(entry, weight)
        entries = self.lexicon.entries.get(entry.words, {})
        self._replace(entry.words, (entries | {self._canonical(entry): GIVEN + log(weight)}).items())

    def remove(self, entry: Entry) -> None:
        for each in [each for each in self.given.entries.get(entry.words, ()) if self._canonical(each) == entry]:
            self.given.remove(each)
        self._replace(entry.words, [item for item in self.lexicon.entries[entry.words].items() if item[0] != entry])

    def unlicensed(self) -> list[Entry]:
        return [entry for entry, meaning in self.witnesses.items() if not self.inducer.offers(entry, meaning)]

    def dump(self) -> Saved:
        memory = self.memory
        return {
            "entries": [item for entries in self.lexicon.entries.values() for item in entries.items()],
            "witnesses": list(self.witnesses.items()),
            "roots": list(self.lexicon.starts),
            "memory": {"heard": memory.heard, "failure_rate": memory.failure_rate, "rehearsed": memory.rehearsed},
            "episodes": memory.episodes,
        }

    def restore(self, state: Any) -> None:
        saved = plain.read(state, Saved)
        entries: dict[Words, Weights] = {}
        for entry, weight in saved["entries"]:
            entries.setdefault(entry[0], {})[Entry(*entry)] = weight
        witnesses = {Entry(*entry): meaning for entry, meaning in saved["witnesses"]}
        self._restore(entries, witnesses, dict.fromkeys(saved["roots"], 0.0))
        vars(self.memory).update(saved["memory"], episodes=saved["episodes"])


def _blame(entry: Entry, wrong: list[Analysis]) -> float:
    return sum(entry in analysis for analysis in wrong) / (len(wrong) or 1)
