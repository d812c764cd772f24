"""Prints as it goes, calls successors twice in a row to do so, and has a __main__ block."""

import heapq
import sys
from typing import Any

print("search.py loaded")


def show(problem: Any, state: Any) -> None:
    print("expanding", state, "goal?", problem.is_goal(state), "→", problem.successors(state))


def solve(problem: Any, mode: str, heuristic: Any = lambda state: 0) -> Any:
    print(f"=== {mode} from {problem.start!r} ===", file=sys.stderr)
    frontier: list[Any] = [(0, 0, [problem.start])]
    explored: dict[Any, float] = {}
    while True:
        if not frontier:
            print("no path :(")
            return None
        if mode == "dfs":
            _, g, path = frontier.pop()
        elif mode == "bfs":
            _, g, path = frontier.pop(0)
        else:
            _, g, path = heapq.heappop(frontier)
        state = path[-1]
        if state in explored and (mode != "astar" or g >= explored[state]):
            continue
        if problem.is_goal(state):
            print("FOUND", path, "cost", g)
            return path
        explored[state] = g
        show(problem, state)
        for child, cost in problem.successors(state):
            if mode in ("dfs", "bfs"):
                frontier.append((0, g + cost, [*path, child]))
            elif mode == "greedy":
                heapq.heappush(frontier, (heuristic(child), g + cost, [*path, child]))
            else:
                heapq.heappush(frontier, (g + cost + heuristic(child), g + cost, [*path, child]))


def depth_first(problem: Any) -> Any:
    return solve(problem, "dfs")


def breadth_first(problem: Any) -> Any:
    return solve(problem, "bfs")


def iterative_deepening(problem: Any) -> Any:
    limit = 0
    while True:
        print("limit", limit)
        frontier, skipped = [[problem.start]], 0
        while frontier:
            path = frontier.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) > limit:
                skipped += 1
                continue
            show(problem, path[-1])
            frontier += [[*path, child] for child, _ in problem.successors(path[-1]) if child not in path]
        print(skipped, "paths met the limit")
        if skipped == 0:
            return None
        limit += 1


def uniform_cost(problem: Any) -> Any:
    return solve(problem, "ucs")


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return solve(problem, "greedy", heuristic)


def a_star(problem: Any, heuristic: Any) -> Any:
    return solve(problem, "astar", heuristic)


if __name__ == "__main__":
    from searchlab.graph import Graph

    print(uniform_cost(Graph.parse(input("Edges, such as S-A 1, A-G 2: "))))
    sys.exit(0)
