"""States are instances of classes. A symmetric board keeps its own orientation, and `==` sees through it."""

import itertools
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Banks:
    near: frozenset[str]
    far: frozenset[str]
    boat_is_near: bool

    def after(self, riders: tuple[str, ...]) -> "Banks":
        moved = frozenset(riders)
        return Banks(self.near ^ moved, self.far ^ moved, not self.boat_is_near)

    def parties(self, sizes: range) -> list[tuple[str, ...]]:
        bank = self.near if self.boat_is_near else self.far
        return [party for size in sizes for party in itertools.combinations(bank, size)]


class FoxGooseWheat:
    def __init__(self, cargo: Any, eats: Any, seats: int) -> None:
        self.cargo, self.eats, self.seats = cargo, eats, seats

    @property
    def start(self) -> Banks:
        return Banks(frozenset(self.cargo), frozenset(), True)

    def is_safe(self, state: Banks) -> bool:
        alone = state.far if state.boat_is_near else state.near
        return not any(set(pair) <= alone for pair in self.eats)

    def is_goal(self, state: Banks) -> bool:
        return not state.near and not state.boat_is_near

    def successors(self, state: Banks) -> list[tuple[Banks, float]]:
        states = map(state.after, state.parties(range(self.seats + 1)))
        return [(each, 1.0) for each in states if self.is_safe(each)]

    def position(self, state: Banks) -> set[str]:
        return set(state.near) | ({"farmer"} if state.boat_is_near else set())


class RiverCrossing:
    def __init__(self, people: Any, quarrels: Any, seats: int) -> None:
        self.start = Banks(frozenset(people), frozenset(), True)
        self.quarrels, self.seats = [set(pair) for pair in quarrels], seats

    def is_goal(self, state: Banks) -> bool:
        return not state.near

    def successors(self, state: Banks) -> list[list[Any]]:
        found = []
        for party in state.parties(range(1, self.seats + 1)):
            after = state.after(party)
            if all(set(group) not in self.quarrels for group in (party, after.near, after.far)):
                found.append([after, 1])
        return found

    def position(self, state: Banks) -> tuple[str, ...]:
        return (*state.near, *["boat"] * state.boat_is_near)


class Water(NamedTuple):
    first: float
    second: float


class Jugs:
    def __init__(self, first: int, second: int, wanted: int) -> None:
        self.full, self.wanted, self.start = Water(first, second), wanted, Water(0.0, 0.0)

    def is_goal(self, state: Water) -> bool:
        return state.first + state.second == self.wanted

    def successors(self, state: Water) -> set[tuple[Water, Fraction]]:
        total, full = sum(state), self.full
        states = [Water(a, state.second) for a in (0, full.first)]
        states += [Water(state.first, b) for b in (0, full.second)]
        states.append(Water(0, total) if total <= full.second else Water(total - full.second, full.second))
        states.append(Water(total, 0) if total <= full.first else Water(full.first, total - full.first))
        return {(each, Fraction(max(0, total - sum(each)))) for each in states}


@dataclass(frozen=True)
class Ring:
    holes: tuple[int, ...]
    bank: int
    moves_made: int = field(default=0, compare=False)


class Mancala:
    def __init__(self, holes: Any) -> None:
        self.start, self.stones = Ring(tuple(holes), 0), sum(holes)

    def is_goal(self, state: Ring) -> bool:
        return state.bank == self.stones

    def successors(self, state: Ring) -> list[tuple[Ring, int]]:
        found = []
        for hole in reversed(range(len(state.holes))):
            places = [*state.holes, state.bank]
            hand, places[hole] = places[hole], 0
            for place in itertools.islice(itertools.cycle(range(len(places))), hole + 1, hole + 1 + hand):
                places[place] += 1
            if hand:
                found.append((Ring(tuple(places[:-1]), places[-1], state.moves_made + 1), 1))
        return found

    def position(self, state: Ring) -> list[int]:
        return list(state.holes)


CELLS = [(row, column) for row in range(5) for column in range(row + 1)]
NUMBERS = {cell: number for number, cell in enumerate(CELLS)}
WAYS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)]
IMAGES = [
    {
        (r, c): 1 << NUMBERS[4 - sides[0], sides[1]]
        for r, c in CELLS
        for sides in [[(4 - r, c, r - c)[i] for i in order]]
    }
    for order in itertools.permutations(range(3))
]


class Triangle:
    def __init__(self, cells: set[tuple[int, int]], symmetries: int) -> None:
        self.cells = cells
        self.identity = min(sum(map(image.__getitem__, cells)) for image in IMAGES[:symmetries])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Triangle) and self.identity == other.identity

    def __hash__(self) -> int:
        return self.identity


class Pegs:
    symmetries = 1

    def __init__(self, pegs: Any) -> None:
        self.start = Triangle({CELLS[peg] for peg in pegs}, self.symmetries)

    def is_goal(self, state: Triangle) -> bool:
        return len(state.cells) == 1

    def successors(self, state: Triangle) -> list[tuple[Triangle, int]]:
        cells = state.cells
        return [
            (Triangle(cells - {(r, c), (r + dr, c + dc)} | {landing}, self.symmetries), 1)
            for r, c in cells
            for dr, dc in WAYS
            if (r + dr, c + dc) in cells
            and (landing := (r + 2 * dr, c + 2 * dc)) in NUMBERS
            and landing not in cells
        ]

    def position(self, state: Triangle) -> set[int]:
        return {NUMBERS[cell] for cell in state.cells}


class SymmetricPegs(Pegs):
    symmetries = 6


class Sliding:
    """A state gives each tile's cell."""

    def __init__(self, rows: Any, goal: Any, heavy: bool) -> None:
        self.start, self.goal, self.heavy = self.cells_of(rows), self.cells_of(goal), heavy
        self.height, self.width = len(rows), len(rows[0])

    @staticmethod
    def cells_of(rows: Any) -> tuple[complex, ...]:
        cells = {tile: complex(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row)}
        return tuple(cells[tile] for tile in sorted(cells))

    def is_goal(self, state: tuple[complex, ...]) -> bool:
        return state == self.goal

    def successors(self, state: tuple[complex, ...]) -> list[tuple[tuple[complex, ...], int]]:
        return [
            ((cell, *state[1:tile], state[0], *state[tile + 1 :]), tile if self.heavy else 1)
            for tile, cell in enumerate(state)
            if abs(cell - state[0]) == 1
        ]

    def position(self, state: tuple[complex, ...]) -> list[list[int]]:
        return [[state.index(complex(r, c)) for c in range(self.width)] for r in range(self.height)]
