"""You count the successors of the start alone.

Hint: How can you visit every state that can be reached, each of them once?
"""

from searchlab.protocols import Problem, S


def branching_factor(problem: Problem[S]) -> int:
    return len(problem.successors(problem.start))
