"""Depth-first search recurses into every successor."""


def depth_first(problem, node=None):
    node = problem.start if node is None else node
    if problem.is_goal(node):
        return [node]
    for other, _ in problem.successors(node):
        rest = depth_first(problem, other)
        if rest is not None:
            return [node, *rest]
    return None
