"""Which markers go with which places. A *place* is a category with the features that are assigned to it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from blicket.grammar.graph import Graph
from blicket.learners.counts.evidence import Marker, Place
from blicket.learners.counts.tallies import add_counts
from blicket.logic.categories import Functor, primitives, spine

#: In the place of a marker: how often the place was there at all. For a slot: that it had no marker.
MET: Marker = ("", None)


class Sites(NamedTuple):
    """Where a graph may have markers. A *site* is one phrase of its meaning."""

    #: For each of the graph's markers, its place and its site.
    places: list[Place]
    sites: list[Hashable]
    #: For each site that is a functor, the options that head it. It is there only if one of them is used.
    heads: dict[Hashable, list[int]]


@lru_cache(maxsize=1024)
def sites_of(graph: Graph) -> Sites:
    found = Sites([], [], {})
    for option in graph.markers:
        part, nodes = graph.pieces[graph.option_piece[option]].part, graph.options[option].nodes
        marked = spine(graph.templates[option].category)[1]
        borne = (each for node in nodes[: len(nodes) // 2] for each in graph.features[part].get(node, {}).items())
        found.places.append((marked, tuple(sorted((name, value) for name, value in borne if isinstance(value, str)))))
        found.sites.append(headed_site(graph, option) if isinstance(marked, Functor) else (part, nodes[0]))
        if isinstance(marked, Functor):
            found.heads[found.sites[-1]] = []
    for option, each in enumerate(graph.options) if found.heads else ():
        if not each.is_marker:
            found.heads.get(headed_site(graph, option), []).append(option)
    return found


def headed_site(graph: Graph, option: int) -> Hashable:
    """What is left of an entry when it has all its arguments but one, if that one is a primitive."""
    last = spine(graph.templates[option].category)[-2:][0]
    if isinstance(last, Functor) and len(primitives(last)) == 2:
        return graph.pieces[graph.option_piece[option]].part, *graph.options[option].nodes[:2], last.slash
    return None


class Marking:
    def __init__(self) -> None:
        self.counts: dict[tuple[Place, Marker], float] = {}
        #: How often each place had any marker, and each word was one.
        self.marked: dict[Place, float] = defaultdict(float)
        self.words: dict[str, float] = defaultdict(float)
        self.all_met = self.all_marked = 0.0

    def absorb(self, counts: Mapping[tuple[Place, Marker], float], sign: float) -> None:
        add_counts(self.counts, counts, sign)
        for (place, (word, _)), count in counts.items():
            if word:
                self.marked[place] += sign * count
                self.words[word] += sign * count
                self.all_marked += sign * count
            else:
                self.all_met += sign * count
