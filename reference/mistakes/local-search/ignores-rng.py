"""Draws from the random module."""

import math
import random
from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def simulated_annealing(
    problem: LocalProblem[S], start: S, temperatures: list[float], rng: Random
) -> list[S]:
    state, walk = start, [start]
    for temperature in temperatures:
        if problem.cost(state) == 0:
            break
        neighbour = random.choice(problem.neighbours(state))
        rise = problem.cost(neighbour) - problem.cost(state)
        if rise <= 0 or random.random() < math.exp(-rise / temperature):
            state = neighbour
        walk.append(state)
    return walk
