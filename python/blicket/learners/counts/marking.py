"""Which markers go with which places. A *place* is a category with the features that are assigned to it."""

from collections import defaultdict
from functools import lru_cache

from blicket.grammar.graph import Graph
from blicket.learners.counts.evidence import Evidence, Marker, Place
from blicket.learners.counts.tallies import add_counts
from blicket.logic.categories import primitives

#: In the place of a marker: how often the place was there at all.
MET: Marker = ("", None)


@lru_cache(maxsize=1024)
def places_of(graph: Graph) -> list[Place]:
    """The place of each of a graph's markers."""
    found: list[Place] = []
    for option in graph.markers:
        features = graph.features[graph.pieces[graph.option_piece[option]].part].get(graph.options[option].nodes[0], {})
        values = tuple(sorted((name, value) for name, value in features.items() if isinstance(value, str)))
        found.append((primitives(graph.templates[option].category)[0], values))
    return found


class Marking:
    def __init__(self) -> None:
        self.counts: dict[tuple[Place, Marker], float] = {}
        #: As `Evidence.likely_marking`.
        self.likely: dict[tuple[Place, Marker], float] = {}
        #: How often each place had any marker, and each word was one.
        self.marked: dict[Place, float] = defaultdict(float)
        self.words: dict[str, float] = defaultdict(float)
        self.all_met = self.all_marked = 0.0

    def absorb(self, evidence: Evidence, sign: int) -> None:
        add_counts(self.counts, evidence.marking, sign)
        add_counts(self.likely, evidence.likely_marking, sign)
        for (place, (word, _)), count in evidence.marking.items():
            if word:
                self.marked[place] += sign * count
                self.words[word] += sign * count
                self.all_marked += sign * count
            else:
                self.all_met += sign * count
