"""Both in uniform-cost search."""


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def uniform_cost(problem):
    g, parent = {problem.start: 0}, {problem.start: None}
    open_set = {problem.start}
    while open_set:
        node = min(open_set, key=lambda n: (g[n], n))
        if problem.is_goal(node):
            return backtrack(parent, node)
        open_set.remove(node)
        for other, cost in problem.successors(node):
            if other not in g:
                g[other], parent[other] = g[node] + cost, node
                open_set.add(other)
    return []
