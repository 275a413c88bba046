"""The forms that a grammar has, though they were never heard. A *cell* of a paradigm is a frame with some affixes."""

from collections import Counter, defaultdict
from functools import cache

from blicket.learners.counts.assumptions import TELLING
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.establishing import Sense, Senses
from blicket.learners.counts.frames import filled
from blicket.learners.counts.morphology import Affixes
from blicket.learners.counts.paradigms import Paradigms
from blicket.lexicon.entries import Lexeme

Cell = tuple[Lexeme, Affixes]


class Inflecting:
    """A stem takes the cells that most of its like have, unless it was often heard and never changed its form."""

    def __init__(self, senses: Senses, paradigms: Paradigms) -> None:
        self._morphology, self._senses = paradigms.morphology, senses
        own: dict[str, dict[Sense, Lexeme]] = defaultdict(dict)
        for words, lexeme in senses:
            if len(words) == 1 and (found := paradigms.split(lexeme)):
                own[found[0]][words, lexeme] = found[1]
        #: The stem and the cell of each sense that has its lemma's stem; and for each lemma, the sense in each cell.
        self._stems: dict[Sense, str] = {}
        self.cells: dict[Sense, Cell] = {}
        self._tables: dict[str, dict[Cell, Sense]] = defaultdict(dict)
        self._holders: dict[Cell, list[str]] = defaultdict(list)
        irregular = set()
        for lemma, frames in own.items():
            stem = paradigms.stem_of((words[0], frame) for (words, _), frame in frames.items())
            for sense, frame in frames.items():
                if cut := self._morphology.cuts(sense[0][0]).get(stem):
                    self._stems[sense], self.cells[sense] = stem, (frame, cut[0])
                    self._tables[lemma][frame, cut[0]] = sense
                    self._holders[frame, cut[0]].append(lemma)
                else:
                    irregular.add(sense[1])
        self._usual = cache(self._usual_with)
        #: Each unheard sense with its templates; a heard sense of its stem; and the same two senses of other stems.
        self.unheard: Senses = {}
        self.analogies: dict[Sense, tuple[Sense, list[tuple[Sense, Sense]]]] = {}
        for lemma, table in self._tables.items():
            if len({affixes for _, affixes in table}) > 1 or self._count(lemma) < 2 * TELLING:
                self._fill(lemma, irregular)

    def parts(self, sense: Sense) -> tuple[str, ...]:
        """Its stem and its affixes, if other stems have those too."""
        cell = self.cells.get(sense)
        if cell is None or len(self._holders[cell]) < TELLING or not any(cell[1]):
            return ()
        return self._morphology.parts(self._stems[sense], cell[1])

    def _count(self, lemma: str) -> float:
        return sum(sum(self._senses[sense].values()) for sense in self._tables[lemma].values())

    def _usual_with(self, anchor: Cell) -> list[Cell]:
        """The cells that most stems of one cell have, of the stems that were heard often enough to tell."""
        lemmas = [lemma for lemma in self._holders[anchor] if self._count(lemma) >= 2 * TELLING]
        counts = Counter(cell for lemma in lemmas for cell in self._tables[lemma])
        return [cell for cell, count in counts.items() if count >= TELLING and 2 * count > len(lemmas)]

    def _fill(self, lemma: str, irregular: set[Lexeme]) -> None:
        table = self._tables[lemma]
        anchor = max(table, key=lambda cell: len(self._holders[cell]))
        stem = self._stems[table[anchor]]
        for cell in self._usual(anchor):
            word, lexeme = cell[1].around(stem), filled(cell[0], lemma)
            if word and cell not in table and lexeme not in irregular and ((word,), lexeme) not in self._senses:
                others = [self._tables[each] for each in self._holders[cell]]
                sense = (word,), lexeme
                self._stems[sense], self.cells[sense] = stem, cell
                self.unheard[sense] = shares(self._senses[each[cell]] for each in others)
                self.analogies[sense] = table[anchor], [(each[anchor], each[cell]) for each in others if anchor in each]
