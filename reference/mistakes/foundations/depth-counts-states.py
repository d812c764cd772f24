"""Your depth counts the states on the path, not the steps.

Hint: What is the depth where the start is a goal?
"""

from searchlab.protocols import Problem, S


def solution_depth(problem: Problem[S]) -> int | None:
    paths = [[problem.start]]
    for path in paths:
        if problem.is_goal(path[-1]):
            return len(path)
        ends = {each[-1] for each in paths}
        paths += [[*path, child] for child, _ in problem.successors(path[-1]) if child not in ends]
    return None
