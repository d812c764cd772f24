"""Six ways to find a path. Replace each `raise NotImplementedError` with your code.

A problem offers three things:

    problem.start                the state to start from
    problem.is_goal(state)       whether a state is a goal; there may be several, or none
    problem.successors(state)    a list of (next state, step cost)

To *expand* a state is to call `successors` on it. A state is *waiting* when it is the start or a successor of
an expanded state, and is not yet expanded. Your code is marked on the path that it returns and on the order
in which it expands states, so call `successors` only to expand. The handout says how ties may be broken.

Each function returns the states from the start to a goal, both included, or None where there is no path.
States are strings or tuples, so they can go in a set, a dict or a heap. You may add functions and files.
"""

from searchlab.protocols import Heuristic, Path, Problem, S


def depth_first(problem: Problem[S]) -> Path[S] | None:
    """Follow one branch as far as it goes before backing up. Any path to a goal will do.

    A problem may have cycles, so remember where you have been.
    """
    raise NotImplementedError


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    """Expand the waiting state that is fewest steps from the start. Return a path of fewest steps."""
    raise NotImplementedError


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    """Search depth-first to a depth limit, one level deeper in each pass. Return a path of fewest steps.

    Think about how to tell that a deeper pass would be of no use, even where there are cycles.
    """
    raise NotImplementedError


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    """Expand the waiting state with the least g, the cost of the path to it. Return a cheapest path.

    The first path that you find to a state need not be the cheapest. A step may cost 0, or a fraction.
    """
    raise NotImplementedError


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Expand the waiting state with the least h. Any path to a goal will do.

    h is `heuristic(state)`, an estimate of the cost from that state to a goal.
    """
    raise NotImplementedError


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Expand the waiting state with the least g + h. Return a cheapest path.

    The heuristic never overestimates, but it may be inconsistent: you may find a cheaper path to a state
    that you have already expanded.
    """
    raise NotImplementedError
