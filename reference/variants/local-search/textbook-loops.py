"""Plain loops with indexes, a roulette wheel, rows as lists of cells, and costs asked for again and again."""

import math
from random import Random
from typing import Any


def nonogram_start(rows: Any, width: int) -> list[list[str]]:
    grid = []
    for clue in rows:
        row, end = ["."] * width, width
        for length in reversed(clue):
            row[end - length : end] = "#" * length
            end -= length + 1
        grid.append(row)
    return grid


def nonogram_moves(grid: Any) -> set[tuple[str, ...]]:
    moves = set()
    for place, row in enumerate(grid):
        for way in (1, -1):
            cells = "." + row[::way] + "."
            for end in range(1, len(row)):
                if cells[end : end + 3] == "#..":
                    first = cells.rindex(".", 0, end) + 1
                    moved = cells[:first] + "." + cells[first : end + 1] + cells[end + 2 :]
                    moves.add((*grid[:place], moved[1:-1][::way], *grid[place + 1 :]))
    return moves


def nonogram_cost(grid: Any, columns: Any) -> float:
    wrong = 0.0
    for column in range(len(columns)):
        lengths = [0]
        for row in grid:
            if row[column] == "#":
                lengths[-1] += 1
            else:
                lengths.append(0)
        if [length for length in lengths if length] != list(columns[column]):
            wrong += 1
    return wrong


def steepest_ascent(problem: Any, start: Any) -> list[Any]:
    path = [start]
    while problem.cost(path[-1]) > 0:
        best = path[-1]
        for neighbour in reversed(problem.neighbours(path[-1])):
            if problem.cost(neighbour) < problem.cost(best):
                best = neighbour
        if best == path[-1]:
            break
        print("moving to", best, problem.cost(best))
        path.append(best)
    return path


def random_restarts(problem: Any, tries: int, rng: Random) -> list[Any]:
    climb = steepest_ascent(problem, problem.random_state(rng))
    if tries == 1 or problem.cost(climb[-1]) == 0:
        return [climb]
    return [climb, *random_restarts(problem, tries - 1, rng)]


def simulated_annealing(problem: Any, start: Any, temperatures: list[float], rng: Random) -> list[Any]:
    current, path = start, [start]
    for step in range(len(temperatures)):
        if problem.cost(current) == 0:
            return path
        neighbours = problem.neighbours(current)
        candidate = neighbours[rng.randint(0, len(neighbours) - 1)]
        if problem.cost(candidate) < problem.cost(current):
            current = candidate
        else:
            gain = problem.cost(current) - problem.cost(candidate)
            if rng.random() <= math.e ** (gain / temperatures[step]):
                current = candidate
        path.append(current)
    return path


def stochastic_beam(problem: Any, starts: list[Any], temperatures: list[float], rng: Random) -> list[Any]:
    beam, beams = starts, [starts[:]]
    for temperature in temperatures:
        if 0 in [problem.cost(state) for state in beam]:
            break
        pool = []
        for state in beam:
            pool += problem.neighbours(state)
        least = min(problem.cost(state) for state in pool)
        weights = [math.exp((least - problem.cost(state)) / temperature) for state in pool]
        for place in range(len(beam)):
            spin, slot = rng.random() * sum(weights), 0
            while slot < len(pool) - 1 and spin >= weights[slot]:
                spin, slot = spin - weights[slot], slot + 1
            beam[place] = pool[slot]
        beams.append(beam[:])
    return beams
