"""Takes each state out of the pool as it is drawn."""

import math
from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def next_beam(problem: LocalProblem[S], beam: list[S], temperature: float, rng: Random) -> list[S]:
    pool = [neighbour for state in beam for neighbour in problem.neighbours(state)]
    weights = [math.exp(-problem.cost(state) / temperature) for state in pool]
    drawn = []
    for _ in beam:
        [place] = rng.choices(range(len(pool)), weights)
        drawn.append(pool[place])
        weights[place] = 0
    return drawn
