"""You report the depth of the first solution that a depth-first search meets.

Hint: In what order must states be visited for the first goal to be a shallowest one?
"""

from searchlab.protocols import Problem, S


def solution_depth(problem: Problem[S]) -> int | None:
    stack, seen = [(problem.start, 0)], set()
    while stack:
        state, depth = stack.pop()
        if problem.is_goal(state):
            return depth
        if state not in seen:
            seen.add(state)
            stack += [(child, depth + 1) for child, _ in problem.successors(state)]
    return None
