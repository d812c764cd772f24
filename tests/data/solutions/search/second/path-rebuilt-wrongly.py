"""The path ends with the last state to be generated."""


def breadth_first(problem):
    paths, seen, child = [[problem.start]], {problem.start}, problem.start
    for path in paths:
        if problem.is_goal(path[-1]):
            return [*path[:-1], child]
        for child, _ in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                paths.append([*path, child])
    return None
