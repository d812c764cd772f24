"""The last line is indented too far."""

import heapq


def uniform_cost(problem):
    waiting, done = [(0, 0, [problem.start])], set()
    while waiting:
        _, cost, path = heapq.heappop(waiting)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for state, step in problem.successors(path[-1]):
                heapq.heappush(waiting, (cost + step, cost + step, [*path, state]))
        return None
    return None
