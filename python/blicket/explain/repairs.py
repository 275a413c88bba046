"""What would give a sentence a parse: a rule or a feature out of the way, or one more entry."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import exp

from blicket.files import BUNDLED, read_text
from blicket.grammar.grammar import Grammar
from blicket.inference.chart import Chart
from blicket.inference.parsing import chart_of, ranked
from blicket.inference.ranking import Analysis
from blicket.lexicon.entries import Entry, Words
from blicket.lexicon.written import Written
from blicket.logic.categories import BACKWARD, FORWARD, Category, Functor, bare, featureless
from blicket.logic.notation import show_meaning
from blicket.logic.terms import reify
from blicket.solver.rules import RuleFile

UNRESTRICTED = BUNDLED / "asp" / "machinery" / "unrestricted.lp"
#: So many of the lexicon's commonest categories are tried for a new entry, and so many entries are offered.
TRIED = 24
OFFERED = 3


@dataclass(frozen=True)
class Obstacle:
    """A step that a parse needs, and what forbids it."""

    rule: str
    cause: str
    parts: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.rule} {self.cause}: {'  +  '.join(self.parts)}"


@dataclass(frozen=True)
class Completion:
    word: str
    category: str
    #: The meaning of the sentence, with the word standing for its own.
    meaning: str

    def __str__(self) -> str:
        return f"{self.word} => {self.category}, which gives {self.meaning}"


def obstacles(chart: Chart) -> tuple[Obstacle, ...]:
    """Parse again with one kind of restriction lifted, and name the steps that the real chart could not take."""
    grammar = chart.grammar
    free = Grammar(grammar.rules.extended(RuleFile(UNRESTRICTED.name, read_text(UNRESTRICTED))))
    trials: list[tuple[str, Grammar, Callable[[Category], Category]]] = [
        ("is blocked by the rules", free, lambda category: category),
        ("is barred by the mode of a slash", grammar, _modeless),
        ("meets features that do not agree", grammar, featureless),
    ]
    with free.solver:
        for cause, rules, loosen in trials:
            if analysis := _best(chart.words, _excerpt(chart, loosen), rules):
                steps = _missing(analysis, 0, chart)
                return tuple(
                    Obstacle(rule, "is disabled" if rule in grammar.declared.disabled else cause, parts)
                    for rule, parts in steps
                )
    return ()


def completions(chart: Chart, unknown: Words) -> tuple[Completion, ...]:
    """Entries for one word, each of which gives a parse. Categories that the lexicon uses most come first."""
    if len(unknown) > 1:
        return ()
    uses = Counter[Category]()
    for row in chart.lexicon.listing():
        uses[row.entry.category] += round(1000 * row.probability)
    common = [category for category, _ in uses.most_common(TRIED)]
    words = unknown or tuple(dict.fromkeys(chart.words))
    found = [each for word in words for each in _complete(chart, word, common)]
    found.sort(key=lambda each: [*map(str, common)].index(each.category))
    found = found or [each for word in words for each in _complete(chart, word, _tailored(chart, word))]
    return tuple(found[:OFFERED])


def _complete(chart: Chart, word: str, categories: list[Category]) -> list[Completion]:
    lexicon = _excerpt(chart, lambda category: category)
    new = [Entry((word,), category, word) for category in categories]
    new = [entry for entry in new if entry not in lexicon.entries.get((word,), ())]
    for rank, entry in enumerate(new, 1):
        lexicon.add(entry, 1 / rank)
    found: dict[Entry, Completion] = {}
    for _, analysis in islice(ranked(chart_of(chart.words, lexicon, chart.grammar)), 4 * TRIED):
        used = {leaf.entry for leaf in analysis.leaves}.intersection(new)
        for entry in used if len(used) == 1 else ():
            found.setdefault(entry, Completion(word, str(entry.category), show_meaning(reify(analysis.value))))
    return list(found.values())


def _tailored(chart: Chart, word: str) -> list[Category]:
    """The categories that take all that stands to the right of a word, then all to its left, and give a root."""
    roots, index = chart.lexicon.roots(), chart.words.index(word)
    categories = sorted(roots, key=lambda root: -roots[root])[:1]
    for slash, span in ((BACKWARD, (0, index)), (FORWARD, (index + 1, len(chart.words)))):
        if span in chart.cells:
            neighbours = [chart.table.signs[number].category for number in list(chart.cells[span])[:OFFERED]]
            categories = [Functor(result, slash, each) for result in categories for each in neighbours]
    return categories


def _excerpt(chart: Chart, change: Callable[[Category], Category]) -> Written:
    """The entries that a chart looked up, as a lexicon of their own, with each category changed."""
    leaves = [leaf for cell in chart.cells.values() for each in cell.values() for leaf in each.leaves]
    lexicon = Written(starts=[change(root) for root in chart.lexicon.roots()])
    for entry, score, before, after in leaves:
        changed = Entry((*before, *entry.words, *after), change(entry.category), entry.meaning)
        lexicon.add(changed, exp(max(score, -700)))
    lexicon.noisy = chart.lexicon.noisy
    return lexicon


def _best(words: Words, lexicon: Written, grammar: Grammar) -> Analysis | None:
    return next((analysis for _, analysis in ranked(chart_of(words, lexicon, grammar))), None)


def _missing(analysis: Analysis, start: int, chart: Chart) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The lowest steps of a derivation whose results the chart lacks, each with the parts that it takes."""
    below, parts, end = [], [], start
    for part in analysis.parts:
        below += list(_missing(part, end, chart))
        begin, end = end, end + sum(len(leaf.entry.words) for leaf in part.leaves)
        category = _counterpart(part.category, begin, end, chart) or part.category
        parts.append(f"[{' '.join(chart.words[begin:end])}] {category}")
    yield from below
    if parts and not below and not _counterpart(analysis.category, start, end, chart):
        yield analysis.rule, tuple(parts)


def _counterpart(category: Category, start: int, end: int, chart: Chart) -> Category | None:
    found = [chart.table.signs[number].category for number in chart.cells[start, end]]
    return next((each for each in found if bare(each) == bare(category)), None)


def _modeless(category: Category) -> Category:
    if isinstance(category, Functor):
        return Functor(_modeless(category.result), category.slash, _modeless(category.argument))
    return category
