"""The table is written only for a new state."""


def uniform_cost(problem):
    waiting, first = [(0, [problem.start])], {problem.start: 0}
    while waiting:
        waiting.sort(key=lambda entry: entry[0])
        cost, path = waiting.pop(0)
        if problem.is_goal(path[-1]):
            return path
        for state, step in problem.successors(path[-1]):
            if state not in first:
                first[state] = cost + step
            elif cost + step >= first[state]:
                continue
            waiting.append((cost + step, [*path, state]))
    return None
