"""The problems that a heuristic can be written for: how each is set up, shown and disguised."""

import math
from abc import ABC, abstractmethod
from itertools import product
from random import Random
from typing import Any, NamedTuple

from grader.runtime.harnesses.heuristic import PROBLEMS
from grader.scenes import BoardPicture, GraphPicture, Scene, Table
from grader.text import suggestion
from searchlab import cube
from searchlab.salesman import HOME
from searchlab.sliding import SlidingPuzzle

State = tuple[int, ...]
Context = tuple[Any, ...]
"""The arguments that a heuristic gets after the state."""

MOST_CITIES = 12
ROTATIONS = ("RFULBD", "UFLDBR")
"""Where U, R, F, D, L and B go when the whole cube turns about a corner, and about its top."""


class Instance(NamedTuple):
    start: State
    context: Context


class Domain(ABC):
    name: str
    """Its module in `searchlab` too."""
    source: str
    """Python that makes the problem from `start` and the context."""
    parameters: tuple[str, ...] = ()
    """The names of the context's parts."""

    def problem(self, instance: Instance) -> Any:
        return PROBLEMS[self.name](instance.start, *instance.context)

    @abstractmethod
    def read(self, start: Any) -> Instance:
        """From the way an author writes it. Raises ValueError."""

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


class Puzzle(Domain):
    """It has one goal, and every move costs 1 and can be undone."""

    @abstractmethod
    def goal(self, context: Context) -> State: ...

    @abstractmethod
    def solved(self, side: int, shuffler: Random | None = None) -> Instance:
        """With a `shuffler`, the goal is any that the puzzle allows."""

    def picture(self, state: State, context: Context, caption: str, before: State | None = None) -> Scene:
        cells, earlier = self.cells(state), self.cells(before or state)
        changed = [
            (r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell != earlier[r][c]
        ]
        return BoardPicture(cells=cells, caption=caption, marked_cells=changed, box=3 * (self.name == "cube"))

    @abstractmethod
    def cells(self, state: State) -> list[list[str | None]]: ...


class Sliding(Puzzle):
    name, source, parameters = "sliding", "SlidingPuzzle(start, goal)", ("goal",)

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


class Rubiks(Puzzle):
    name, source = "cube", "Cube(start)"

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


class Touring(Domain):
    name, source, parameters = "salesman", "Salesman(distances)", ("distances",)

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


DOMAINS: dict[str, Domain] = {domain.name: domain for domain in (Sliding(), Touring(), Rubiks())}


def domain_named(name: str) -> Domain:
    """Raises ValueError."""
    if name not in DOMAINS:
        raise ValueError(f"`problem` is {name!r}; {suggestion(name, DOMAINS)}")
    return DOMAINS[name]
