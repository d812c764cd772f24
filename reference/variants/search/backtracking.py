"""Depth-first search keeps only its branch, and asks for a state's successors again on returning to it."""

from typing import Any


def depth_first(problem: Any) -> Any:
    branch, visited = [problem.start], {problem.start}
    while branch:
        if problem.is_goal(branch[-1]):
            return branch
        for state, _ in problem.successors(branch[-1]):
            if state not in visited:
                visited.add(state)
                branch.append(state)
                break
        else:
            branch.pop()
    return None


def breadth_first(problem: Any) -> Any:
    states, origins = [problem.start], [-1]
    listed = set(states)
    for index, current in enumerate(states):
        if problem.is_goal(current):
            chain = [index]
            while chain[-1]:
                chain.append(origins[chain[-1]])
            return [states[i] for i in reversed(chain)]
        for state, _ in problem.successors(current):
            if state not in listed:
                listed.add(state)
                states.append(state)
                origins.append(index)
    return None


def iterative_deepening(problem: Any) -> Any:
    branch: list[Any] = []
    limit, longest = 0, 0
    while longest >= limit:
        choices = [iter([(problem.start, 0)])]
        while choices:
            choice = next(choices[-1], None)
            if choice is None:
                choices.pop()
                del branch[-1:]
            elif problem.is_goal(choice[0]):
                return [*branch, choice[0]]
            elif choice[0] not in branch:
                longest = max(longest, len(branch) + 1)
                if len(branch) < limit:
                    branch.append(choice[0])
                    choices.append(iter(problem.successors(choice[0])))
        limit += 1
    return None


def resorting(problem: Any, key: Any, improve: bool) -> Any:
    costs, branches = {problem.start: 0}, {problem.start: [problem.start]}
    candidates = [problem.start]
    while candidates and not problem.is_goal(candidates[0]):
        current = candidates.pop(0)
        for state, cost in problem.successors(current):
            if state not in costs or (improve and costs[current] + cost < costs[state]):
                costs[state], branches[state] = costs[current] + cost, [*branches[current], state]
                if state not in candidates:
                    candidates.append(state)
        candidates.sort(key=lambda state: key(state, costs[state]))
    return branches[candidates[0]] if candidates else None


def uniform_cost(problem: Any) -> Any:
    return resorting(problem, lambda state, g: g, True)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return resorting(problem, lambda state, g: heuristic(state), False)


def a_star(problem: Any, heuristic: Any) -> Any:
    return resorting(problem, lambda state, g: g + heuristic(state), True)
