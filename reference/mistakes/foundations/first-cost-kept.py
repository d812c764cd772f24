"""A node keeps the cost of the first path that you find to it.

Hint: When is a node's cost certain: when it enters the queue, or when it leaves?
"""

import heapq
import math


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    costs = dict.fromkeys(graph, math.inf) | {source: 0}
    waiting = [(0.0, source)]
    while waiting:
        cost, node = heapq.heappop(waiting)
        for neighbour, step in graph[node]:
            if costs[neighbour] == math.inf:
                costs[neighbour] = cost + step
                heapq.heappush(waiting, (cost + step, neighbour))
    return costs
