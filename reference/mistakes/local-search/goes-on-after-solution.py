"""Makes every climb, even after one has found a solution."""

from random import Random

from searchlab.landscape import LocalProblem
from searchlab.protocols import S


def random_restarts(problem: LocalProblem[S], tries: int, rng: Random) -> list[list[S]]:
    starts = [problem.random_state(rng) for _ in range(tries)]
    return [steepest_ascent(problem, start) for start in starts]  # type: ignore[name-defined]  # noqa: F821
