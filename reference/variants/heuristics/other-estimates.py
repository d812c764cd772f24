"""Only the heuristics: a spanning tree with two links to it, and a cube's edges alone, in exact fractions."""

import math
from fractions import Fraction
from itertools import combinations

from searchlab.cube import SOLVED, TURNS

ONE_TURN_AWAY = [{turn[position] for turn in TURNS.values()} for position in range(48)]


def sliding_heuristic(state: tuple[int, ...], goal: tuple[int, ...]) -> float:
    side = math.sqrt(len(state))
    total = 0.0
    for cell, tile in enumerate(state):
        if tile:
            home = goal.index(tile)
            total += abs(cell // side - home // side) + abs(cell % side - home % side)
    return total


def salesman_heuristic(state: tuple[int, ...], distances: tuple[tuple[int, ...], ...]) -> int:
    city, *left = state
    if not left:
        return distances[city][0]
    total = min(distances[city][each] for each in left) + min(distances[each][0] for each in left)
    pieces = {each: each for each in left}
    for length, a, b in sorted((distances[a][b], a, b) for a, b in combinations(left, 2)):
        if (old := pieces[a]) != (new := pieces[b]):
            total += length
            pieces = {each: new if piece == old else piece for each, piece in pieces.items()}
    return total


def turns_needed(position: int, home: int) -> int:
    near, turns = {position}, 0
    while home not in near:
        near, turns = set().union(*(ONE_TURN_AWAY[each] for each in near)), turns + 1
    return turns


def cube_heuristic(state: tuple[int, ...]) -> Fraction:
    return Fraction(sum(map(turns_needed, state[8:], SOLVED[8:])), 4)
