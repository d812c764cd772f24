"""`+=` changes the list that every entry holds."""


def depth_first(problem):
    stack, done = [(problem.start, [problem.start])], set()
    while stack:
        state, path = stack.pop()
        if problem.is_goal(state):
            return path
        if state not in done:
            done.add(state)
            for child, _ in reversed(problem.successors(state)):
                path += [child]
                stack.append((child, path))
    return None
