"""Draws one neighbour of each state, with no common pool."""

import math
from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def next_beam(problem: LocalProblem[S], beam: list[S], temperature: float, rng: Random) -> list[S]:
    drawn = []
    for pool in map(problem.neighbours, beam):
        drawn += rng.choices(pool, [math.exp(-problem.cost(state) / temperature) for state in pool])
    return drawn
