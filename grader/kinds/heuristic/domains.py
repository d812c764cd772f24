"""The problems that a heuristic can be written for: how each is set up, shown and disguised."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import product
from random import Random
from typing import Any, NamedTuple

from grader.kinds.search.case import SearchCase
from grader.scenes import BoardPicture, GraphPicture, Scene, Table
from grader.text import suggestion
from searchlab import cube
from searchlab.salesman import HOME, Salesman
from searchlab.sliding import SlidingPuzzle

State = tuple[int, ...]
Context = tuple[Any, ...]
"""The arguments that a heuristic gets after the state."""

MOST_STATES = 200_000
MOST_CITIES = 12
SMALL_MAP = [(0, 0), (0, 3), (4, 0), (8, 3)]
LARGE_MAP = [(100 * x, 100 * y) for x, y in SMALL_MAP]
ROTATIONS = ("RFULBD", "UFLDBR")
"""Where U, R, F, D, L and B go when the whole cube turns about a corner, and about its top."""


class Instance(NamedTuple):
    start: State
    context: Context


class Region(NamedTuple):
    """Where to survey: states with their least costs, and all within `radius` of the goal."""

    context: Context
    known: Mapping[State, int]
    radius: int = 0


class Domain(ABC):
    """All that the grader knows of one problem. To add one, write a subclass and put it in `DOMAINS`."""

    name: str
    problem_type: type[Any]
    source: str
    """Python that makes the problem from `start` and the context."""
    parameters: tuple[str, ...] = ()
    """The names of the context's parts."""

    def arguments(self, instance: Instance) -> tuple[Any, ...]:
        """What the problem is made from."""
        return instance.start, *instance.context

    def problem(self, instance: Instance) -> Any:
        return self.problem_type(*self.arguments(instance))

    def least_cost(self, instance: Instance) -> int:
        """The cost of a best solution. Raises ValueError."""
        return int(SearchCase.of(self.problem(instance)).remaining[0])

    def region(self, instance: Instance) -> Region:
        """Every state, the nearest to a goal first."""
        space = SearchCase.of(self.problem(instance))
        nearest = sorted(zip(map(int, space.remaining), space.states, strict=True))
        return Region(instance.context, {state: cost for cost, state in nearest})

    @abstractmethod
    def small_regions(self) -> list[Region]:
        """Those in which a student can work out the true distances by hand."""

    @abstractmethod
    def read(self, start: Any) -> Instance:
        """An instance, from the way an author writes it. Raises ValueError."""

    @abstractmethod
    def disguised(self, rng: Random, start: Any) -> Instance:
        """The same, as a copy that is exactly as hard."""

    @abstractmethod
    def text(self, state: State, context: Context) -> str: ...

    @abstractmethod
    def picture(self, state: State, context: Context, caption: str, before: State | None = None) -> Scene:
        """What differs from the state `before` is marked."""

    def setting(self, context: Context) -> list[Scene]:
        """Pictures of the context."""
        return []

    def setting_text(self, context: Context) -> list[str]:
        return []


