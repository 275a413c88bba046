"""Section 4 of Steedman and Hockenmaier: a lexicon of counts, learned one observation at a time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import chain, starmap
from random import Random
from typing import Any

import numpy as np

from blicket.corpus.records import Candidate, Observation
from blicket.errors import ObservationError, SolverLimitError
from blicket.inference.inside_outside import spans
from blicket.inference.parsing import LIKELY, Parse
from blicket.inference.understanding import repairing, understand_all
from blicket.learners.counts.assumptions import GIVEN_COUNT
from blicket.learners.counts.bearing import LIKELY as LIKELY_SHARE
from blicket.learners.counts.bearing import Use
from blicket.learners.counts.calibration import Calibration, Doubts, Test, doubts_of
from blicket.learners.counts.claims import ANY, Claims
from blicket.learners.counts.counting import Counting, Witnesses
from blicket.learners.counts.cues import OF_DERIVATION, of_meanings, of_readings
from blicket.learners.counts.estimates import Estimates
from blicket.learners.counts.evidence import Codes, Evidence, Saved, read_evidence
from blicket.learners.counts.expected import Hearing
from blicket.learners.counts.foresight import fitted, outcomes_of
from blicket.learners.counts.lexicon import Attested, Counted
from blicket.learners.counts.listener import Listener, SavedListener, shares_of
from blicket.learners.counts.tallies import QUANTUM, add_counts, quantised
from blicket.learners.hypotheses import Hypothesis, Interpreter
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry, Words, lexeme_of, template
from blicket.lexicon.written import Written
from blicket.logic import plain
from blicket.logic.terms import Term, apply


class Counts:
    def __init__(self, interpreter: Interpreter, settings: Settings, given: Written) -> None:
        self.interpreter, self.settings, self.given = interpreter, settings, given
        self.estimates = Estimates(settings, interpreter.signature, interpreter.grammar.declared)
        self.tallies, self.claims, self.calibration = self.estimates.tallies, Claims(), Calibration()
        self.featured: dict[Use, float] = {}
        self.heard, self.listener = 0, Listener()
        self.witnesses: Witnesses = {}
        #: The observations that more passes will go over, each with what was counted for it.
        self.unreviewed: list[tuple[Observation, Evidence]] = []
        self._paper = settings.preset == "paper"
        self._fitted = lru_cache(maxsize=1 << 15)(
            lambda lexeme, template: interpreter.canonical(apply(template.fitting, lexeme.meaning))
        )

    @cached_property
    def lexicon(self) -> Counted:
        return (Attested if self._paper else Counted)(self.estimates, self.given, self.featured, self._fitted)

    def observe(self, observation: Observation, repeated: bool) -> None:
        observation = Observation(self._morphs(observation.words), tuple(self.interpreter.candidates(observation)))
        evidence = self._counted(observation, test=not repeated)
        if repeated and not self._paper:  # These tables serve new utterances, so each distinct one counts once.
            evidence = replace(evidence, positions={}, links={}, associations={}, hints={})
        self._keep(observation.words, evidence)
        if self.settings.passes > 1:
            self.unreviewed.append((observation, evidence))
        self.heard += 1
        if self.settings.prune and self.heard % self.settings.prune_every == 0:
            self.tallies.prune(self.settings.prune)

    def review(self) -> None:
        """Each further pass learns the lexicon of the run afresh, in another order. The counts are then averaged.

        What rests on no derivation stays from the first pass, so the others start from better guesses.
        """
        run, passes = self.unreviewed, [[evidence for _, evidence in self.unreviewed]]
        for turn in range(self.settings.passes - 1):
            for evidence in passes[-1]:
                self._absorb(evidence.of_derivations(), -1)
            passes.append([self._hear_again(*each) for each in Random(turn).sample(run, len(run))])
        for evidence in passes[-1] if passes[1:] else ():
            self._absorb(evidence.of_derivations(likely=False), -1)
        for evidence in chain(*passes) if passes[1:] else ():
            self._absorb(evidence.of_derivations(likely=False), quantised(1 / len(passes)) or QUANTUM)
        heard = [
            (self.estimates.signs(each.words), self._outcomes(evidence)) for each, evidence in run if evidence.links
        ]
        self.estimates.foresight |= fitted(heard) if heard else {}
        run.clear()

    def _hear_again(self, observation: Observation, first: Evidence) -> Evidence:
        try:
            evidence = self._counted(observation, test=False).of_derivations()
        except ObservationError:  # A later signature has made it ill-typed. What it taught stays.
            evidence = first.of_derivations()
        return self._keep(observation.words, evidence if first.links else replace(evidence, positions={}))

    def _outcomes(self, evidence: Evidence) -> list[str]:
        names = (name for name, count in evidence.claims.get(ANY, {}).items() if name and count > LIKELY_SHARE)
        links = (link for link, count in evidence.links.items() if count > LIKELY_SHARE)
        return outcomes_of(map(self.estimates.sort_of, names), links)

    def weigh(self, observation: Observation) -> dict[Term, float]:
        """A meaning that the parser finds has its score. Any other is set beside the best of those, by the model."""
        words, hypotheses = self._morphs(observation.words), self._hypotheses(observation)
        hearing, weights = Hearing(words, self.estimates, self.claims), defaultdict[Term, float](float)
        for hypothesis in hypotheses:
            weights[hypothesis.meaning] += hearing.as_heard(hypothesis)
        meanings = {each: self.interpreter.canonical(each) for each, weight in weights.items() if weight}
        if not meanings or self._paper or not self.settings.plausibility:
            return weights
        cues = of_meanings(words, list(meanings.values()), self.lexicon.paradigms)
        cues[:, -len(OF_DERIVATION)] = np.log([weights[each] for each in meanings])
        weights.update(zip(meanings, shares_of(cues @ self.listener.weights).tolist(), strict=True))
        (parse,) = understand_all([words], self.lexicon, self.interpreter.grammar, LIKELY, guess=False)
        read = {each.canonical: each.probability for each in self.listened(parse).readings}
        found = {each: read[own] for each, own in meanings.items() if read.get(own)}
        scale = sum(map(weights.__getitem__, found)) / (sum(found.values()) or 1)
        return weights | {each: chance * scale for each, chance in found.items()}

    def listened(self, parse: Parse) -> Parse:
        if len(parse.readings) < 2 or self._paper or not self.settings.plausibility:
            return parse
        return self.listener.weighed(parse, self.lexicon.paradigms)

    def log_likelihood(self, observation: Observation) -> float:
        hearing = Hearing(self._morphs(observation.words), self.estimates, self.claims)
        try:
            candidates = tuple(self.interpreter.candidates(observation))
            return hearing.log_likelihood(self._hypotheses(Observation(hearing.words, candidates)))
        except ObservationError, SolverLimitError:
            return hearing.log_likelihood([])

    def confidence(self, parse: Parse) -> float:
        """A trusted grammar is right at least as often as it accounts for a word, and as the learner's tests were."""
        if self._paper:
            return 1.0
        if parse.lexicon is not None and parse.lexicon.featured:
            return max(parse.lexicon.coverage, self.calibration.lately)
        return self.calibration.confidence(doubts_of(parse, self.estimates))

    def add(self, entry: Entry, weight: float) -> None:
        self.given.add(entry, weight)
        self.__dict__.pop("lexicon", None)

    def remove(self, entry: Entry) -> None:
        """An entry with learned features takes with it those that differ from it only in them."""
        variants = {} if self._paper else self.lexicon.grammar.variants(entry.words)
        gone = {entry, *(counted for counted, own in variants.items() if entry in own)}
        for each in gone.intersection(self.given.entries.get(entry.words, ())):
            self.given.remove(each)
        for words, lexeme, own, count in list(self.tallies):
            if words == entry.words and self.lexicon.entry(words, lexeme, own) in gone:
                self.tallies.add(words, lexeme, {own: -count})
        marking = {
            (place, marker): count
            for (place, marker), count in self.estimates.marking.counts.items()
            if (side := marker[1]) and Entry(marker[:1], side.category, side.fitting) in gone
        }
        markers = {marker for _, marker in marking}
        selections = {key: count for key, count in self.tallies.selections.items() if key[-1] in markers}
        self._absorb(Evidence(marking=marking, selections=selections), -1)

    def unlicensed(self) -> list[Entry]:
        """The entries whose category the grammar would not offer to their meaning."""
        offered = self.interpreter.offered(set(self.witnesses.values()))
        lacking = (words for words, lexeme, each, _ in self.tallies if (each, len(lexeme.constants)) not in offered)
        if suspects := tuple(dict.fromkeys(word for words in lacking for word in words)):
            # Their claims may have kept a meaning from being cut.
            ties = partial(self.claims.ties, suspects, self.estimates.grammar.window)
            offered |= self.interpreter.offered(
                {each for key, each in self.witnesses.items() if key not in offered}, ties
            )
        return [
            self.lexicon.entry(words, lexeme, each)
            for words, lexeme, each, _ in self.tallies
            if (each, len(lexeme.constants)) not in offered or len(words) > self.estimates.grammar.words_per_entry
        ]

    def dump(self) -> Saved:
        codes = Codes()
        state = replace(
            self.tallies.evidence(),
            associations=self.estimates.associations.counts,
            claims=self.claims.counts,
            hints=self.estimates.hints.counts,
            marking=self.estimates.marking.counts,
            featured=self.featured,
            links=self.estimates.links.counts,
        )
        return {
            "heard": self.heard,
            "chances": self.calibration.chances,
            "listener": self.listener.dump(),
            "foresight": self.estimates.foresight,
            "tests": self.calibration.tests,
            **codes.dump(state),
            "witnesses": [(codes.template(each), size, meaning) for (each, size), meaning in self.witnesses.items()],
            "unreviewed": [(*observation, codes.dump(evidence)) for observation, evidence in self.unreviewed],
            "templates": [(each.type, each.category, each.fitting) for each in codes.templates],
            "lexemes": [(each.meaning, each.type) for each in codes.lexemes],
        }

    def restore(self, state: Any) -> None:
        saved = plain.read(state, Saved)
        templates, lexemes = list(starmap(template, saved["templates"])), list(starmap(lexeme_of, saved["lexemes"]))
        self.heard, self.calibration.chances = saved["heard"], saved["chances"]
        self.calibration.tests = [Test(right, share, Doubts(*doubts)) for right, share, doubts in saved["tests"]]
        self.listener = Listener(saved["listener"] and plain.read(saved["listener"], SavedListener))
        self.estimates.foresight = saved["foresight"]
        self._absorb(read_evidence(saved, templates, lexemes))
        self.witnesses.update({(templates[each], size): meaning for each, size, meaning in saved["witnesses"]})
        for words, candidates, _, evidence in saved["unreviewed"]:
            observation = Observation(words, tuple(starmap(Candidate, candidates)))
            self.unreviewed.append((observation, read_evidence(evidence, templates, lexemes)))

    def _morphs(self, words: Words) -> Words:
        return self.lexicon.morphs(words) if self.estimates.grammar.syntactic_affixes else words

    def _hypotheses(self, observation: Observation) -> list[Hypothesis]:
        return self.interpreter.hypotheses(
            observation.candidates, partial(self.claims.ties, observation.words, self.estimates.grammar.window)
        )

    def _counted(self, observation: Observation, test: bool) -> Evidence:
        hypotheses = self._hypotheses(observation)
        if self.given.entries:
            self._adopt(observation.words, hypotheses)
        hearing = Hearing(observation.words, self.estimates, self.claims)
        explanations = [found for each in hypotheses if (found := hearing.explain(each)).weight > 0]
        if not explanations:
            raise ObservationError("no derivation", "the grammar derives none of the meanings from these words")
        if test and not self._paper:
            self._test(observation)
        counting = Counting(hearing, self.witnesses)
        if self._paper:
            return counting.survivors(explanations)
        return counting.expectations(explanations, self.interpreter.canonical)

    def _keep(self, words: Words, evidence: Evidence) -> Evidence:
        self._absorb(evidence)
        for start, end in spans(len(words)) if self.settings.max_entries else ():
            self.tallies.limit(words[start:end], self.settings.max_entries)
        return evidence

    def _absorb(self, evidence: Evidence, sign: float = 1) -> None:
        self.tallies.absorb(evidence, sign)
        self.estimates.associations.absorb(evidence.associations, sign)
        self.claims.absorb(evidence.claims, sign)
        self.estimates.hints.absorb(evidence.hints, sign)
        self.estimates.marking.absorb(evidence.marking, sign)
        add_counts(self.featured, evidence.featured, sign)
        self.estimates.links.absorb(evidence.links, sign)
        self.__dict__.pop("lexicon", None)

    def _test(self, observation: Observation) -> None:
        """Now and then, predict an utterance's meaning, and learn from that. A few tests do for a closed vocabulary."""
        dense, sparse = self.calibration.turn()
        if not sparse and not (dense and self.tallies.is_open()):
            return
        (parse,) = repairing([observation.words], self.lexicon, self.interpreter.grammar, LIKELY, guess=True)
        meanings = {self.interpreter.canonical(each.meaning) for each in observation.candidates}
        if len(parse.readings) > 1 and self.settings.plausibility:
            cues = of_readings(parse.words, parse.readings, self.lexicon.paradigms)
            scores = cues @ self.listener.weights
            self.listener.correct(cues, [each.canonical in meanings for each in parse.readings])
            parse = parse.scored(scores.tolist())
        for best in parse.readings[:1]:
            self.calibration.add(Test(best.canonical in meanings, best.probability, doubts_of(parse, self.estimates)))

    def _adopt(self, words: Words, hypotheses: Iterable[Hypothesis]) -> None:
        """A given entry joins the counts when an observation first shows which piece and template it is."""
        phrases = dict.fromkeys(words[start:end] for start, end in spans(len(words)))
        for entry, weight in [item for phrase in phrases for item in self.given.entries.get(phrase, {}).items()]:
            for hypothesis in hypotheses:
                graph = hypothesis.graph
                if entry.category in [graph.templates[each].category for each in graph.markers]:
                    break  # Markers are counted by their places. It stays as it was given.
                if options := self.interpreter.options_for(entry, hypothesis.pieces):
                    count = max(quantised(weight * GIVEN_COUNT / len(options)), QUANTUM)
                    for lexeme, each in options:
                        add_counts(self.featured, {Use(entry.words, lexeme, each, ()): count}, 1)
                        self.tallies.add(entry.words, lexeme, {each: count})
                        self.witnesses.setdefault((each, len(lexeme.constants)), hypothesis.meaning)
                    self.given.remove(entry)
                    self.__dict__.pop("lexicon", None)
                    break
