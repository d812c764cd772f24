"""Every tie is broken at random, afresh in each pass of iterative deepening."""

import random
from typing import Any


def shuffled(problem: Any, state: Any) -> list[Any]:
    options = [option for option, _ in problem.successors(state)]
    return random.sample(options, len(options))


def depth_first(problem: Any) -> Any:
    branch, tried = [problem.start], {problem.start}
    options = {}
    while branch and not problem.is_goal(branch[-1]):
        if branch[-1] not in options:
            options[branch[-1]] = shuffled(problem, branch[-1])
        fresh = [option for option in options[branch[-1]] if option not in tried]
        if fresh:
            branch.append(random.choice(fresh))
            tried.add(branch[-1])
        else:
            branch.pop()
    return branch or None


def iterative_deepening(problem: Any) -> Any:
    lengths = set()

    def dive(branch: list[Any], room: int) -> Any:
        lengths.add(len(branch))
        if problem.is_goal(branch[-1]):
            return branch
        options = shuffled(problem, branch[-1]) if room else []
        dives = (dive([*branch, option], room - 1) for option in options if option not in branch)
        return next(filter(None, dives), None)

    room = 0
    while not (found := dive([problem.start], room)) and room + 1 in lengths:
        room += 1
    return found


def lottery(problem: Any, length: Any, estimate: Any) -> Any:
    labels = {problem.start: (0, [problem.start])}
    scores = {problem.start: 0}
    while scores:
        least = min(scores.values())
        state = random.choice([state for state, score in scores.items() if score == least])
        scores.pop(state)
        g, branch = labels[state]
        if problem.is_goal(state):
            return branch
        for option, cost in problem.successors(state):
            if option not in labels or g + length(cost) < labels[option][0]:
                labels[option] = g + length(cost), [*branch, option]
                scores[option] = g + length(cost) + estimate(option)
    return None


def breadth_first(problem: Any) -> Any:
    return lottery(problem, lambda _: 1, lambda _: 0)


def uniform_cost(problem: Any) -> Any:
    return lottery(problem, float, lambda _: 0)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return lottery(problem, lambda _: 0, heuristic)


def a_star(problem: Any, heuristic: Any) -> Any:
    return lottery(problem, float, heuristic)
