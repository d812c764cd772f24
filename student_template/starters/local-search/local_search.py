"""A nonogram's moves, and four local searches. Replace each `raise NotImplementedError` with your code.

A grid is a tuple of rows such as "##.#.", and a clue is a tuple of block lengths such as (2, 1).
A problem offers:

    problem.cost(state)          0 or more; lower is better, and 0 is a solution
    problem.neighbours(state)    the states one move away, as a list
    problem.random_state(rng)    a state drawn at random

Each search returns its history. Draw every random number from `rng`. You may add functions and files.
"""

from random import Random

from searchlab.landscape import LocalProblem
from searchlab.nonogram import Clues, Grid
from searchlab.protocols import S


def nonogram_start(rows: Clues, width: int) -> Grid:
    """Any grid of this width whose rows have these clues."""
    raise NotImplementedError


def nonogram_moves(grid: Grid) -> list[Grid]:
    """Every grid in which one block has slid one cell along its row, and touches no other block."""
    raise NotImplementedError


def nonogram_cost(grid: Grid, columns: Clues) -> int:
    """The number of columns whose blocks are not those of their clue."""
    raise NotImplementedError


def steepest_ascent(problem: LocalProblem[S], start: S) -> list[S]:
    """Move to the cheapest neighbour while that is an improvement. Return the states, the start first."""
    raise NotImplementedError


def random_restarts(problem: LocalProblem[S], tries: int, rng: Random) -> list[list[S]]:
    """Climb from random states until one climb ends at a solution or `tries` are made. Return the climbs."""
    raise NotImplementedError


def simulated_annealing(
    problem: LocalProblem[S], start: S, temperatures: list[float], rng: Random
) -> list[S]:
    """At each temperature T pick a random neighbour, and if it costs Δ more, take it with chance e^(−Δ/T).

    Return the start and the current state after each step, even if it stayed. Stop at a solution.
    """
    raise NotImplementedError


def stochastic_beam(
    problem: LocalProblem[S], starts: list[S], temperatures: list[float], rng: Random
) -> list[list[S]]:
    """At each temperature T draw a new beam from all the beam's neighbours, with weights e^(−cost/T).

    Return the beams, the starts first. Stop when the beam holds a solution.
    """
    raise NotImplementedError
