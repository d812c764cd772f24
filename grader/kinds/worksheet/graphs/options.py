"""How an instructor describes a graph or a maze: by its size, or by writing it out."""

import re
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeInt, model_validator

from grader.kinds.worksheet.graphs.generation import LETTERS, lettered, random_graph, random_maze
from grader.kinds.worksheet.graphs.network import Network
from grader.kinds.worksheet.parsing import RESERVED
from grader.kinds.worksheet.question import Options, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from searchlab.graph import Graph

MAX_STATES = 40
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def _check_rows(rows: list[str]) -> list[str]:
    squares = "".join(rows)
    if len({len(row) for row in rows}) != 1 or set(squares) - set("SG.#") or len(squares) > 300:
        raise ValueError("give rows of one length, made of `S`, `G`, `.` and `#`, with 300 squares at most")
    if squares.count("S") != 1 or squares.count("G") != 1:
        raise ValueError("a maze needs one `S` and one `G`")
    return rows


MazeRows = Annotated[list[str], AfterValidator(_check_rows)]


class GraphOptions(Options):
    on: Literal["graph", "maze"] = "graph"
    states: int | None = Field(None, ge=6, le=20)
    graph: str | None = None
    start: str = "S"
    goal: str = "G"
    estimates: dict[str, NonNegativeInt] = Field(default_factory=dict)
    maze: MazeRows | None = None

    shape_keys = frozenset({"on", "states", "graph", "start", "goal", "estimates", "maze"})

    @model_validator(mode="after")
    def _one_description(self) -> Self:
        given = self.model_fields_set
        if len(given & {"graph", "maze"}) + bool(given & {"on", "states"}) > 1:
            raise ValueError(
                "give `graph`, or `maze`, or a size with `on` and `states`, but only one of these"
            )
        if "graph" not in given and (stray := given & {"start", "goal", "estimates"}):
            raise ValueError(f"`{min(stray)}` goes with a `graph` that you write out")
        return self

    @property
    def by_hand(self) -> bool:
        return self.graph is not None or self.maze is not None


def network_from(options: GraphOptions, rng: StableRandom) -> Network:
    if options.graph is not None:
        return _placed(written_graph(options.graph), options)
    if options.maze is not None:
        if "".join(options.maze).count(".") > len(LETTERS):
            raise Unsuitable(
                f"a maze may have {len(LETTERS)} open squares besides S and G, one for each letter"
            )
        return lettered(options.maze)
    if options.on == "maze":
        return random_maze(options.states or 13, rng)
    return random_graph(options.states or 8, rng)


def written_graph(text: str) -> Network:
    """Its start and goal are not set."""
    try:
        parsed = Graph.parse(text, start="", goals=())
    except ValueError as error:
        raise Unsuitable(str(error)) from error
    states = [state for state in parsed.edges if state]
    _check_names(states)
    arcs = [(a, b, cost) for a in states for b, cost in parsed.edges[a]]
    if any(cost != int(cost) for _, _, cost in arcs):
        raise Unsuitable("the costs in a written question must be whole numbers")
    if len({(a, b) for a, b, _ in arcs if a != b}) < len(arcs):
        raise Unsuitable("an edge is given twice, or leads from a state to itself")
    directed = any((b, a, cost) not in arcs for a, b, cost in arcs)
    edges = [(a, b, int(cost)) for a, b, cost in arcs if directed or a < b]
    return Network(states, edges, start="", goal="", directed=directed)


def _check_names(states: list[str]) -> None:
    if not 2 <= len(states) <= MAX_STATES:
        raise Unsuitable(f"a graph needs 2 to {MAX_STATES} states")
    spellings = [state.lower() for state in states]
    for state in states:
        if not NAME.fullmatch(state) or state.lower() in RESERVED:
            raise Unsuitable(f"`{state}` cannot name a state; use one word, and none that answers use")
        if spellings.count(state.lower()) > 1:
            raise Unsuitable(f"`{state}` differs from another state only in case, which answers ignore")


def _placed(network: Network, options: GraphOptions) -> Network:
    for state in (options.start, options.goal, *options.estimates):
        if state not in network.states:
            raise Unsuitable(f"`{state}` is not in the graph; check `start`, `goal` and `estimates`")
    if options.estimates and (
        missing := [state for state in network.states if state not in options.estimates]
    ):
        raise Unsuitable(f"`estimates` has none for {', '.join(missing)}")
    return replace(network, start=options.start, goal=options.goal, estimates=options.estimates)
