"""Steepest ascent under the name of annealing."""

from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def simulated_annealing(
    problem: LocalProblem[S], start: S, temperatures: list[float], rng: Random
) -> list[S]:
    walk = [start]
    for _ in temperatures:
        best = min(problem.neighbours(walk[-1]), key=problem.cost)
        if problem.cost(best) >= problem.cost(walk[-1]):
            break
        walk.append(best)
    return walk
