"""You test a step only when it leads to a state that you have not seen.

Hint: Each state needs one visit, but how many of its steps need a test?
"""

from typing import Any


def is_consistent(problem: Any, heuristic: Any) -> bool:
    states = [problem.start]
    for state in states:
        if problem.is_goal(state) and heuristic(state):
            return False
        for child, step in problem.successors(state):
            if child not in states:
                states.append(child)
                if heuristic(state) > step + heuristic(child):
                    return False
    return True
