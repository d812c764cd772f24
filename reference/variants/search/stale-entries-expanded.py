"""An entry that a cheaper path replaced stays in the heap, and is expanded in its turn."""

import heapq
from typing import Any


def backtrace(parent: dict[Any, Any], start: Any, node: Any) -> list[Any]:
    result = [node]
    while node != start:
        node = parent[node]
        result.append(node)
    result.reverse()
    return result


def simple(problem: Any, arrange: Any) -> Any:
    parent = {problem.start: problem.start}
    nodes = [problem.start]
    while nodes:
        node, *nodes = nodes
        if problem.is_goal(node):
            return backtrace(parent, problem.start, node)
        new = {n: node for n, _ in problem.successors(node) if n not in parent}
        parent.update(new)
        nodes = arrange(nodes, list(new))
    return None


def depth_first(problem: Any) -> Any:
    return simple(problem, lambda old, new: new + old)


def breadth_first(problem: Any) -> Any:
    return simple(problem, lambda old, new: old + new)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return simple(problem, lambda old, new: sorted(old + new, key=heuristic))


def iterative_deepening(problem: Any) -> Any:
    depth = 0
    hit_bottom = True
    while hit_bottom:
        hit_bottom = False
        nodes = [(problem.start, 0)]
        line: list[Any] = []
        while nodes:
            node, level = nodes.pop(0)
            line[level:] = [node]
            if problem.is_goal(node):
                return line
            if level == depth:
                hit_bottom = True
            else:
                nodes[:0] = [(n, level + 1) for n, _ in problem.successors(node) if n not in line]
        depth += 1
    return None


def uniform_cost(problem: Any) -> Any:
    return a_star(problem, lambda _: 0)


def a_star(problem: Any, heuristic: Any) -> Any:
    parent: dict[Any, Any] = {}
    distance = {problem.start: 0}
    heap = [(0, problem.start)]
    while heap:
        _, node = heapq.heappop(heap)
        if problem.is_goal(node):
            return backtrace(parent, problem.start, node)
        for n, cost in problem.successors(node):
            if n not in distance or distance[node] + cost < distance[n]:
                distance[n] = distance[node] + cost
                parent[n] = node
                heapq.heappush(heap, (distance[n] + heuristic(n), n))
    return None
