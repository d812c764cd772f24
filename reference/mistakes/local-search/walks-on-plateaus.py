"""Moves sideways, though never back to a state that it has been at."""

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def steepest_ascent(problem: LocalProblem[S], start: S) -> list[S]:
    climb = [start]
    while True:
        fresh = [each for each in problem.neighbours(climb[-1]) if each not in climb]
        if not fresh or problem.cost(best := min(fresh, key=problem.cost)) > problem.cost(climb[-1]):
            return climb
        climb.append(best)
