"""Draws its start once, outside the loop."""

from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def random_restarts(problem: LocalProblem[S], tries: int, rng: Random) -> list[list[S]]:
    start, climbs = problem.random_state(rng), []
    for _ in range(tries):
        climbs.append(steepest_ascent(problem, start))  # type: ignore[name-defined]  # noqa: F821
        if problem.cost(climbs[-1][-1]) == 0:
            break
    return climbs
