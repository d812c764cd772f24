"""Each algorithm in words, exact enough that one run is right."""

from grader.kinds.worksheet.graphs.searches import AlgorithmName, Method

TITLES: dict[AlgorithmName, str] = {
    "depth-first": "depth-first search",
    "breadth-first": "breadth-first search",
    "iterative-deepening": "iterative deepening",
    "uniform-cost": "uniform-cost search",
    "greedy": "greedy best-first search",
    "a-star": "A* search",
    "hill-climbing": "hill climbing",
    "beam": "beam search",
}
USES_COSTS: frozenset[AlgorithmName] = frozenset({"uniform-cost", "a-star"})
USES_ESTIMATES: frozenset[AlgorithmName] = frozenset({"greedy", "a-star", "hill-climbing", "beam"})

ONCE = "A state keeps the first path found to it, and is expanded once at most."
CHEAPER = "A state starts to wait afresh when a strictly cheaper path to it is found."
RULES: dict[AlgorithmName, str] = {
    "depth-first": "Go on from the deepest state with an unexpanded successor; expand no state twice.",
    "breadth-first": f"Pick a waiting state of least depth. {ONCE}",
    "iterative-deepening": (
        "Make depth-first passes with the depth limits 0, 1, 2 and so on. Each pass starts afresh, picks "
        "the states at its limit too, and skips only the states on the current path."
    ),
    "uniform-cost": f"Pick the waiting state with the least path cost g. {CHEAPER}",
    "greedy": f"Pick the waiting state with the least h. {ONCE}",
    "a-star": f"Pick the waiting state with the least g + h. {CHEAPER}",
    "hill-climbing": "Pick the successor with the least h, but stop if that is not less than the current h.",
    "beam": (
        "Of the states at each depth that were not kept before, keep the {width} with the least h and "
        "expand them in order of h. A state's parent is the first to generate it at that depth."
    ),
}
TIES = {
    "alphabetical": "Break ties alphabetically.",
    "fifo": "Generate successors in alphabetical order, and break ties first in, first out.",
}


def described(method: Method) -> str:
    by_depth = method.algorithm in ("depth-first", "iterative-deepening")
    ties = "Try successors in alphabetical order." if by_depth else TIES[method.ties]
    return f"{RULES[method.algorithm].format(width=method.width)} {ties} Stop when the goal is picked."
