"""Small graphs on which the well-known mistakes show. Hidden cases hold disguised copies of them."""

from searchlab.graph import Graph
from searchlab.maze import Maze


def _graph(edges: str, goals: str = "G", **estimates: float) -> Graph:
    return Graph.parse(edges, goals=goals.split(), estimates=estimates)


ORDINARY = (
    _graph("S>A 1, A>G 1", S=2, A=1),
    # The goal is first seen by a dearer path, in either order of successors.
    _graph("S>G 5, S>A 1, A>G 1", S=2, A=1),
    _graph("S>A 1, S>G 5, A>G 1", S=2, A=1),
    # The second path to the goal is the dearer one, though it may end in the cheaper step.
    _graph("S>A 1, S>G 2, A>G 5", S=1),
    _graph("S>A 2, S>G 3, A>G 2", S=1),
    # Only the heuristic shows that A leads nowhere.
    _graph("S>A 1, S>G 2", S=2, A=3),
    # Any more weight on h than 1 lets the dearer path win.
    _graph("S>A 1, S>G 4, A>G 2", S=3, A=2),
    _graph("S>A 1, S>G 11, A>G 9", S=9, A=9),
    _graph("S>A 1, S>G 501, A>G 499", S=499, A=499),
    _graph("S-A 1, A>G 20", S=1, A=1),
    # With A's estimate in place of its own, C waits until the dearer path has won.
    _graph("S>B 1, S>A 2, B>G 6, A>C 3, C>G 1", A=4, C=1),
    # The path of the smallest steps is not the cheapest.
    _graph("S>A 2, S>C 3, A>B 2, B>G 2, C>G 1"),
    # A waiting state becomes cheaper: its priority must follow, and so must its successors' costs.
    _graph("S>A 1, S>B 3, S>G 5, A>G 1"),
    _graph("S>A 1, S>B 4, S>G 5, A>B 1, B>G 2"),
    # Three entries, so that the heap's second is not its least.
    _graph("S>A 1, S>G 3, S>B 2"),
    # The least h is not the least g, nor the least f.
    _graph("S>A 1, S>B 3, A>G 4, B>G 1", S=2, A=2, B=1),
    _graph("S>B 3, S>A 1, A>G 4, B>G 1", S=2, A=2, B=1),
    # Depth and breadth part ways.
    _graph("S>A 1, S>B 1, A>C 1, B>C 1, C>G 1", S=3, A=2, B=2, C=1),
    _graph("S>A 1, S>B 1, A>C 1, B>G 1", S=2, A=1, B=1, C=1),
    _graph("S>B 1, S>A 1, A>C 1, B>G 1", S=2, A=1, B=1, C=1),
    # A cycle that looks promising, met first or last.
    _graph("S-A 1, S-B 1, B-C 1, C-G 1", S=1, A=1, B=2, C=1),
    _graph("C-G 1, B-C 1, S-B 1, S-A 1", S=1, A=1, B=2, C=1),
    # A depth-first pass meets B by the long way first.
    _graph("S>A 1, S>B 1, A>B 1, B>C 1, C>G 1"),
    _graph("S>B 1, S>A 1, A>B 1, B>C 1, C>G 1"),
    _graph("S>A 1, S>B 1, A>C 1, B>D 1, C>G 1", S=2, A=2, B=1, C=1, D=1),
    # A replaced entry is overwritten, deleted or swapped out where that spoils the heap.
    _graph("S>G 4, S>A 1, S>B 3, A>G 1"),
    _graph("S>C 3, S>E 9, S>B 8, S>D 4, S>G 5, S>F 6, S>A 1, A>D 1"),
    _graph("S>F 4, S>A 1, S>B 7, S>G 6, S>C 9, S>E 3, S>D 8, A>F 1"),
    _graph("S>A 6, S>D 1, S>C 2, S>E 15, S>F 7, S>B 14, S>G 10, D>A 1, F>G 1"),
)

OTHER_STATES = (
    Graph.parse("Home>Park 1, Park>Work 1", "Home", "Work", {"Home": 2, "Park": 1}),
    Maze.parse("S.\n.G"),
    Maze.parse("S..\n.#.\n..G"),
)

MAZES = tuple(
    Maze.parse(drawing.replace(" ", "\n"))
    for drawing in ("S.G", "..S.G", "G.S..", "S.. ... ..G", "G.. ... ..S", ".S. .#. .#G", "..S.. .###. ...G#")
)
UNUSUAL_MAZES = (Maze(("..",), (0, 0), frozenset([(0, 0)])), Maze.parse("S.#G"))
"""These two are for interfaces that take no other cases."""

REOPENING = (
    _graph("S>A 1, S>B 3, A>B 1, B>G 3", A=4),
    # Relinking B without expanding it again is not enough here.
    _graph("S>A 1, S>B 4, S>G 6, A>B 1, B>G 3", A=4),
    # The cheaper path must reach C too, which has also been expanded.
    _graph("S>A 1, S>B 4, S>G 8, A>B 1, B>C 1, C>G 4", A=5),
    # Unless reopening B lowers its g, the path through C then seems cheaper still.
    _graph("S>A 1, S>B 6, S>C 2, A>B 1, C>B 2, B>G 10", A=7, C=7),
)

HUGE_COST = _graph("S>G 1e13")

EDGE_CASES = (
    _graph("S>A 1", goals="S"),
    _graph("S>S 1, S>G 2"),
    _graph("S>G 3, S>A 1, A>H 1", goals="G H"),
    _graph("S-A 0, A>G 1"),
    _graph("A>G 1, S-A 0"),
    _graph("S>A 0.5, S>G 1.5, A>G 0.75"),
    _graph("S>A 0.75, S>G 1.25, A>G 0.75"),
    _graph("S>A 0.0009765625, S>G 0.00390625, A>G 0.0009765625"),
    _graph("S>A 1, S>B 1, A>G 1, B>G 1", A=0.875, B=0.625),
    _graph("S>A 1, S>B 1, A>G 1, B>G 1", A=0.625, B=0.875),
    _graph("S>G 3, S>A 2, A>B 0, B>G 2"),  # a free step keeps the cost so far
    HUGE_COST,
    # With no path last, as code that hangs on these is not run on what follows.
    _graph("S>A 1, G>A 1"),
    _graph("S-A 1, G>A 1"),
)
