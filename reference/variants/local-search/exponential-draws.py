"""Never works out a probability: it compares costs with exponential draws. Draws every start in advance."""

import math
from collections import Counter
from functools import cache
from random import Random
from typing import Any


def random_restarts(problem: Any, tries: int, rng: Random) -> list[list[Any]]:
    cost = cache(problem.cost)
    starts = [problem.random_state(rng) for _ in range(tries)]
    climbs: list[list[Any]] = []
    while starts and (not climbs or cost(climbs[-1][-1])):
        climb = [starts.pop()]
        while better := [each for each in problem.neighbours(climb[-1]) if cost(each) < cost(climb[-1])]:
            rng.shuffle(better)
            climb.append(min(better, key=cost))
        climbs.append(climb)
    return climbs


def simulated_annealing(problem: Any, start: Any, temperatures: list[float], rng: Random) -> list[Any]:
    walk = [start]
    for tolerance in [temperature * rng.expovariate(1) for temperature in temperatures]:
        if not (cost := problem.cost(walk[-1])):
            break
        (other,) = rng.sample(problem.neighbours(walk[-1]), 1)
        walk.append(other if problem.cost(other) - cost <= tolerance else walk[-1])
    return walk


def stochastic_beam(problem: Any, starts: list[Any], temperatures: list[float], rng: Random) -> list[Any]:
    cost = cache(problem.cost)

    def drawn(pool: Counter[Any], temperature: float) -> Any:
        return min(pool, key=lambda state: cost(state) / temperature + math.log(rng.expovariate(pool[state])))

    beams = [sorted(starts)]
    for temperature in temperatures:
        if min(map(cost, beams[-1])) == 0:
            break
        pool = Counter(each for state in beams[-1] for each in problem.neighbours(state))
        beams.append(sorted(drawn(pool, temperature) for _ in starts))
    return beams
