"""Never looks at a state's last successor."""

from collections import deque


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def breadth_first(problem):
    parent = {problem.start: None}
    line = deque([problem.start])
    while line:
        node = line.popleft()
        if problem.is_goal(node):
            return backtrack(parent, node)
        for other, _ in problem.successors(node)[:-1]:
            if other not in parent:
                parent[other] = node
                line.append(other)
    return None


def uniform_cost(problem):
    g, parent = {problem.start: 0}, {problem.start: None}
    open_set = {problem.start}
    while open_set:
        node = min(open_set, key=lambda n: (g[n], n))
        if problem.is_goal(node):
            return backtrack(parent, node)
        open_set.remove(node)
        for other, cost in problem.successors(node)[:-1]:
            if other not in g or g[node] + cost < g[other]:
                g[other], parent[other] = g[node] + cost, node
                open_set.add(other)
    return None
