"""Returns the list of states that it took from the frontier."""


def explore(problem, end):
    todo, visited = [problem.start], []
    while todo:
        node = todo.pop(end)
        if node not in visited:
            visited.append(node)
            if problem.is_goal(node):
                return visited
            todo += [other for other, _ in problem.successors(node)]
    return None


def depth_first(problem):
    return explore(problem, -1)


def breadth_first(problem):
    return explore(problem, 0)
