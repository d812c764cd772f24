"""The first child's answer is taken for the whole."""


def depth_first(problem):
    seen, path = set(), []

    def visit(state):
        seen.add(state)
        path.append(state)
        if problem.is_goal(state):
            return list(path)
        for child, _ in problem.successors(state):
            if child not in seen:
                return visit(child)
        path.pop()
        return None

    return visit(problem.start)
