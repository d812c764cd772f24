"""Six more searches, three questions about a heuristic, and three heuristics."""

import math
from collections.abc import Iterator
from functools import cache
from operator import getitem
from random import Random

from searchlab.cube import SOLVED, TURNS, Pieces
from searchlab.protocols import Heuristic, Path, Problem, S
from searchlab.salesman import HOME, Distances, Journey
from searchlab.sliding import Tiles

# Searches. Each returns the states from start to goal, or None where it finds no path.


def greedy_walk(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Step to the unvisited successor whose estimate is least, and never turn back."""
    path = [problem.start]
    while not problem.is_goal(path[-1]):
        ways = [child for child in children(problem, path[-1]) if child not in path]
        if not ways:
            return None
        path.append(min(ways, key=heuristic))
    return path


def hill_climbing(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Search depth-first, with the successor whose estimate is least on top of the stack."""
    stack, expanded = [[problem.start]], set()
    while stack:
        path = stack.pop()
        if problem.is_goal(state := path[-1]):
            return path
        if state not in expanded:
            expanded.add(state)
            stack += [
                [*path, child] for child in sorted(children(problem, state), key=heuristic, reverse=True)
            ]
    return None


def beam_search(problem: Problem[S], heuristic: Heuristic[S], width: int) -> Path[S] | None:
    """Search level by level, keeping only the `width` states of each whose estimates are least."""
    beam = {problem.start: [problem.start]}
    kept = {problem.start}
    while beam:
        if goals := list(filter(problem.is_goal, beam)):
            return beam[goals[0]]
        paths = {child: [*path, child] for state, path in beam.items() for child in children(problem, state)}
        best = sorted((state for state in paths if state not in kept), key=heuristic)[:width]
        beam = {state: paths[state] for state in best}
        kept.update(best)
    return None


def nondeterministic_search(problem: Problem[S], rng: Random) -> Path[S] | None:
    """Expand any waiting state, each as likely as the others."""
    waiting, paths = [problem.start], {problem.start: [problem.start]}
    while waiting:
        state = waiting.pop(rng.randrange(len(waiting)))
        if problem.is_goal(state):
            return paths[state]
        for child in children(problem, state):
            if child not in paths:
                paths[child] = [*paths[state], child]
                waiting.append(child)
    return None


def depth_limited(problem: Problem[S], limit: int) -> Path[S] | None:
    """Search depth-first to a limit. A state met deep down must be tried again if it turns up higher."""
    stack = [[problem.start]]
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if len(path) <= limit:
            stack += [[*path, child] for child in children(problem, path[-1]) if child not in path]
    return None


def ida_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Search depth-first within a bound on f, and raise the bound to the least f that was beyond it."""
    bound = heuristic(problem.start)
    while bound < math.inf:
        stack, beyond = [([problem.start], 0.0)], math.inf
        while stack:
            path, cost = stack.pop()
            if (f := cost + heuristic(state := path[-1])) > bound:
                beyond = min(beyond, f)
            elif problem.is_goal(state):
                return path
            else:
                stack += [
                    ([*path, to], cost + step) for to, step in problem.successors(state) if to not in path
                ]
        bound = beyond
    return None


def children(problem: Problem[S], state: S) -> list[S]:
    """The successors of a state, without their costs."""
    return [child for child, _ in problem.successors(state)]


# Questions about a heuristic.


def is_admissible(problem: Problem[S], heuristic: Heuristic[S]) -> bool:
    """Whether no estimate is above the cost of the cheapest path from its state to a goal."""
    return all(heuristic(state) <= cost for state, cost in costs_to_goal(problem).items())


def is_consistent(problem: Problem[S], heuristic: Heuristic[S]) -> bool:
    """Whether the estimate is 0 at every goal, and falls along no step by more than the step costs."""
    goals = filter(problem.is_goal, reachable(problem))
    return all(heuristic(goal) == 0 for goal in goals) and all(
        heuristic(state) <= step + heuristic(child) for state, child, step in steps(problem)
    )


def dominates(problem: Problem[S], first: Heuristic[S], second: Heuristic[S]) -> bool:
    """Whether the first is nowhere below the second."""
    return all(first(state) >= second(state) for state in reachable(problem))


def reachable(problem: Problem[S]) -> Iterator[S]:
    """Every state that can be reached from the start, once."""
    waiting, seen = [problem.start], {problem.start}
    while waiting:
        yield (state := waiting.pop())
        for child in children(problem, state):
            if child not in seen:
                seen.add(child)
                waiting.append(child)


def steps(problem: Problem[S]) -> list[tuple[S, S, float]]:
    """Every step that can be reached: from where, to where, and its cost."""
    return [(state, child, step) for state in reachable(problem) for child, step in problem.successors(state)]


def costs_to_goal(problem: Problem[S]) -> dict[S, float]:
    """The least cost from each state to a goal: take shortcuts until there are none left (Bellman-Ford)."""
    costs = {state: 0 if problem.is_goal(state) else math.inf for state in reachable(problem)}
    edges = steps(problem)
    for _ in costs:
        for state, child, step in edges:
            costs[state] = min(costs[state], step + costs[child])
    return costs


# Heuristics. Each is the exact cost of an easier problem, so it cannot overestimate.


def sliding_heuristic(state: Tiles, goal: Tiles) -> float:
    """The moves needed if tiles could slide over one another."""
    return sum(map(getitem, tile_distances(goal), state))


@cache
def tile_distances(goal: Tiles) -> list[list[int]]:
    """For each cell and each tile, the Manhattan distance to the tile's place. The blank moves for free."""
    cells = [divmod(cell, math.isqrt(len(goal))) for cell in range(len(goal))]
    homes = [cells[goal.index(tile)] for tile in range(1, len(goal))]
    return [[0, *(abs(row - r) + abs(column - c) for r, c in homes)] for row, column in cells]


def salesman_heuristic(state: Journey, distances: Distances) -> float:
    """The rest of the tour joins these cities, so it is no shorter than their minimum spanning tree."""
    links = {city: distances[HOME][city] for city in state if city != HOME}
    total = 0
    while links:
        nearest = min(links, key=links.__getitem__)
        total += links.pop(nearest)
        links = {city: min(link, distances[nearest][city]) for city, link in links.items()}
    return total


def cube_heuristic(state: Pieces) -> float:
    """A turn moves four corners and four edges, and brings each at most one turn nearer to its place."""
    turns = [turns_from(home)[position] for home, position in zip(SOLVED, state, strict=True)]
    return max(sum(turns[:8]), sum(turns[8:])) / 4


@cache
def turns_from(home: int) -> dict[int, int]:
    """The fewest turns between a piece's place and each position that it can have."""
    turns, waiting = {home: 0}, [home]
    for position in waiting:  # grows as positions are found
        for turn in TURNS.values():
            if turn[position] not in turns:
                turns[turn[position]] = turns[position] + 1
                waiting.append(turn[position])
    return turns
