"""Surveys and searches for a student's heuristic."""

from functools import cache
from random import Random
from typing import Annotated, Any

from pydantic import Field

from grader.kinds.heuristic.cases import Searches, Survey
from grader.kinds.heuristic.domains import DOMAINS, Instance, PuzzleDomain, State, domain_named


def near_goal(
    rng: Random,
    problem: str,
    moves: Annotated[int, Field(ge=0, le=1_000)],
    side: Annotated[int, Field(ge=2, le=10)] = 3,
    any_goal: bool = False,
) -> Survey:
    """Every state within so many moves of the goal. With 32, that is the whole 8-puzzle and every step."""
    puzzle = _puzzle(problem)
    return _ball(puzzle, puzzle.solved(side, rng if any_goal else None), moves)


def scrambles(
    rng: Random,
    problem: str,
    moves: Annotated[int, Field(ge=0, le=1_000)],
    states: Annotated[int, Field(ge=0, le=1_000)] = 6,
    side: Annotated[int, Field(ge=2, le=10)] = 3,
    any_goal: bool = False,
) -> Survey:
    """States scrambled by so many moves, with their true distances, and their neighbours."""
    puzzle = _puzzle(problem)
    solved = puzzle.solved(side, rng if any_goal else None)
    ends = [_wander(rng, puzzle, solved, moves)[-1] for _ in range(max(1, states))]
    known = {end: puzzle.least_cost(solved._replace(start=end)) for end in ends}
    return Survey.around(puzzle, solved.context, known)


def walk(
    rng: Random,
    problem: str,
    moves: Annotated[int, Field(ge=0, le=10_000)],
    side: Annotated[int, Field(ge=2, le=10)] = 3,
    any_goal: bool = False,
) -> Survey:
    """The states along a walk from the goal, and their neighbours. The way back bounds their distance."""
    puzzle = _puzzle(problem)
    solved = puzzle.solved(side, rng if any_goal else None)
    known = {state: moves for moves, state in enumerate(_wander(rng, puzzle, solved, moves))}
    return Survey.around(puzzle, solved.context, known)


def cities(
    rng: Random, cities: Annotated[int, Field(ge=2, le=12)] = 7, across: int = 100, in_a_line: bool = False
) -> Survey:
    """Every state of a salesman's map. Along a line, many estimates are exact and none has room to spare."""
    points = [[rng.randint(0, across), 0 if in_a_line else rng.randint(0, across)] for _ in range(cities)]
    return Survey.of(DOMAINS["salesman"], DOMAINS["salesman"].read(points))


def disguised(rng: Random, problem: str, starts: list[Any]) -> Searches:
    """Searches exactly as hard as these, with the tiles or cities renumbered, or the cube held otherwise."""
    domain = domain_named(problem)
    return Searches.of(domain, [domain.disguised(rng, start) for start in starts])


def _puzzle(problem: str) -> PuzzleDomain:
    if not isinstance(domain := domain_named(problem), PuzzleDomain):
        raise ValueError(f"`{problem}` cannot be scrambled; use the generator `heuristics.cities`")
    return domain


@cache
def _ball(puzzle: PuzzleDomain, solved: Instance, moves: int) -> Survey:
    return Survey.around(puzzle, solved.context, {solved.start: 0}, radius=moves)


def _wander(rng: Random, puzzle: PuzzleDomain, solved: Instance, moves: int) -> list[State]:
    """A random walk from the goal that visits no state twice. It ends early if it can go nowhere new."""
    problem, path = puzzle.problem(solved), {solved.start: None}
    for _ in range(moves):
        ways = [state for state, _ in problem.successors(next(reversed(path))) if state not in path]
        if not ways:
            break
        path[rng.choice(ways)] = None
    return list(path)
