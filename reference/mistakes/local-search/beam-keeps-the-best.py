"""Plain local beam search."""

from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def next_beam(problem: LocalProblem[S], beam: list[S], temperature: float, rng: Random) -> list[S]:
    pool = [neighbour for state in beam for neighbour in problem.neighbours(state)]
    return sorted(pool, key=problem.cost)[: len(beam)]
