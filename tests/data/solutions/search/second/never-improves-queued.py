"""Skips a child that is explored or already in the frontier."""

import heapq


class Node:
    def __init__(self, state, parent, g, f):
        self.state, self.parent, self.g, self.f = state, parent, g, f

    def __lt__(self, other):
        return self.f < other.f

    def path(self):
        return [*(self.parent.path() if self.parent else []), self.state]


def uniform_cost(problem):
    return a_star(problem, lambda _: 0)


def a_star(problem, heuristic):
    frontier, explored = [Node(problem.start, None, 0, heuristic(problem.start))], {}
    while frontier:
        node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node.path()
        explored[node.state] = node.g
        for state, cost in problem.successors(node.state):
            child = Node(state, node, node.g + cost, node.g + cost + heuristic(state))
            if state not in explored and all(each.state != state for each in frontier):
                heapq.heappush(frontier, child)
    return None
