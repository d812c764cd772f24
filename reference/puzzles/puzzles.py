"""Six puzzles as search problems, and a search that solves them. Here each state is its own position."""

from collections import deque
from collections.abc import Iterator
from itertools import combinations

from searchlab.protocols import Path, Problem, S

Names = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]
Group = frozenset[str]
Litres = tuple[int, int]
Holes = tuple[int, ...]
Board = frozenset[int]
Rows = tuple[tuple[int, ...], ...]


class FoxGooseWheat:
    """A state is all that is on the near bank."""

    def __init__(self, cargo: Names, eats: Pairs, seats: int) -> None:
        self.start: Group = frozenset({"farmer", *cargo})
        self.eats, self.seats = eats, seats

    def is_goal(self, near: Group) -> bool:
        return not near

    def successors(self, near: Group) -> list[tuple[Group, float]]:
        here = (near if "farmer" in near else self.start - near) - {"farmer"}
        safe = [load for load in loads(here, self.seats) if not is_meal(here - load, self.eats)]
        return [(near ^ load ^ {"farmer"}, 1) for load in safe]


def loads(bank: Group, seats: int) -> list[Group]:
    """Every way to fill some of the seats, or none."""
    return [frozenset(load) for size in range(seats + 1) for load in combinations(sorted(bank), size)]


def is_meal(unwatched: Group, eats: Pairs) -> bool:
    return any(eater in unwatched and eaten in unwatched for eater, eaten in eats)


class RiverCrossing:
    """A state is all that is on the near bank."""

    def __init__(self, people: Names, quarrels: Pairs, seats: int) -> None:
        self.people = frozenset(people)
        self.start: Group = self.people | {"boat"}
        self.quarrels, self.seats = {frozenset(pair) for pair in quarrels}, seats

    def is_goal(self, near: Group) -> bool:
        return not near

    def successors(self, near: Group) -> list[tuple[Group, float]]:
        here = self.people & near if "boat" in near else self.people - near
        return [
            (near ^ crew ^ {"boat"}, 1)
            for crew in loads(here, self.seats)
            if can_cross(crew, here - crew, self.people - here, self.quarrels)
        ]


def can_cross(crew: Group, left: Group, met: Group, quarrels: set[Group]) -> bool:
    return bool(crew) and quarrels.isdisjoint([crew, left, met | crew])


class Jugs:
    """A state is the litres in each jug. The waste belongs to the path, so it is a cost."""

    def __init__(self, first: int, second: int, wanted: int) -> None:
        self.start: Litres = (0, 0)
        self.sizes, self.wanted = (first, second), wanted

    def is_goal(self, litres: Litres) -> bool:
        return is_measured(litres, self.wanted)

    def successors(self, litres: Litres) -> list[tuple[Litres, float]]:
        free = [*fillings(litres, self.sizes), *pourings(litres, self.sizes)]
        moves = [*((after, 0.0) for after in free), *emptyings(litres, self.sizes)]
        return [(after, waste) for after, waste in moves if after != litres]


def is_measured(litres: Litres, wanted: int) -> bool:
    return sum(litres) == wanted


def fillings(litres: Litres, sizes: Litres) -> list[Litres]:
    return [(sizes[0], litres[1]), (litres[0], sizes[1])]


def pourings(litres: Litres, sizes: Litres) -> list[Litres]:
    total = sum(litres)
    first, second = min(total, sizes[0]), min(total, sizes[1])
    return [(first, total - first), (total - second, second)]


def emptyings(litres: Litres, sizes: Litres) -> list[tuple[Litres, float]]:
    first, second = litres
    return [((0, second), first), ((first, 0), second)]


class Mancala:
    """A state is the stones in each hole. The bank holds the rest, so it need not be stored."""

    def __init__(self, holes: Holes) -> None:
        self.start = holes

    def is_goal(self, holes: Holes) -> bool:
        return not any(holes)

    def successors(self, holes: Holes) -> list[tuple[Holes, float]]:
        return [(sown(holes, hole), 1) for hole, stones in enumerate(holes) if stones]


def sown(holes: Holes, hole: int) -> Holes:
    ring = [*holes, 0]
    stones, ring[hole] = ring[hole], 0
    for step in range(1, stones + 1):
        ring[(hole + step) % len(ring)] += 1
    return tuple(ring[:-1])


HOLES = [(row, place) for row in range(5) for place in range(row + 1)]
LINES = [
    tuple(HOLES.index((row + step * down, place + step * across)) for step in range(3))
    for row, place in HOLES
    for down, across in ((0, 1), (1, 0), (1, 1))
    if (row + 2 * down, place + 2 * across) in HOLES
]
JUMPS = [*LINES, *(line[::-1] for line in LINES)]

# Each symmetry lists where the holes go.
MIRROR = [HOLES.index((row, row - place)) for row, place in HOLES]
TURN = [HOLES.index((4 - place, row - place)) for row, place in HOLES]
ROTATIONS = [list(range(15)), TURN, [TURN[hole] for hole in TURN]]
SYMMETRIES = [*ROTATIONS, *([MIRROR[hole] for hole in rotation] for rotation in ROTATIONS)]


class Pegs:
    """A state is the holes that have a peg."""

    def __init__(self, pegs: Holes) -> None:
        self.start: Board = frozenset(pegs)

    def is_goal(self, pegs: Board) -> bool:
        return len(pegs) == 1

    def successors(self, pegs: Board) -> list[tuple[Board, float]]:
        return [(after, 1) for after in jumped(pegs)]


def jumped(pegs: Board) -> Iterator[Board]:
    for peg, over, hole in JUMPS:
        if peg in pegs and over in pegs and hole not in pegs:
            yield pegs ^ {peg, over, hole}


class SymmetricPegs(Pegs):
    """Of a board's images, the one that comes first stands for all."""

    def __init__(self, pegs: Holes) -> None:
        self.start = least_image(frozenset(pegs))

    def successors(self, pegs: Board) -> list[tuple[Board, float]]:
        return [(after, 1) for after in dict.fromkeys(map(least_image, jumped(pegs)))]


def least_image(pegs: Board) -> Board:
    return frozenset(min(sorted([symmetry[peg] for peg in pegs]) for symmetry in SYMMETRIES))


class Sliding:
    """A state is the rows of tiles."""

    def __init__(self, rows: Rows, goal: Rows, heavy: bool) -> None:
        self.start, self.goal, self.heavy = rows, goal, heavy

    def is_goal(self, rows: Rows) -> bool:
        return rows == self.goal

    def successors(self, rows: Rows) -> list[tuple[Rows, float]]:
        return [(slid(rows, tile), tile if self.heavy else 1) for tile in beside_blank(rows)]


def beside_blank(rows: Rows) -> list[int]:
    cells = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
    r, c = next(cell for cell, tile in cells.items() if tile == 0)
    return [cells[cell] for cell in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)) if cell in cells]


def slid(rows: Rows, tile: int) -> Rows:
    swap = {tile: 0, 0: tile}
    return tuple(tuple(swap.get(each, each) for each in row) for row in rows)


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    """The table of paths is also the table of seen states, so no state waits twice."""
    paths = {problem.start: [problem.start]}
    waiting = deque([problem.start])
    while waiting:
        state = waiting.popleft()
        if problem.is_goal(state):
            return paths[state]
        for successor, _ in problem.successors(state):
            if successor not in paths:
                paths[successor] = [*paths[state], successor]
                waiting.append(successor)
    return None
