"""The learning graph of a meaning that was cut into parts: the goals of each part are leaves of the one above."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from blicket.grammar.graph import Graph, Piece


def stitch(above: Graph, parts: Sequence[tuple[int, Graph]]) -> Graph:
    """`parts` holds the node that stands for each part, and its graph."""
    goals = {}
    shifts = np.cumsum([0, above.size, *[graph.size for _, graph in parts]])
    for (node, graph), shift in zip(parts, shifts[1:], strict=False):
        goals[node] = dict(zip(graph.goal_categories, graph.goals + shift, strict=True))
    whole = set(above.option_piece[above.leaf_option[np.isin(above.leaf_node, above.goals)]].tolist())
    renumber = np.arange(shifts[-1])
    crossing = np.array([not goals.keys().isdisjoint(piece.nodes) for piece in above.pieces], dtype=bool)
    for leaf in np.flatnonzero(crossing[above.option_piece[above.leaf_option]]).tolist():
        option, node = above.leaf_option[leaf], above.leaf_node[leaf]
        if isinstance(term := above.pieces[above.option_piece[option]].term, str):
            renumber[node] = goals[int(term)].get(above.templates[option].category, node)

    pieces: list[Piece] = list(above.pieces)
    usable = [[index in whole or not crosses for index, crosses in enumerate(crossing.tolist())]]
    for index in whole:
        pieces[index] = replace(pieces[index], holophrase=True)
    count = 1
    for _, graph in parts:
        pieces += [replace(piece, part=piece.part + count) for piece in graph.pieces]
        usable.append([not piece.holophrase for piece in graph.pieces])
        count += graph.parts

    graphs = [above, *[graph for _, graph in parts]]

    def joined(field: str, sizes: Sequence[int] = ()) -> np.ndarray:
        steps = np.cumsum([0, *sizes]) if sizes else [0] * len(graphs)
        return np.concatenate([getattr(graph, field) + step for graph, step in zip(graphs, steps, strict=False)])

    sizes = [graph.size for graph in graphs]
    graph = Graph(
        size=int(shifts[-1]),
        depth=above.depth + max(graph.depth for _, graph in parts),
        pieces=tuple(pieces),
        option_piece=joined("option_piece", [len(graph.pieces) for graph in graphs]),
        templates=tuple(each for graph in graphs for each in graph.templates),
        prior=joined("prior"),
        leaf_option=joined("leaf_option", [len(graph.templates) for graph in graphs]),
        leaf_node=joined("leaf_node", sizes),
        left=renumber[joined("left", sizes)],
        right=renumber[joined("right", sizes)],
        parent=joined("parent", sizes),
        weight=joined("weight"),
        goals=above.goals,
        goal_categories=above.goal_categories,
        parts=count,
    )
    return _pruned(graph, np.concatenate(usable).astype(bool)[graph.option_piece[graph.leaf_option]])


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
        leaf_option=leaf_option,
        leaf_node=numbers[graph.leaf_node[leaves]],
        left=numbers[graph.left[steps]],
        right=numbers[graph.right[steps]],
        parent=numbers[graph.parent[steps]],
        weight=graph.weight[steps],
        goals=numbers[graph.goals],
    )
