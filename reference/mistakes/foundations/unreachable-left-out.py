"""Your result leaves out the nodes that cannot be reached.

Hint: Which keys does the handout ask for, and with what value?
"""

import heapq


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    costs: dict[str, float] = {}
    waiting = [(0.0, source)]
    while waiting:
        cost, node = heapq.heappop(waiting)
        if node not in costs:
            costs[node] = cost
            for neighbour, step in graph[node]:
                heapq.heappush(waiting, (cost + step, neighbour))
    return costs
