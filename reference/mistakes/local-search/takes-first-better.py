"""Takes the first neighbour that is better, not the best."""

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def steepest_ascent(problem: LocalProblem[S], start: S) -> list[S]:
    climb = [start]
    while True:
        cost = problem.cost(climb[-1])
        better = next((each for each in problem.neighbours(climb[-1]) if problem.cost(each) < cost), None)
        if better is None:
            return climb
        climb.append(better)
