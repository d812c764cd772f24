"""Heuristics, and the searches that use them. Replace each `raise NotImplementedError` with your code.

A problem offers `start`, `is_goal(state)` and `successors(state)`, a list of (next state, step cost).
The handout gives the details. You may add functions and files.
"""

from random import Random

from searchlab.cube import Pieces
from searchlab.protocols import Heuristic, Path, Problem, S
from searchlab.salesman import Distances, Journey
from searchlab.sliding import Tiles

# Searches. Each returns the states from the start to a goal, or None where it finds no path. They are marked
# on the order in which they expand states, so call `successors` only to expand.


def greedy_walk(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Step to the unvisited successor with the least h, even uphill. Where there is none, give up."""
    raise NotImplementedError


def hill_climbing(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Search depth-first, trying each state's successors in order of h, the least first."""
    raise NotImplementedError


def beam_search(problem: Problem[S], heuristic: Heuristic[S], width: int) -> Path[S] | None:
    """Search level by level, keeping only the `width` new states with the least h on each."""
    raise NotImplementedError


def nondeterministic_search(problem: Problem[S], rng: Random) -> Path[S] | None:
    """Expand a waiting state that `rng` picks at random."""
    raise NotImplementedError


def depth_limited(problem: Problem[S], limit: int) -> Path[S] | None:
    """Search depth-first for a path of at most `limit` steps. Return None only if there is none."""
    raise NotImplementedError


def ida_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Search depth-first within a bound on f = g + h, raising it after each pass. Return a cheapest path."""
    raise NotImplementedError


# Questions about a heuristic. Each is about all the states that can be reached, even through a goal.


def is_admissible(problem: Problem[S], heuristic: Heuristic[S]) -> bool:
    """Whether no estimate is above the cost of the cheapest path from its state to a goal."""
    raise NotImplementedError


def is_consistent(problem: Problem[S], heuristic: Heuristic[S]) -> bool:
    """Whether h is 0 at every goal, and h(s) <= cost + h(t) for every step from s to t."""
    raise NotImplementedError


def dominates(problem: Problem[S], first: Heuristic[S], second: Heuristic[S]) -> bool:
    """Whether the first is at least as large as the second at every state."""
    raise NotImplementedError


# Heuristics. Each must be admissible and consistent, and should be as large as that allows.


def sliding_heuristic(state: Tiles, goal: Tiles) -> float:
    """Estimate the moves from `state` to `goal`. Each lists a square board by rows, with 0 for the blank."""
    raise NotImplementedError


def salesman_heuristic(state: Journey, distances: Distances) -> float:
    """Estimate the rest of the tour: from `state[0]`, through all of `state[1:]`, and home to city 0."""
    raise NotImplementedError


def cube_heuristic(state: Pieces) -> float:
    """Estimate the turns that solve the cube. See `SOLVED` and `TURNS` in `searchlab.cube`."""
    raise NotImplementedError
