"""The learning graph of a meaning that was cut into parts: the goals of each part are leaves of the one above."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from blicket.grammar.graph import Borne, Features, Graph
from blicket.logic.categories import Category, featureless


def stitch(above: Graph, parts: Sequence[tuple[int, Graph]]) -> Graph:
    """`parts` holds the node that stands for each part, and its graph."""
    graphs, cuts = [above, *[graph for _, graph in parts]], {node for node, _ in parts}
    sizes = [graph.size for graph in graphs]
    whole = set(above.option_piece[above.leaf_option[np.isin(above.leaf_node, above.goals)]].tolist())
    pieces = [replace(piece, holophrase=True) if at in whole else piece for at, piece in enumerate(above.pieces)]
    usable = [at in whole or cuts.isdisjoint(piece.nodes) for at, piece in enumerate(above.pieces)]
    features, size, takings = list(above.features), above.size, list(above.takings)
    #: A constituent that is only the name of a part stands for that part's goals, each with its weight.
    standing: dict[int, list[tuple[int, float]]] = {}
    for node, graph in parts:
        names = _names(above, str(node))
        for goal, weight, category in zip(graph.goals + size, graph.goal_weights, graph.goal_categories, strict=True):
            for name in names.get(category) or names.get(featureless(category)) or ():
                standing.setdefault(name, []).append((goal, weight))
        pieces += [replace(piece, part=piece.part + len(features)) for piece in graph.pieces]
        takings += [each and each._replace(part=each.part + len(features)) for each in graph.takings]
        usable += [not piece.holophrase for piece in graph.pieces]
        features, size = _shared(features, node, graph), size + graph.size

    def joined(field: str, sizes: Sequence[int] = ()) -> np.ndarray:
        steps = np.cumsum([0, *sizes]) if sizes else [0] * len(graphs)
        return np.concatenate([getattr(graph, field) + step for graph, step in zip(graphs, steps, strict=False)])

    steps = [joined(field, sizes) for field in ("left", "right", "parent")]
    steps += [joined("weight"), joined("taking", [len(graph.takings) for graph in graphs])]
    for side in (0, 1):
        copies = [steps]
        for name, goals in standing.items():
            using = [column[steps[side] == name] for column in steps]
            for goal, weight in goals:
                copies.append([*using[:3], using[3] * weight, using[4]])
                copies[-1][side] = np.full(len(using[0]), goal)
        steps = list(map(np.concatenate, zip(*copies, strict=True)))
    graph = replace(
        above,
        size=size,
        depth=above.depth + max(graph.depth for _, graph in parts),
        pieces=tuple(pieces),
        option_piece=joined("option_piece", [len(graph.pieces) for graph in graphs]),
        templates=tuple(each for graph in graphs for each in graph.templates),
        prior=joined("prior"),
        leaf_option=joined("leaf_option", [len(graph.templates) for graph in graphs]),
        leaf_node=joined("leaf_node", sizes),
        left=steps[0],
        right=steps[1],
        parent=steps[2],
        weight=steps[3],
        taking=steps[4],
        takings=tuple(takings),
        options=tuple(each for graph in graphs for each in graph.options),
        features=tuple(features),
    )
    return _pruned(graph, np.array(usable, dtype=bool)[graph.option_piece[graph.leaf_option]])


def _shared(features: list[Features], node: int, part: Graph) -> list[Features]:
    """A part gets the features that are assigned to its name, and gives that name those of its own entries."""

    def moved(value: Borne) -> Borne:
        return value if isinstance(value, str) else (value[0] + len(features), value[1])

    below = [{at: {name: moved(own[name]) for name in own} for at, own in each.items()} for each in part.features]
    top = below[0].setdefault(part.root, {})
    top.update((name, value) for name, value in features[0].get(node, {}).items() if isinstance(value, str))
    above = {
        at: {name: top.get(name, "") if value == (0, node) else value for name, value in own.items()}
        for at, own in features[0].items()
    }
    return [above, *features[1:], *below]


def _names(above: Graph, node: str) -> dict[Category, list[int]]:
    """For each category that a node has by itself, the constituents that it is a leaf of."""
    own = [at for at, piece in enumerate(above.pieces) if piece.term == node]
    found: dict[Category, list[int]] = {}
    for leaf in np.flatnonzero(np.isin(above.option_piece[above.leaf_option], own)).tolist():
        found.setdefault(above.templates[above.leaf_option[leaf]].category, []).append(int(above.leaf_node[leaf]))
    return found


def _pruned(graph: Graph, leaves: np.ndarray) -> Graph:
    """The graph with only some of its leaves, and what still has a share in a derivation."""
    derived, needed = np.zeros((2, graph.size), dtype=bool)
    derived[graph.leaf_node[leaves]] = True
    for _ in range(graph.depth):
        derived[graph.parent[derived[graph.left] & derived[graph.right]]] = True
    steps = derived[graph.left] & derived[graph.right]
    needed[graph.goals] = True
    for _ in range(graph.depth):
        used = steps & needed[graph.parent]
        needed[graph.left[used]] = needed[graph.right[used]] = True
    steps, leaves = steps & needed[graph.parent], leaves & needed[graph.leaf_node]
    options, leaf_option = np.unique(graph.leaf_option[leaves], return_inverse=True)
    pieces, option_piece = np.unique(graph.option_piece[options], return_inverse=True)
    numbers = np.cumsum(needed) - 1
    return replace(
        graph,
        size=int(needed.sum()),
        pieces=tuple(graph.pieces[index] for index in pieces.tolist()),
        option_piece=option_piece,
        templates=tuple(graph.templates[index] for index in options.tolist()),
        prior=graph.prior[options],
        options=tuple(graph.options[index] for index in options.tolist()),
        leaf_option=leaf_option,
        leaf_node=numbers[graph.leaf_node[leaves]],
        left=numbers[graph.left[steps]],
        right=numbers[graph.right[steps]],
        parent=numbers[graph.parent[steps]],
        weight=graph.weight[steps],
        taking=graph.taking[steps],
        goals=numbers[graph.goals],
    )
