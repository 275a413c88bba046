"""Which markers go with which places. A *place* is a category with the features that are assigned to it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from blicket.grammar.graph import Graph
from blicket.learners.counts.evidence import Marker, Place
from blicket.learners.counts.tallies import add_counts
from blicket.logic.categories import Functor, primitives, spine

#: In the place of a marker: how often the place was there at all. For a slot: that it had no marker.
MET: Marker = ("", None)


_numbers = count()


@cache
def _number(key: Hashable) -> int:
    """Places are slow to compare, and are looked up for every word."""
    return next(_numbers)


class Sites(NamedTuple):
    """Where a graph may have markers. A *site* is one phrase of its meaning."""

    #: For each of the graph's markers, its place and its site.
    places: list[Place]
    sites: list[Hashable]
    #: For each site that is a functor, the options that head it. It is there only if one of them is used.
    heads: dict[Hashable, list[int]]
    #: For each marker, the number of its place, and that of its place with its template.
    numbers: list[int]
    sides: list[int]


@lru_cache(maxsize=1024)
def sites_of(graph: Graph) -> Sites:
    found = Sites([], [], {}, [], [])
    for option in graph.markers:
        part, nodes = graph.pieces[graph.option_piece[option]].part, graph.options[option].nodes
        marked = spine(graph.templates[option].category)[1]
        borne = (each for node in nodes[: len(nodes) // 2] for each in graph.features[part].get(node, {}).items())
        found.places.append((marked, tuple(sorted((name, value) for name, value in borne if isinstance(value, str)))))
        found.sites.append(headed_site(graph, option) if isinstance(marked, Functor) else (part, nodes[0]))
        found.numbers.append(_number(found.places[-1]))
        found.sides.append(_number((found.places[-1], graph.templates[option])))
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
        #: By their numbers: how often each place was met, had any marker, and had each word on each side.
        self.met: dict[int, float] = defaultdict(float)
        self.marked: dict[int, float] = defaultdict(float)
        self.sides: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        #: How often each word was a marker.
        self.words: dict[str, float] = defaultdict(float)
        self.all_met = self.all_marked = 0.0

    def absorb(self, counts: Mapping[tuple[Place, Marker], float], sign: float) -> None:
        add_counts(self.counts, counts, sign)
        for (place, (word, side)), more in counts.items():
            if word:
                self.marked[_number(place)] += sign * more
                self.sides[word][_number((place, side))] += sign * more
                self.words[word] += sign * more
                self.all_marked += sign * more
            else:
                self.met[_number(place)] += sign * more
                self.all_met += sign * more
