"""How an instructor describes a graph or a maze: by its size, or by writing it out."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AliasChoices, Field, model_validator

from grader.kinds.worksheet.fractional import Amount
from grader.kinds.worksheet.graphs.generation import LETTERS, lettered, random_graph, random_maze
from grader.kinds.worksheet.graphs.network import Network
from grader.kinds.worksheet.parsing import naming_fault
from grader.kinds.worksheet.question import Options, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from searchlab.graph import Graph

MAX_STATES = 40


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
    goal: str | list[str] = Field("G", min_length=1, validation_alias=AliasChoices("goal", "goals"))
    estimates: dict[str, Annotated[Amount, Field(ge=0)]] = Field(default_factory=dict)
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
    if not 2 <= len(states) <= MAX_STATES:
        raise Unsuitable(f"a graph needs 2 to {MAX_STATES} states")
    if fault := naming_fault(states):
        raise Unsuitable(fault)
    arcs = [(a, b, cost) for a in states for b, cost in parsed.edges[a]]
    if len({(a, b) for a, b, _ in arcs if a != b}) < len(arcs):
        raise Unsuitable("an edge is given twice, or leads from a state to itself")
    directed = any((b, a, cost) not in arcs for a, b, cost in arcs)
    edges = [(a, b, cost) for a, b, cost in arcs if directed or a < b]
    return Network(states, edges, start="", goals=(), directed=directed)


def _placed(network: Network, options: GraphOptions) -> Network:
    goals = [options.goal] if isinstance(options.goal, str) else list(dict.fromkeys(options.goal))
    for state in (options.start, *goals, *options.estimates):
        if state not in network.states:
            raise Unsuitable(f"`{state}` is not in the graph; check `start`, `goal` and `estimates`")
    if options.estimates and (
        missing := [state for state in network.states if state not in options.estimates]
    ):
        raise Unsuitable(f"`estimates` has none for {', '.join(missing)}")
    return replace(network, start=options.start, goals=goals, estimates=options.estimates)
