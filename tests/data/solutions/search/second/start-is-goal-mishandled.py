"""Tests only the states that it generates."""


def breadth_first(problem):
    routes, seen = [[problem.start]], {problem.start}
    for route in routes:
        for other, _ in problem.successors(route[-1]):
            if other not in seen:
                if problem.is_goal(other):
                    return [*route, other]
                seen.add(other)
                routes.append([*route, other])
    return None
