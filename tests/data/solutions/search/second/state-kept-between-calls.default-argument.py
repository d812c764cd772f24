"""The recursion's visited set is a default argument."""


def depth_first(problem, node=None, visited=set()):  # noqa: B006
    node = problem.start if node is None else node
    visited.add(node)
    if problem.is_goal(node):
        return [node]
    for other, _ in problem.successors(node):
        if other not in visited:
            rest = depth_first(problem, other, visited)
            if rest is not None:
                return [node, *rest]
    return None
