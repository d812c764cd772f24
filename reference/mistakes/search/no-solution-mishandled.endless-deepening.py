"""Where there is no path, iterative deepening raises its limit for ever."""

from searchlab.protocols import Path, Problem, S


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    limit = 0
    while True:
        stack = [[problem.start]]
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) <= limit:
                onward = [child for child, _ in problem.successors(path[-1]) if child not in path]
                stack.extend([*path, child] for child in reversed(onward))
        limit += 1
