"""Uses the first temperature at every step."""

import math
from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def simulated_annealing(
    problem: LocalProblem[S], start: S, temperatures: list[float], rng: Random
) -> list[S]:
    state, walk = start, [start]
    for _ in temperatures:
        if problem.cost(state) == 0:
            break
        neighbour = rng.choice(problem.neighbours(state))
        rise = problem.cost(neighbour) - problem.cost(state)
        if rise <= 0 or rng.random() < math.exp(-rise / temperatures[0]):
            state = neighbour
        walk.append(state)
    return walk
