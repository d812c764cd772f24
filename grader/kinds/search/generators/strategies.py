"""Search problems with widths and limits, and trees that show whether a search chooses by chance."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Annotated

from pydantic import Field

from grader.kinds.search import strategy_examples
from grader.kinds.search.case import Posed, SearchCase
from grader.kinds.search.generators import graphs
from searchlab.graph import Graph


def varied(
    rng: Random, states: int = 12, degree: float = 3, directed: bool = False, tree: bool = False
) -> Iterator[Posed]:
    """One graph, with widths 1 to 3 and limits that are too short, just enough and generous."""
    graph = graphs.trees(rng, states) if tree else graphs.weighted(rng, states, degree, directed)
    steps = SearchCase.of(graph).fewest_steps or 0
    for width, limit in enumerate((max(0, steps - 1), steps, steps + 2), 1):
        yield Posed(graph, width, limit)


def misleading(
    rng: Random, states: int = 16, degree: float = 3, directed: bool = False, width: int = 3
) -> Posed:
    """Estimates that say nothing of the distance and often tie, so that a search goes a long way round."""
    graph = graphs.weighted(rng, states, degree, directed)
    estimates: dict[str, float] = {
        state: rng.randint(1, 6) for state in graph.edges if state not in graph.goals
    }
    return Posed(replace(graph, estimates=estimates), width)


def choices(rng: Random, branches: Annotated[int, Field(ge=1, le=80)] = 3, runs: int = 450) -> Posed:
    """Equal branches of three steps, each ending in a goal."""
    edges = ", ".join(f"S>A{n}, A{n}>B{n}, B{n}>G{n}" for n in range(branches))
    graph = Graph.parse(edges, goals=[f"G{n}" for n in range(branches)])
    return Posed(graphs.disguised(rng, graph, lead_in=0), runs=runs)


def traps(rng: Random) -> Iterator[Posed]:
    """A case for each well-known mistake, so that catching it does not depend on luck."""
    yield from (
        _hidden(rng, each, rng.randint(0, 2), rng.randint(1, 9)) for each in strategy_examples.ORDINARY
    )


def edge_traps(rng: Random) -> Iterator[Posed]:
    """The same, for a start that is a goal, no path, a limit of 0, and unusual steps."""
    yield from (_hidden(rng, each, lead_in=0, scale=1) for each in strategy_examples.EDGE_CASES)


def _hidden(rng: Random, posed: Posed, lead_in: int, scale: int) -> Posed:
    limit = None if posed.limit is None else posed.limit + lead_in
    return posed._replace(problem=graphs.disguised(rng, posed.problem, lead_in, scale), limit=limit)
