"""You count only the successors that you have not seen before.

Hint: A state's successors are the same however you came to it. How long is its list?
"""

from searchlab.protocols import Problem, S


def branching_factor(problem: Problem[S]) -> int:
    states, most = [problem.start], 0
    for state in states:
        new = [child for child, _ in problem.successors(state) if child not in states]
        states += new
        most = max(most, len(new))
    return most
