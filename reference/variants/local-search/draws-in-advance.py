"""Draws its random numbers before it needs them, and uses thresholds and races in place of chances."""

import math
from random import Random
from typing import Any


def steepest_ascent(problem: Any, start: Any) -> list[Any]:
    better = [each for each in problem.neighbours(start) if problem.cost(each) < problem.cost(start)]
    return [start, *steepest_ascent(problem, sorted(better, key=problem.cost)[0])] if better else [start]


def random_restarts(problem: Any, tries: int, rng: Random) -> list[Any]:
    starts = [problem.random_state(rng) for _ in range(tries + 1)]
    climbs = [steepest_ascent(problem, starts.pop())]
    while len(climbs) < tries and problem.cost(climbs[-1][-1]) > 0:
        climbs.append(steepest_ascent(problem, starts.pop()))
    return climbs


def simulated_annealing(problem: Any, start: Any, temperatures: list[float], rng: Random) -> list[Any]:
    thresholds = [temperature * rng.expovariate(1) for temperature in temperatures]
    history = [start]
    while thresholds and problem.cost(history[-1]) > 0:
        neighbours = problem.neighbours(history[-1])
        rng.shuffle(neighbours)
        close = problem.cost(neighbours[-1]) <= problem.cost(history[-1]) + thresholds.pop(0)
        history.append(neighbours[-1] if close else history[-1])
    return history


def stochastic_beam(problem: Any, starts: list[Any], temperatures: list[float], rng: Random) -> list[Any]:
    history = [sorted(starts)]
    while temperatures and min(map(problem.cost, history[-1])) > 0:
        temperature = temperatures.pop(0)
        pool = [(problem.cost(each), each) for state in history[-1] for each in problem.neighbours(state)]
        races = [
            [(cost / temperature + math.log(rng.expovariate(1)), each) for cost, each in pool] for _ in starts
        ]
        history.append(sorted(min(race)[1] for race in races))
    return history
