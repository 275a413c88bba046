"""The forms that a grammar has, though they were never heard. A *cell* of a paradigm is a frame with some affixes."""

from collections import Counter, defaultdict
from functools import cache

from blicket.learners.counts.assumptions import TELLING
from blicket.learners.counts.contrasts import shares
from blicket.learners.counts.establishing import Sense, Senses
from blicket.learners.counts.morphology import Affixes
from blicket.learners.counts.paradigms import HEAD, Paradigms, renamed
from blicket.lexicon.entries import Lexeme

Cell = tuple[Lexeme, Affixes]


class Inflecting:
    """A stem takes the cells that most of its like have, unless it was often heard and never changed its form."""

    def __init__(self, senses: Senses, paradigms: Paradigms) -> None:
        self._morphology, self._head, self._senses = paradigms.morphology, paradigms.head, senses
        own: dict[str, list[Sense]] = defaultdict(list)
        for words, lexeme in senses:
            if len(words) == 1 and (head := paradigms.head(lexeme)):
                own[head].append((words, lexeme))
        self._stems = {head: paradigms.stem_of(head, each) for head, each in own.items()}
        #: The cell of each sense that has its head's stem; and for each head, the sense in each of its cells.
        self.cells: dict[Sense, Cell] = {}
        self._tables: dict[str, dict[Cell, Sense]] = defaultdict(dict)
        self._holders: dict[Cell, list[str]] = defaultdict(list)
        irregular = set()
        for head, sense in ((head, sense) for head, each in own.items() for sense in each):
            if cut := self._morphology.cuts(sense[0][0]).get(self._stems[head]):
                cell = self.cells[sense] = renamed(sense[1], head, HEAD), cut[0]
                self._tables[head][cell] = sense
                self._holders[cell].append(head)
            else:
                irregular.add(sense[1])
        self._usual = cache(self._usual_with)
        #: Each unheard sense with its templates; a heard sense of its stem; and the same two senses of other stems.
        self.unheard: Senses = {}
        self.analogies: dict[Sense, tuple[Sense, list[tuple[Sense, Sense]]]] = {}
        for head, table in self._tables.items():
            if len({affixes for _, affixes in table}) > 1 or self._count(head) < 2 * TELLING:
                self._fill(head, irregular)

    def parts(self, sense: Sense) -> tuple[str, ...]:
        """Its stem and its affixes, if other stems have those too."""
        cell = self.cells.get(sense)
        if cell is None or len(self._holders[cell]) < TELLING or not any(cell[1]):
            return ()
        return self._morphology.parts(self._stems[self._head(sense[1])], cell[1])

    def _count(self, head: str) -> float:
        return sum(sum(self._senses[sense].values()) for sense in self._tables[head].values())

    def _usual_with(self, anchor: Cell) -> list[Cell]:
        """The cells that most stems of one cell have, of the stems that were heard often enough to tell."""
        heads = [head for head in self._holders[anchor] if self._count(head) >= 2 * TELLING]
        counts = Counter(cell for head in heads for cell in self._tables[head])
        return [cell for cell, count in counts.items() if count >= TELLING and 2 * count > len(heads)]

    def _fill(self, head: str, irregular: set[Lexeme]) -> None:
        table = self._tables[head]
        anchor = max(table, key=lambda cell: len(self._holders[cell]))
        for cell in self._usual(anchor):
            word, lexeme = cell[1].around(self._stems[head]), renamed(cell[0], HEAD, head)
            if word and cell not in table and lexeme not in irregular and ((word,), lexeme) not in self._senses:
                others = [self._tables[each] for each in self._holders[cell]]
                sense = (word,), lexeme
                self.cells[sense] = cell
                self.unheard[sense] = shares(self._senses[each[cell]] for each in others)
                self.analogies[sense] = table[anchor], [(each[anchor], each[cell]) for each in others if anchor in each]
