"""A model: a universal grammar, and a lexicon that was learned or written under it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Any, NamedTuple

from blicket.corpus.fields import MAX_CANDIDATES, check_candidates, read_example, read_scene
from blicket.corpus.reading import read_corpus
from blicket.corpus.records import Declaration, Example, Observation, Record
from blicket.errors import InputError, ObservationError, Place, SolverLimitError
from blicket.files import PathLike
from blicket.grammar.grammar import Grammar
from blicket.grammar.signature import Signature
from blicket.inference.orders import word_orders
from blicket.inference.parsing import ALL, BEST, LIKELY, Effort, Parse
from blicket.inference.production import produce
from blicket.inference.understanding import log_probabilities, understand_all, with_status
from blicket.learners.counts.learner import Counts
from blicket.learners.hypotheses import Interpreter
from blicket.learners.perceptron.choice import decide
from blicket.learners.perceptron.learner import Perceptron
from blicket.learners.protocol import Learner
from blicket.learners.rote import Rote
from blicket.learners.settings import Settings
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Lexicon
from blicket.lexicon.words import MAX_WORDS, QUESTION_MARK
from blicket.lexicon.written import Written
from blicket.logic import plain
from blicket.logic.notation import read_meaning
from blicket.logic.terms import Term
from blicket.views.choice import Choice
from blicket.views.results import Entries, Evaluation, Outcome, Parsed, Score, Summary, Utterances, WordOrders

#: So many utterances are parsed together when a corpus is evaluated.
BATCH = 500
#: So many records are read ahead when a corpus is learned.
AHEAD = 100

#: A file, or records that were read or made.
Corpus = PathLike | Iterable[Record]
Listener = Callable[[ObservationError], None]


class Progress(NamedTuple):
    """How far a run had come when it was saved unfinished."""

    records: plain.Number
    observations: int
    skipped: dict[str, int]
    #: Of the records, so that no other corpus can be taken for theirs.
    digest: str
    #: What a `Recorder` had measured, if the run had one.
    recording: Any = None


class Model:
    def __init__(self, settings: Settings | None = None, grammar: Grammar | None = None, given: Written | None = None):
        """`given` holds written entries. Until something is learned, they are the whole lexicon."""
        self.settings = settings or Settings()
        self.grammar = grammar or Grammar()
        self.given = given or Written()
        self.settings = self.settings.changed(language=self.settings.language or self.given.language)
        self.spelling = self.settings.spelling.knowing(self.given.vocabulary)
        self.signature = Signature(dict(self.given.types), supertypes=dict(self.given.supertypes))
        self.interpreter = Interpreter(self.grammar, self.signature)
        for entry, _ in self.given.weighted():
            self.interpreter.expect(entry)
        self.rote = Rote()
        self.learner: Learner | None = None
        #: The observations that it has learned from, in all its runs.
        self.learned_from = 0
        #: Only a checkpoint has this.
        self.progress: Progress | None = None

    @property
    def lexicon(self) -> Lexicon:
        return self.learner.lexicon if self.learner else self.given

    def start(self, learner: str) -> Learner:
        """Begin to learn, with the learner of this name."""
        self.settings = self.settings.changed(learner=learner)
        self.learner = (Counts if learner == "counts" else Perceptron)(self.interpreter, self.settings, self.given)
        return self.learner

    def learn(self, *corpora: Corpus, on_skip: Listener | None = None, live: bool = False) -> Summary:
        """Learn from each observation in turn. One that is of no use is counted, and passed to `on_skip`.

        Scenes go to the solver some way ahead, which changes nothing but the time. `live` reads nothing ahead.
        """
        seen, skipped = 0, Counter[str]()
        stream = (record for corpus in corpora for record in self.read(corpus))
        for record in stream if live else self.ahead(stream):
            if isinstance(record, Declaration):
                self.declare(record)
                continue
            seen += 1
            try:
                if isinstance(record, ObservationError):
                    raise record
                self.take(record.observation)
            except ObservationError as error:
                error.place = record.place
                skipped[error.reason] += 1
                if on_skip:
                    on_skip(error)
        if self.learner:
            self.learner.review()
        return Summary(seen, seen - skipped.total(), dict(sorted(skipped.items())))

    def read(self, corpus: Corpus) -> Iterable[Record]:
        """The records of a file, in this model's spelling. Records that are already read stay as they are."""
        if isinstance(corpus, Iterable) and not isinstance(corpus, str):
            return corpus
        return read_corpus(corpus, spelling=self.spelling)

    def words(self, sentence: str) -> Words:
        return self.spelling.words(sentence)

    def ahead(self, stream: Iterator[Record]) -> Iterator[Record]:
        """The same records, with their scenes sent to the solver before they are needed."""
        while block := list(islice(stream, AHEAD)):
            scenes = [_situation(record) for record in block]
            for index, record in enumerate(block):
                try:
                    if scenes[index]:
                        self.interpreter.judge.prepare(list(takewhile(bool, scenes[index:])))
                except SolverLimitError:  # The observation that is at fault will say so in its turn.
                    scenes = [None] * len(block)
                yield record

    def observe(self, utterance: str, meanings: Sequence[Any] = (), scene: Sequence[str] | None = None) -> None:
        """Learn from one observation, written as in a native corpus."""
        fields = {
            "utterance": utterance,
            "meanings": [meanings] if isinstance(meanings, str) else list(meanings),
        }
        self.take(self._observation({**fields, "scene": None if scene is None else list(scene)}))

    def _observation(self, fields: dict[str, Any]) -> Observation:
        return read_example(fields, Place("")).observation._replace(words=self.words(fields["utterance"]))

    def take(self, observation: Observation) -> None:
        """Learn from one observation that is already read."""
        if len(observation.words) > MAX_WORDS:
            raise ObservationError("too large", f"the utterance has more than {MAX_WORDS} words")
        check_candidates(len(observation.candidates))
        self.progress = None
        learner = self._learner_of(observation)
        total = sum(prior for _, prior in observation.candidates) or 1
        offered = [(self.interpreter.canonical(meaning), prior / total) for meaning, prior in observation.candidates]
        repeated = len(offered) == 1 and self.rote.recalls(observation.words, offered[0][0])
        self.rote.add(observation.words, offered)
        try:
            learner.observe(observation, repeated)
        except SolverLimitError as error:
            # Rules that fail on the smallest input are at fault themselves, and end the run.
            if observation.scene is not None:
                self.interpreter.judge.listing(observation.scene[:1], 1)
            self.grammar.probe()
            raise ObservationError("too large", f"for this meaning, {error.cause.partition(';')[0]}") from None
        self.learned_from += 1

    def log_likelihood(self, observation: Observation) -> float | None:
        """log P(words | candidate meanings), as the model stands. The `perceptron` has none."""
        if len(observation.words) > MAX_WORDS or len(observation.candidates) > MAX_CANDIDATES:
            return 0.0  # It is skipped under every grammar.
        return self._learner_of(observation).log_likelihood(observation)

    def _learner_of(self, observation: Observation) -> Learner:
        return self.learner or self.start(
            self.settings.learner or ("counts" if observation.candidates else "perceptron")
        )

    def declare(self, declaration: Declaration) -> None:
        try:
            self.signature.declare(declaration.declared, declaration.subject)
            self.signature.place(declaration.supertypes)
        except InputError as error:
            raise InputError(error.cause, declaration.place) from None
        self.signature.lemmas = declaration.lemmas or self.signature.lemmas
        self.signature.results.update(declaration.results)
        self.signature.binders.update(declaration.binders)

    def parse(self, sentence: str, *, exhaustive: bool = False, guess: bool = True) -> Parsed:
        """The readings of a sentence, best first. Unless `exhaustive`, the unlikely ones are left out.

        With `guess`, a sentence that has no reading may get one from a guess at its new or rare words.
        """
        return self.parse_words([self.words(sentence)], exhaustive=exhaustive, guess=guess)[0]

    def parse_words(
        self, utterances: Sequence[Words], *, exhaustive: bool = False, guess: bool = True, repair: bool = True
    ) -> list[Parsed]:
        """Parse several utterances together, which is faster than one by one."""
        effort, lexicon = ALL if exhaustive else self._effort, self.lexicon if repair else self.lexicon.grammar
        parses = self._understood(utterances, lexicon, effort, guess)
        parses = with_status(parses, lexicon, self.grammar, effort)
        parts = {
            word: own for each in parses if each.readings for word in each.words if (own := self.lexicon.parts(word))
        }
        return [Parsed(parse, self.grammar.declared.combinators, exhaustive, parts) for parse in parses]

    def _understood(self, utterances: Sequence[Words], lexicon: Lexicon, effort: Effort, guess: bool) -> list[Parse]:
        parses = understand_all(self._spoken(utterances), lexicon, self.grammar, effort, guess)
        parses = [self.learner.listened(each) if self.learner else each for each in parses]
        return [each.believed(self._confidence(each)) if each.readings else each for each in parses]

    def _confidence(self, parse: Parse) -> float:
        """A learner's confidence is for new utterances. Each hearing of one with its best reading adds to it."""
        heard = self.rote.count(parse.words, parse.readings[0].canonical)
        return (heard + self.learner.confidence(parse)) / (heard + 1) if self.learner else 1.0

    def score(self, sentence: str) -> Score:
        """The natural logarithm of P(sentence)."""
        return self.score_words([self.words(sentence)])[0]

    def score_words(self, utterances: Sequence[Words]) -> list[Score]:
        spoken = self._spoken(utterances)
        return list(map(Score, spoken, log_probabilities(spoken, self.lexicon, self.grammar), strict=False))

    @property
    def _effort(self) -> Effort:
        return LIKELY if self.learner else BEST

    def _spoken(self, utterances: Sequence[Words]) -> Sequence[Words]:
        """A final question mark is a word only where the corpus would have had it, or a written entry has it."""
        known, utterances = self.lexicon.knows(QUESTION_MARK), list(map(self.lexicon.morphs, utterances))
        if known and (self.rote.marks_questions or self.given.knows(QUESTION_MARK)):
            return utterances

        def is_stray(words: Words) -> bool:
            return words[-1:] == (QUESTION_MARK,) and not (known and words in self.rote)

        return [words[:-1] if is_stray(words) else words for words in utterances]

    def evaluate(self, corpus: Corpus, on_skip: Listener | None = None) -> Evaluation:
        """How often the best reading of the words alone is the gold meaning. Every item counts."""
        outcomes: list[Outcome] = []
        waiting: list[Example] = []
        skipped = Counter[str]()

        def score() -> None:
            parses = self._understood([each.observation.words for each in waiting], self.lexicon, self._effort, True)
            for example, parsed in zip(waiting, parses, strict=True):
                assert example.gold is not None
                best, probability = parsed.readings[0][:2] if parsed.readings else (None, 0.0)
                correct = best is not None and self.same(best, example.gold)
                words = example.observation.words
                outcomes.append(Outcome(words, example.gold, best, correct, probability, example.keys))
            waiting.clear()

        for record in self.read(corpus):
            if isinstance(record, Example) and record.gold is None:
                record = ObservationError("no gold", "there is no gold meaning, and no single candidate", record.place)
            if isinstance(record, Example) and len(record.observation.words) > MAX_WORDS:
                record = ObservationError("too large", f"the utterance has more than {MAX_WORDS} words", record.place)
            if isinstance(record, ObservationError):
                skipped[record.reason] += 1
                if on_skip:
                    on_skip(record)
            elif isinstance(record, Example):
                waiting.append(record)
                if len(waiting) == BATCH:
                    score()
        score()
        return Evaluation(tuple(outcomes), dict(sorted(skipped.items())))

    def choose(self, sentence: str, scenes: Sequence[Sequence[str]]) -> Choice:
        """P(scene | sentence), summed over what any novel words might mean."""
        (words,), read = self._spoken([self.words(sentence)]), tuple(map(read_scene, scenes))
        if not read:
            raise InputError("there is no scene to choose")
        if not 0 < len(words) <= MAX_WORDS:
            raise InputError(f"the sentence must have from 1 to {MAX_WORDS} words")
        return Choice(decide(words, read, self.lexicon, self.interpreter, self.settings), read)

    def truth(self, meanings: Sequence[Term], scene: Sequence[Term]) -> list[bool | None]:
        """Whether each meaning is true of a scene, false, or neither because a description fails to refer."""
        return self.interpreter.judge.truth([(tuple(scene), meanings)])[0]

    def same(self, one: Term, other: Term) -> bool:
        """Whether two meanings are equal up to α, β and η conversion and the order and grouping of conjuncts."""
        return self.interpreter.canonical(one) == self.interpreter.canonical(other)

    def say(self, meaning: Term, *, repair: bool = False) -> Utterances:
        """The ways to say a meaning, best first. Text is read as notation. With `repair`, any entry may be used."""
        term = read_meaning(meaning) if isinstance(meaning, str) else meaning
        said, complete = produce(term, self.lexicon if repair else self.lexicon.grammar, self.grammar)
        chances: dict[Words, float] = defaultdict(float)
        for morphs, chance in said:
            chances[self.lexicon.spoken(morphs)] += chance
        return Utterances(tuple(sorted(chances.items(), key=lambda item: -round(item[1], 12))), complete)

    def interpret(self, utterance: str, meanings: Sequence[str]) -> list[float]:
        """P(meaning | utterance) among some meanings, weighed as `parse` weighs readings. Its words may be new."""
        if self.learner is None:
            raise InputError("only a model that has learned something can weigh meanings")
        observation = self._observation({"utterance": utterance, "meanings": list(meanings)})
        weights = self.learner.weigh(observation)
        return [weights.get(each.meaning, 0.0) / (sum(weights.values()) or 1) for each in observation.candidates]

    def entries(self, words: str | None = None, *, counted: bool = False) -> Entries:
        """The whole lexicon, or the entries of some words. Those of the grammar come first.

        With `counted`, they are just as they were counted, without features or markers. That is much faster.
        """
        phrase = None if words is None else self.words(words)
        own, others = (
            sorted(rows, key=lambda row: (row.entry.words, -row.weight, repr(row.entry)))
            for rows in ((list(self.lexicon.listing(phrase)), []) if counted else self.lexicon.shown(phrase))
        )
        return Entries((*own, *others), frozenset(row.entry for row in others))

    def orders(self) -> WordOrders:
        """The probability of each basic word order."""
        return WordOrders(*word_orders(self.lexicon.listing(), self.grammar, self.signature.subject))

    def add_entry(self, entry: Entry, weight: float = 1.0) -> None:
        """Put a written entry in the lexicon."""
        self.spelling = self.spelling.knowing(entry.words)
        self.interpreter.expect(entry)
        if self.learner:
            self.learner.add(entry, weight)
        else:
            self.given.add(entry, weight)

    def remove_entry(self, entry: Entry) -> None:
        """Take an entry, as `entries` lists it, out of the lexicon."""
        if all(row.entry != entry for row in (*self.lexicon.listing(entry.words), *self.lexicon.shown(entry.words)[0])):
            raise InputError("the lexicon has no such entry")
        (self.learner or self.given).remove(entry)
        left = {word: ends for word, ends in self.spelling.punctuated.items() if self.lexicon.knows(word)}
        self.spelling = self.spelling._replace(punctuated=left)

    def unlicensed(self) -> list[Entry]:
        """The learned entries that this model's grammar would not have offered."""
        return self.learner.unlicensed() if self.learner else []


def _situation(record: Record) -> Any:
    """The scene and the length of an observation whose candidates the rules must list."""
    if isinstance(record, Example) and record.observation.scene is not None and not record.observation.candidates:
        return record.observation.scene, len(record.observation.words)
    return None
