"""Each pass is a graph search with a stack."""

from itertools import count


def iterative_deepening(problem):
    for limit in count():
        stack, done, cut = [[problem.start]], set(), False
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if path[-1] not in done:
                done.add(path[-1])
                if len(path) > limit:
                    cut = True
                else:
                    stack += [[*path, child] for child, _ in problem.successors(path[-1])]
        if not cut:
            return None
    return None
