"""Weights the estimate by 1.2."""

import heapq
import math


class Node:
    def __init__(self, state, parent, g, f):
        self.state, self.parent, self.g, self.f = state, parent, g, f

    def __lt__(self, other):
        return self.f < other.f

    def path(self):
        return [*(self.parent.path() if self.parent else []), self.state]


def a_star(problem, heuristic):
    frontier, explored = [Node(problem.start, None, 0, heuristic(problem.start))], {}
    while frontier:
        node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node.path()
        explored[node.state] = node.g
        for state, cost in problem.successors(node.state):
            child = Node(state, node, node.g + cost, node.g + cost + heuristic(state) * 1.2)
            rival = next((each for each in frontier if each.state == state), None)
            if rival is None:
                if child.g < explored.get(state, math.inf):
                    heapq.heappush(frontier, child)
            elif child.g < rival.g:
                frontier.remove(rival)
                frontier.append(child)
                heapq.heapify(frontier)
    return None
