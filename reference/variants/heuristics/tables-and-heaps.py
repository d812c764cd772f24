"""Parent tables, heaps, and depth-first searches that remember their best visit to each state."""

import heapq
import math
from collections import deque
from random import Random
from typing import Any


def path_to(state: Any, parents: dict[Any, Any]) -> deque[Any]:
    path = deque([state])
    while parents[path[0]] is not None:
        path.appendleft(parents[path[0]])
    return path


def greedy_walk(problem: Any, heuristic: Any) -> Any:
    return beam_search(problem, heuristic, 1)


def hill_climbing(problem: Any, heuristic: Any) -> Any:
    """A state is marked when it is pushed."""
    heap, parents = [(0, 0, problem.start)], {problem.start: None}
    while heap:
        height, _, state = heapq.heappop(heap)
        ways = problem.successors(state)
        if problem.is_goal(state):
            return path_to(state, parents)
        for child, _ in ways:
            if child not in parents:
                parents[child] = state
                heapq.heappush(heap, (height - 1, heuristic(child), child))
    return None


def beam_search(problem: Any, heuristic: Any, width: int) -> Any:
    level, parents = deque([problem.start]), {problem.start: None}
    candidates: dict[Any, Any] = {}
    while level:
        if problem.is_goal(state := level.popleft()):
            return path_to(state, parents)
        candidates |= {child: state for child, _ in problem.successors(state) if child not in parents}
        if not level:
            level.extend(heapq.nsmallest(width, set(candidates), key=heuristic))
            parents |= {each: candidates[each] for each in level}
            candidates = {}
    return None


def nondeterministic_search(problem: Any, rng: Random) -> Any:
    """Each state draws its priority once."""
    heap, parents = [(0.0, problem.start)], {problem.start: None}
    while heap:
        if problem.is_goal(state := heapq.heappop(heap)[1]):
            return path_to(state, parents)
        for child, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state
                heapq.heappush(heap, (rng.random(), child))
    return None


def depth_limited(problem: Any, limit: int) -> Any:
    stack, depths, parents = [problem.start], {problem.start: 0}, {problem.start: None}
    if problem.is_goal(problem.start):
        return [problem.start]
    while stack:
        if depths[state := stack.pop()] < limit:
            for child, _ in problem.successors(state):
                if depths[state] + 1 < depths.get(child, math.inf):
                    depths[child], parents[child] = depths[state] + 1, state
                    if problem.is_goal(child):
                        return path_to(child, parents)
                    stack.append(child)
    return None


def ida_star(problem: Any, heuristic: Any) -> Any:
    """Each entry holds the index of its next successor, and the list is asked for again each time."""
    if problem.is_goal(problem.start):
        return [problem.start]
    beyond = [heuristic(problem.start)]
    while beyond:
        bound, beyond = min(beyond), []
        branch = [[problem.start, 0, 0]]
        while branch:
            state, g, index = branch[-1]
            branch[-1][2] += 1
            if index == len(ways := problem.successors(state)):
                branch.pop()
                continue
            (child, step), path = ways[index], [entry[0] for entry in branch]
            if child in path:
                continue
            if g + step + heuristic(child) > bound:
                beyond.append(g + step + heuristic(child))
            elif problem.is_goal(child):
                return [*path, child]
            else:
                branch.append([child, g + step, 0])
    return None


def is_admissible(problem: Any, heuristic: Any) -> bool:
    """Dijkstra, backwards from the goals."""
    arriving: dict[Any, list[Any]] = {problem.start: []}
    states = [problem.start]
    for state in states:
        for child, step in problem.successors(state):
            states += [child] * (child not in arriving)
            arriving.setdefault(child, []).append((state, step))
    heap = sorted((0, state) for state in states if problem.is_goal(state))
    while heap:
        cost, state = heapq.heappop(heap)
        if heuristic(state) > cost:
            return False
        for parent, step in arriving.pop(state, []):
            heapq.heappush(heap, (cost + step, parent))
    return True
