"""Each algorithm in words, exact enough that one run is right, and the reasons for its steps."""

from grader.kinds.worksheet.fractional import written
from grader.kinds.worksheet.graphs.network import Network
from grader.kinds.worksheet.graphs.searches import AlgorithmName, Method, Route, choices, frontier_for, routes
from grader.rules.frontiers import Beam
from grader.text import listing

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
CHEAPER = (
    "A state starts to wait afresh when a strictly cheaper path to it is found, even if it has been expanded."
)
CLOSED = (
    "A waiting state starts to wait afresh when a strictly cheaper path to it is found, but an expanded "
    "state is never expanded again."
)
TREE = (
    "This is tree search: each path waits by itself, so a state may wait or be expanded several times, but "
    "no path visits a state twice. Of tied paths to one state, the older goes first."
)
BACKTRACKING = (
    "Go on from the deepest state with an untried successor, and pick the one with the least h, even if that "
    "is no less than the current h."
)
RULES: dict[AlgorithmName, str] = {
    "depth-first": "Go on from the deepest state with an untried successor.",
    "breadth-first": "Pick a waiting state of least depth.",
    "iterative-deepening": (
        "Make depth-first passes with the depth limits 0, 1, 2 and so on. Each pass starts afresh, picks "
        "the states at its limit too, and skips only the states on the current path."
    ),
    "uniform-cost": "Pick the waiting state with the least path cost g.",
    "greedy": "Pick the waiting state with the least h.",
    "a-star": "Pick the waiting state with the least g + h.",
    "hill-climbing": "Pick the successor with the least h, but stop if that is not less than the current h.",
    "beam": "Of the candidates at each depth, keep the {width} with the least h, and expand them best first.",
}
TIES = {
    "alphabetical": "Break ties alphabetically.",
    "fifo": "Generate successors in alphabetical order, and break ties first in, first out.",
}


def title(method: Method) -> str:
    if method.algorithm == "hill-climbing":
        return "hill climbing that backtracks" if method.backtracks else "hill climbing that never backtracks"
    return TITLES[method.algorithm]


def described(method: Method) -> str:
    rule = BACKTRACKING if method.backtracks else RULES[method.algorithm].format(width=method.width)
    sentences = [rule, _second_paths(method), tie_break(method), "Stop when a goal is picked."]
    return " ".join(filter(None, sentences))


def _second_paths(method: Method) -> str:
    if method.algorithm == "iterative-deepening" or method.gets_stuck:
        return ""
    if method.second_paths == "tree":
        return TREE
    if method.algorithm in USES_COSTS:
        return CLOSED if method.second_paths == "closed" else CHEAPER
    if method.algorithm == "beam":
        return (
            "A state that was kept before is no candidate. A state's parent is the first to generate it "
            "at that depth."
        )
    return "Expand no state twice." if method.algorithm == "depth-first" or method.backtracks else ONCE


def tie_break(method: Method) -> str:
    by_depth = method.algorithm in ("depth-first", "iterative-deepening")
    return "Try successors in alphabetical order." if by_depth else TIES[method.ties]


def rank(route: Route, method: Method) -> str:
    """The numbers that rank a waiting state, so that states tie if these are the same."""
    g, h = written(route.g), written(route.h)
    if method.algorithm == "a-star":
        return f"f = {written(route.g + route.h)}"
    if method.algorithm in USES_ESTIMATES:
        return f"depth {g}, h = {h}" if method.backtracks else f"h = {h}"
    return f"g = {g}" if method.algorithm in USES_COSTS else f"depth {g}"


def labelled(route: Route, method: Method) -> str:
    """A waiting state with the numbers that rank it."""
    if method.algorithm == "a-star":
        return f"{route.state} (f = {written(route.g)} + {written(route.h)} = {written(route.g + route.h)})"
    return f"{route.state} ({rank(route, method)})"


def remarks(network: Network, method: Method) -> list[str]:
    """For each step, what decides the run there and cannot be seen from the waiting states."""
    frontier, name = frontier_for(network, method)
    found, passes = [], 0
    for ranked in choices(frontier, method):
        remark = ""
        if method.algorithm == "iterative-deepening" and ranked[0] == 0:
            remark, passes = f"The pass with limit {passes} begins.", passes + 1
        elif isinstance(frontier, Beam) and not frontier.kept and frontier.dropped():
            dropped = listing(labelled(route, method) for route in routes(frontier, name, frontier.dropped()))
            remark = (
                f"At depth {frontier.depth} the beam keeps {listing(map(name, ranked))}, and drops {dropped}."
            )
        found.append(remark)
        last = name(ranked[0])
    if last not in network.goals:
        ending = _stuck(network, last) if method.gets_stuck else f"After {last}, nothing is left to pick."
        found[-1] = f"{found[-1]} {ending}".strip()
    return found


def _stuck(network: Network, state: str) -> str:
    around = listing(
        f"{each} has h = {written(network.estimate(each))}" for each in network.successors[state]
    )
    here = f"{state} (h = {written(network.estimate(state))})"
    return f"The climb stops at {here}, as no successor has a lower h: {around or 'it has none'}."
