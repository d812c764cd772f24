"""Small graphs on which the well-known mistakes show. Hidden cases hold disguised copies of them."""

from itertools import permutations

from grader.kinds.search.case import Posed
from searchlab.graph import Graph
from searchlab.maze import Maze


def _posed(
    edges: str, width: int = 2, limit: int | None = None, goals: str = "G", **estimates: float
) -> Posed:
    return Posed(Graph.parse(edges, goals=goals.split(), estimates=estimates), width, limit)


_CLIQUE = ", ".join(f"{source}>{target} 9" for source, target in permutations("ABCDE", 2))

ORDINARY = (
    # The limit is just enough, and just too little.
    _posed("S>A 1, A>G 2", S=2, A=1),
    _posed("S>A 1, A>G 2", limit=1, S=2, A=1),
    # The way leads uphill.
    _posed("S>A 1, A>G 4", width=1, limit=5, S=1, A=3),
    # The goal is first seen by a dearer path, in either order of successors.
    _posed("S>G 5, S>A 1, A>G 1", S=2, A=1),
    _posed("S>A 1, S>G 5, A>H 1", goals="G H", S=2, A=1),
    # The least h is not the least g, nor the least f.
    _posed("S>A 1, S>B 5, A>G 4, B>G 1", width=1, S=3, A=2, B=1),
    _posed("S>B 5, S>A 1, A>G 4, B>G 1", width=1, S=3, A=2, B=1),
    # The best successor is a dead end, which a walk and a narrow beam do not survive.
    _posed("S>A 1, S>B 1, B>G 3", width=1, S=3, A=1, B=2),
    _posed("S>B 1, S>A 1, B>G 3", S=3, A=1, B=2),
    # The best successor is where the search came from.
    _posed("S-A 1, A>B 1, B>G 3", width=1, S=1, A=2, B=3),
    # The best waiting state is not the deepest, and depth and breadth part ways.
    _posed("S>A 1, S>B 2, A>C 2, B>D 2, D>G 5", S=3, A=1, B=2, C=4, D=3),
    # The best two of a level have one parent, and the third leads to the goal.
    _posed("S>A 1, S>B 1, A>C 1, A>D 1, B>E 1, E>G 9", S=6, A=4, B=5, C=1, D=2, E=3),
    # Two states of a level share their best successor.
    _posed("S>A 1, S>B 1, A>C 1, B>C 1, B>D 1, D>G 9", S=5, A=3, B=4, C=1, D=2),
    # A depth-first pass meets B by the long way first, in either order of successors.
    _posed("S>A 1, S>B 3, A>B 3, B>C 1, C>G 2", S=4, A=3, B=2, C=1),
    _posed("S>B 3, S>A 1, A>B 3, B>C 1, C>G 2", S=4, A=3, B=2, C=1),
    # B comes within the bound by the dearer way as well.
    _posed("S>A 1, S>B 1, A>B 1, B>G 4, S>H 6", goals="G H"),
    _posed("S>B 1, S>A 1, A>B 1, B>G 4, S>H 6", goals="G H"),
    # Only the worst of many successors leads on.
    _posed("S>A 1, S>B 1, S>F 1, S>C 1, S>D 1, S>E 1, F>G 6", width=6, S=6, A=1, B=2, C=3, D=4, E=5, F=6),
    # A state that is no goal ties with one, in either order of successors.
    _posed("S>A 1, S>G 2, A>B 2", S=1, B=1),
    _posed("S>G 2, S>A 1, A>B 2", S=1, B=1),
    # A promising dead end with far more paths than states.
    _posed(f"S>A 9, S>F 1, F>G 7, {_CLIQUE}", S=7, A=1, B=2, C=3, D=4, E=5, F=6),
)

OTHER_STATES = (Posed(Maze.parse("S.\n#G")),)

EDGE_CASES = (
    _posed("S>A 1", goals="S"),
    _posed("S>A 1", goals="S", limit=2),
    _posed("S>G 1", limit=0),
    _posed("S>S 1, S>A 1, A>G 2", width=1, S=1, A=2),
    _posed("S-A 0, A>B 1, B>G 1", B=1),
    _posed("S>G 0.75, S>A 0.25, A>H 0.25", goals="G H", A=0.25),
    _posed("S>A 0.25, S>G 0.75, A>H 0.25", goals="G H", A=0.25),
    # Of parallel steps, the cheapest counts.
    _posed("S>A 5, S>A 1, S>A 6, S>H 4, A>G 1", goals="G H", A=1),
    # No number will do for infinity.
    _posed("S>A 1e12, A>G 1e12"),
    # With no path last, as code that hangs on these is not run on what follows.
    _posed("S>A 1, G>A 1"),
    _posed("S>A 1, A>B 1, B>S 1, G>A 1", limit=5),
)

CHANCE = Posed(Graph.parse("S>A, S>B, A>C, B>D, C>G, D>H", goals=["G", "H"]), runs=200)
