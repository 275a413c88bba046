"""What the API returns. Each result prints as text, and gives its JSON with `json()`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from blicket.grammar.declarations import Combinator
from blicket.inference.parsing import Parse, Reading
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.protocol import Listed
from blicket.lexicon.words import MAX_WORDS
from blicket.logic.notation import show_meaning
from blicket.logic.terms import Term
from blicket.views.derivation import Derivation, derivation_of
from blicket.views.markup import html, html_table
from blicket.views.text import printable, table

_COLUMNS = ("words", "category", "meaning", "weight", "P(σ,μ|φ)", "P(φ|μ)")


def _skips(skipped: Mapping[str, int]) -> str:
    return "".join(f"\n  skipped {count}: {reason}" for reason, count in skipped.items())


def _shown(entry: Entry) -> str:
    return f"{' '.join(entry.words)} := {entry.category} : {show_meaning(entry.meaning)}"


@dataclass(frozen=True)
class Summary:
    observations: int
    learned_from: int
    skipped: dict[str, int]

    def json(self) -> dict[str, Any]:
        return {"observations": self.observations, "learned_from": self.learned_from, "skipped": self.skipped}

    def __str__(self) -> str:
        return f"learned from {self.learned_from} of {self.observations} observations{_skips(self.skipped)}"


class Outcome(NamedTuple):
    words: Words
    gold: Term
    #: The best reading, if there is one.
    found: Term | None
    correct: bool
    #: That of the best reading.
    probability: float
    #: The item's other keys.
    keys: Mapping[str, str] = {}


@dataclass(frozen=True)
class Evaluation:
    outcomes: tuple[Outcome, ...]
    #: The items that could not be scored, by reason. They count as wrong.
    skipped: dict[str, int]

    @property
    def total(self) -> int:
        return len(self.outcomes) + sum(self.skipped.values())

    @property
    def correct(self) -> int:
        return sum(outcome.correct for outcome in self.outcomes)

    @property
    def accuracy(self) -> float:
        return self.correct / self.total if self.total else 0.0

    def json(self) -> dict[str, Any]:
        return {
            "total": self.total,
            "correct": self.correct,
            "accuracy": self.accuracy,
            "skipped": self.skipped,
        }

    def __str__(self) -> str:
        return f"{self.correct} of {self.total} exact meanings ({self.accuracy:.1%}){_skips(self.skipped)}"


@dataclass(frozen=True)
class Parsed:
    parse: Parse
    combinators: Mapping[str, Combinator]
    #: Whether the text draws every reading, and not just the best.
    draws_all: bool = False
    #: The stem and the affixes of each word that has any.
    parts: Mapping[str, Words] = field(default_factory=dict)

    @property
    def status(self) -> str:
        return self.parse.status

    @property
    def readings(self) -> tuple[Reading, ...]:
        return self.parse.readings

    def derivation(self, reading: int = 0) -> str:
        return str(self.tree(reading))

    def tree(self, reading: int = 0) -> Derivation:
        """The best derivation of a reading, which renders as text, JSON, HTML or LaTeX."""
        return derivation_of(self.readings[reading].analysis, self.combinators, self.parts)

    def _repr_html_(self) -> str | None:
        if not self.readings:
            return None
        notes = "".join(f"<p>{html(note)}</p>" for note in self.notes())
        return notes + self.tree().html() + html_table(("P", "meaning"), self._rows())

    def _rows(self) -> list[tuple[str, str]]:
        return [(f"{each.probability:.3f}", show_meaning(each.meaning)) for each in self.readings]

    def json(self) -> dict[str, Any]:
        return {
            "utterance": " ".join(self.parse.words),
            "status": self.status,
            "readings": [
                {"meaning": show_meaning(each.meaning), "probability": each.probability} for each in self.readings
            ],
            "repairs": self.repairs(),
            "complete": self.parse.complete,
            "unknown": list(self.parse.unknown),
            "parts": {word: list(self.parts[word]) for word in self.parse.words if word in self.parts},
            "splits": {word: list(parts) for word, parts in self.parse.splits.items()},
            "guesses": [
                {
                    "word": word,
                    "category": entry and str(entry.category),
                    "meaning": entry and show_meaning(entry.meaning),
                }
                for word, entry in self.guesses()
            ],
        }

    def guesses(self) -> list[tuple[str, Entry | None]]:
        """What the best derivation guessed each word to be: an entry, or nothing."""
        found: list[tuple[str, Entry | None]] = []
        for entry, _, before, after in self.readings[0].summed[0].leaves if self.parse.guesses else ():
            found += [(word, None) for word in before if word in self.parse.guesses]
            found += [(entry.words[0], entry)] * self.parse.is_guess(entry)
            found += [(word, None) for word in after if word in self.parse.guesses]
        return found

    def repairs(self) -> list[str]:
        """What the first reading needs, beyond the grammar."""
        found = [f"{word} is read as {' '.join(parts)}" for word, parts in self.parse.splits.items()]
        if self.parse.doubtful is None:
            return found
        found += [
            f"a guess: {_shown(entry)}" if entry else f"a guess: {word} means nothing" for word, entry in self.guesses()
        ]
        passed = (word for leaf in self.readings[0].analysis.leaves for word in (*leaf.before, *leaf.after))
        found += [f"{word} is ignored" for word in passed if word not in self.parse.guesses]
        found += [f"not established: {_shown(entry)}" for entry in self.parse.doubtful]
        return found or ["the entries are established, but not with these features or as a whole utterance"]

    def notes(self) -> list[str]:
        return list(map(printable, self.repairs()))

    def __str__(self) -> str:
        return "\n\n".join(filter(None, ["\n".join(self.notes()), self._text()]))

    def _text(self) -> str:
        if self.parse.unknown and not self.readings:
            return printable(f"no parse; unknown words: {' '.join(self.parse.unknown)}")
        if len(self.parse.words) > MAX_WORDS:
            return f"not parsed: the utterance is longer than the limit of {MAX_WORDS} words"
        if not self.readings:
            return "no parse within the beam" if self.status == "limit" else "no parse"
        more = "\nthe search stopped at its limit; there may be more readings" if self.status == "limit" else ""
        drawings = map(self.derivation, range(len(self.readings) if self.draws_all else 1))
        return "\n\n".join([*drawings, table(("P", "meaning"), self._rows()) + more])


@dataclass(frozen=True)
class Entries:
    rows: tuple[Listed, ...]
    #: The entries among them that are not established.
    doubtful: frozenset[Entry] = frozenset()

    def above(self, weight: float) -> Entries:
        return Entries(tuple(row for row in self.rows if row.weight >= weight), self.doubtful)

    def json(self) -> dict[str, Any]:
        return {
            "entries": [
                {
                    "words": " ".join(entry.words),
                    "category": str(entry.category),
                    "meaning": show_meaning(entry.meaning),
                    "weight": weight,
                    "probability": probability,
                    "production": production,
                    "established": entry not in self.doubtful,
                }
                for entry, weight, probability, production in self.rows
            ]
        }

    def __str__(self) -> str:
        return table(_COLUMNS, self._cells()) if self.rows else "no entries"

    def _repr_html_(self) -> str:
        return html_table(_COLUMNS, self._cells())

    def _cells(self) -> list[list[str]]:
        """A weight in brackets is that of an entry that is not established."""
        cells = []
        for words, category, meaning, weight, *chances, established in map(dict.values, self.json()["entries"]):
            count = f"{weight:.2f}" if established else f"({weight:.2f})"
            cells.append([words, category, meaning, count, *(f"{each:.2f}" for each in chances)])
        return cells


@dataclass(frozen=True)
class Utterances:
    utterances: tuple[tuple[Words, float], ...]
    #: Whether no bound left an utterance out.
    complete: bool

    def json(self) -> dict[str, Any]:
        utterances = [{"utterance": " ".join(words), "probability": each} for words, each in self.utterances]
        return {"utterances": utterances, "complete": self.complete}

    def __str__(self) -> str:
        rows = [(f"{probability:.3f}", " ".join(words)) for words, probability in self.utterances[:10]]
        lines = [table(("P", "utterance"), rows) if rows else "the grammar has no way to say this"]
        if len(self.utterances) > len(rows):
            lines.append(f"and {len(self.utterances) - len(rows)} less likely")
        return "\n".join(lines if self.complete else [*lines, "the search kept only the likeliest wordings"])


@dataclass(frozen=True)
class Score:
    words: Words
    #: Minus infinity, if the model has no way to say it.
    log_probability: float

    def json(self) -> dict[str, Any]:
        found = self.log_probability if self.log_probability > -inf else None
        return {"utterance": " ".join(self.words), "log_probability": found}

    def __str__(self) -> str:
        return printable(f"{self.log_probability:.2f}  {' '.join(self.words)}")


@dataclass(frozen=True)
class WordOrders:
    by_verb: dict[str, float]
    by_use: dict[str, float]

    def json(self) -> dict[str, Any]:
        return {"orders": self.by_verb, "by_use": self.by_use}

    def __str__(self) -> str:
        rows = [(name, f"{share:.3f}", f"{self.by_use[name]:.3f}") for name, share in self.by_verb.items()]
        return table(("order", "by verb", "by use"), rows)