class PuzzleDomain(Domain):
    """It has one goal, and every move costs 1 and can be undone."""

    box = 0
    """A picture has a heavier line every so many cells."""

    @abstractmethod
    def goal(self, context: Context) -> State: ...

    @abstractmethod
    def solved(self, side: int, shuffler: Random | None = None) -> Instance:
        """An instance that starts at its goal. With a `shuffler`, the goal is any that the puzzle allows."""

    def least_cost(self, instance: Instance) -> int:
        """Searches from both ends, a level at a time."""
        problem = self.problem(instance)
        near: set[Any] = {instance.start}
        far: set[Any] = {self.goal(instance.context)}
        behind_near: set[Any] = set()
        behind_far: set[Any] = set()
        moves = 0
        while near.isdisjoint(far):
            if not near or len(behind_near) + len(near) > MOST_STATES // 4:
                raise ValueError(
                    "a start has no solution, or none short enough to find; choose an easier one"
                )
            behind_near |= near
            level = {after for state in near for after, _ in problem.successors(state)} - behind_near
            near, behind_near, far, behind_far, moves = far, behind_far, level, behind_near, moves + 1
        return moves

    def region(self, instance: Instance) -> Region:
        """The start alone, since there are too many states to list."""
        return Region(instance.context, {instance.start: self.least_cost(instance)})

    def small_regions(self) -> list[Region]:
        goals = dict.fromkeys([self.solved(3), self.solved(3, Random(0)), self.solved(4)])
        return [Region(context, {goal: 0}, radius=2) for goal, context in goals]

    def picture(self, state: State, context: Context, caption: str, before: State | None = None) -> Scene:
        cells, earlier = self.cells(state), self.cells(before or state)
        changed = [
            (r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell != earlier[r][c]
        ]
        return BoardPicture(cells=cells, caption=caption, marked_cells=changed, box=self.box)

    @abstractmethod
    def cells(self, state: State) -> list[list[str | None]]: ...


class SlidingDomain(PuzzleDomain):
    name, source, parameters = "sliding", "SlidingPuzzle(start, goal)", ("goal",)
    problem_type = SlidingPuzzle

    def read(self, start: Any) -> Instance:
        if not isinstance(start, list) or not all(type(tile) is int for tile in start):
            raise ValueError(f"a board is a list of tiles, such as [1, 2, 0, 3], not {start!r}")
        if len(start) not in (4, 9, 16, 25):
            raise ValueError(f"a board is a square of 4, 9, 16 or 25 cells, and {start} has {len(start)}")
        puzzle = SlidingPuzzle(start)
        return Instance(puzzle.start, (puzzle.goal,))

    def goal(self, context: Context) -> State:
        return tuple(context[0])

    def solved(self, side: int, shuffler: Random | None = None) -> Instance:
        if not 2 <= side <= 5:
            raise ValueError("`side` must be from 2 to 5")
        tiles = [*range(1, side * side), 0]
        goal = tuple(shuffler.sample(tiles, len(tiles)) if shuffler else tiles)
        return Instance(goal, (goal,))

    def disguised(self, rng: Random, start: Any) -> Instance:
        instance = self.read(start)
        tiles = [0, *rng.sample(range(1, len(instance.start)), len(instance.start) - 1)]
        board, goal = (tuple(tiles[old] for old in each) for each in (instance.start, *instance.context))
        return Instance(board, (goal,))

    def text(self, state: State, context: Context) -> str:
        return SlidingPuzzle(state).draw(state)

    def cells(self, state: State) -> list[list[str | None]]:
        return [[str(tile or "") for tile in row] for row in SlidingPuzzle(state).rows(state)]

    def setting(self, context: Context) -> list[Scene]:
        return [self.picture(context[0], context, "The goal.")]

    def setting_text(self, context: Context) -> list[str]:
        return [f"The goal:\n{self.text(context[0], context)}"]


class CubeDomain(PuzzleDomain):
    name, source = "cube", "Cube(start)"
    problem_type = cube.Cube
    box = 3

    def read(self, start: Any) -> Instance:
        if not isinstance(start, str):
            raise ValueError(f'a cube is written as its scramble, such as "R U2", not {start!r}')
        return Instance(cube.scrambled(start), ())

    def goal(self, context: Context) -> State:
        return cube.SOLVED

    def solved(self, side: int, shuffler: Random | None = None) -> Instance:
        return Instance(cube.SOLVED, ())

    def disguised(self, rng: Random, start: Any) -> Instance:
        """The same scramble, with the cube held another way up."""
        self.read(start)
        for faces in rng.choices(ROTATIONS, k=20):
            start = start.translate(str.maketrans("URFDLB", faces))
        return self.read(start)

    def text(self, state: State, context: Context) -> str:
        return "\n".join(cube.net(state))

    def cells(self, state: State) -> list[list[str | None]]:
        return [[letter.strip() or None for letter in row.ljust(12)] for row in cube.net(state)]


class SalesmanDomain(Domain):
    name, source, parameters = "salesman", "Salesman(distances)", ("distances",)
    problem_type = Salesman

    def arguments(self, instance: Instance) -> tuple[Any, ...]:
        return instance.context

    def small_regions(self) -> list[Region]:
        return [self.region(self.read(each)) for each in (LARGE_MAP, SMALL_MAP[:3], SMALL_MAP)]

    def read(self, start: Any) -> Instance:
        """Distances are rounded up, which keeps a direct road no longer than a detour."""
        try:
            distances = tuple(tuple(math.ceil(round(math.dist(a, b), 9)) for b in start) for a in start)
        except (TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"a map is a list of cities, each [x, y], not {start!r}") from error
        if not 2 <= len(distances) <= MOST_CITIES or max(map(max, distances)) > 10**6:
            raise ValueError(f"a map must have from 2 to {MOST_CITIES} cities, at most a million apart")
        return Instance(tuple(range(len(distances))), (distances,))

    def disguised(self, rng: Random, start: Any) -> Instance:
        self.read(start)
        return self.read([start[HOME], *rng.sample(start[1:], len(start) - 1)])

    def text(self, state: State, context: Context) -> str:
        return f"at city {state[0]}, with {', '.join(map(str, state[1:])) or 'none'} still to visit"

    def picture(self, state: State, context: Context, caption: str, before: State | None = None) -> Scene:
        cities = sorted({HOME, *state})
        caption += f" He is {self.text(state, context)}."
        if len(cities) > 4:
            return _roads(context[0], cities, caption)
        pairs = product(enumerate(cities), repeat=2)
        return GraphPicture(
            caption=caption,
            names=[f"{city} (home)" if city == HOME else str(city) for city in cities],
            edges=[(m, n, context[0][a][b]) for (m, a), (n, b) in pairs if a != b],
            marked_states=[cities.index(state[0])],
        )

    def setting_text(self, context: Context) -> list[str]:
        return ["The distances:\n" + "\n".join(" ".join(f"{road:3}" for road in row) for row in context[0])]


def _roads(distances: Any, cities: list[int], caption: str) -> Table:
    rows = [[str(a), *(str(distances[a][b]) for b in cities)] for a in cities]
    return Table(caption=caption, header=["From", *(f"To {city}" for city in cities)], rows=rows)


DOMAINS: dict[str, Domain] = {
    domain.name: domain for domain in (SlidingDomain(), SalesmanDomain(), CubeDomain())
}


def domain_named(name: str) -> Domain:
    """The domain of this name. Raises ValueError."""
    if name not in DOMAINS:
        raise ValueError(f"`problem` is {name!r}; {suggestion(name, DOMAINS)}")
    return DOMAINS[name]
