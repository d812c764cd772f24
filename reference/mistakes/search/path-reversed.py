"""The path is returned from the goal to the start."""

from searchlab.protocols import Path, Problem, S


def path_to(state: S, parents: dict[S, S | None]) -> Path[S]:
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    limit, cut_off = 0, True
    while cut_off:
        stack, cut_off = [[problem.start]], False
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path[::-1]
            if len(path) > limit:
                cut_off = True
            else:
                onward = [child for child, _ in problem.successors(path[-1]) if child not in path]
                stack.extend([*path, child] for child in reversed(onward))
        limit += 1
    return None
