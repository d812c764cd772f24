"""Yields its history, remembers costs, and breaks a climb's ties with the random module."""

import math
import random
from collections.abc import Iterator
from functools import cache
from typing import Any


def steepest_ascent(problem: Any, start: Any) -> Iterator[Any]:
    cost = cache(problem.cost)
    while True:
        yield start
        least = min(map(cost, problem.neighbours(start)), default=math.inf)
        if least >= cost(start):
            return
        start = random.choice([each for each in problem.neighbours(start) if cost(each) == least])


def random_restarts(problem: Any, tries: int, rng: random.Random) -> Iterator[tuple[Any, ...]]:
    for _ in range(tries):
        climb = tuple(steepest_ascent(problem, problem.random_state(random.Random(rng.getrandbits(64)))))
        yield climb
        if not problem.cost(climb[-1]):
            return


def simulated_annealing(
    problem: Any, start: Any, temperatures: list[float], rng: random.Random
) -> Iterator[Any]:
    cost, neighbours = cache(problem.cost), cache(problem.neighbours)
    yield start
    for temperature in temperatures:
        if not cost(start):
            return
        luck, other = rng.uniform(0, 1), neighbours(start)[int(rng.random() * len(neighbours(start)))]
        if luck >= 1 - math.exp(min(0, (cost(start) - cost(other)) / temperature)):
            start = other
        yield start
