"""A nonogram as a local search problem, and four local searches. Each search returns its history."""

import math
import re
from collections.abc import Iterator
from random import Random

from searchlab.landscape import LocalProblem
from searchlab.nonogram import Clue, Clues, Grid
from searchlab.protocols import S


def nonogram_start(rows: Clues, width: int) -> Grid:
    """Every block as far left as it can go."""
    return tuple(".".join("#" * length for length in clue).ljust(width, ".") for clue in rows)


def nonogram_moves(grid: Grid) -> list[Grid]:
    """Every grid in which one block has slid one cell."""
    return [
        (*grid[:place], moved, *grid[place + 1 :]) for place, row in enumerate(grid) for moved in slides(row)
    ]


def slides(row: str) -> Iterator[str]:
    """A block that would leave the row, or touch another, would change the row's clue."""
    for block in re.finditer("#+", row):
        before, after = row[: block.start()], row[block.end() :]
        for moved in (before[:-1] + block[0] + "." + after, before + "." + block[0] + after[1:]):
            if len(moved) == len(row) and clue_of(moved) == clue_of(row):
                yield moved


def nonogram_cost(grid: Grid, columns: Clues) -> int:
    """The number of columns that break their clue."""
    return sum(clue_of("".join(row[place] for row in grid)) != clue for place, clue in enumerate(columns))


def clue_of(line: str) -> Clue:
    return tuple(len(block) for block in line.split(".") if block)


def steepest_ascent(problem: LocalProblem[S], start: S) -> list[S]:
    """Move to the cheapest neighbour for as long as that is an improvement."""
    climb = [start]
    while True:
        best = min(problem.neighbours(climb[-1]), key=problem.cost, default=climb[-1])
        if problem.cost(best) >= problem.cost(climb[-1]):
            return climb
        climb.append(best)


def random_restarts(problem: LocalProblem[S], tries: int, rng: Random) -> list[list[S]]:
    """Climb from random states until a climb ends at a solution."""
    climbs = []
    for _ in range(tries):
        climbs.append(steepest_ascent(problem, problem.random_state(rng)))
        if problem.cost(climbs[-1][-1]) == 0:
            break
    return climbs


def simulated_annealing(
    problem: LocalProblem[S], start: S, temperatures: list[float], rng: Random
) -> list[S]:
    """Walk at random, taking fewer and fewer of the worse moves as it cools."""
    walk = [start]
    for temperature in temperatures:
        state = walk[-1]
        if (cost := problem.cost(state)) == 0:
            break
        neighbour = rng.choice(problem.neighbours(state))
        taken = rng.random() < acceptance(problem.cost(neighbour) - cost, temperature)
        walk.append(neighbour if taken else state)
    return walk


def acceptance(rise: float, temperature: float) -> float:
    """The chance of taking a move. For a better one the power is left out, since it could overflow."""
    return math.exp(-rise / temperature) if rise > 0 else 1


def stochastic_beam(
    problem: LocalProblem[S], starts: list[S], temperatures: list[float], rng: Random
) -> list[list[S]]:
    """Draw each beam from all the neighbours of the last, so that good states crowd out poor ones."""
    beams = [starts]
    for temperature in temperatures:
        if any(problem.cost(state) == 0 for state in beams[-1]):
            break
        beams.append(next_beam(problem, beams[-1], temperature, rng))
    return beams


def next_beam(problem: LocalProblem[S], beam: list[S], temperature: float, rng: Random) -> list[S]:
    pool = [neighbour for state in beam for neighbour in problem.neighbours(state)]
    weights = [math.exp(-problem.cost(state) / temperature) for state in pool]
    return rng.choices(pool, weights, k=len(beam))
