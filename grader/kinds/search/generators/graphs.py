"""Weighted graphs and trees, each with a heuristic, and the edge cases of search."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise, permutations
from random import Random
from string import ascii_uppercase

from grader.kinds.search import examples
from grader.kinds.search.case import SearchCase
from searchlab.graph import Graph

Edges = dict[str, list[tuple[str, float]]]

NAMES = [f"{letter}{digit}" for letter in ascii_uppercase for digit in range(10)]


def weighted(
    rng: Random,
    states: int = 12,
    degree: float = 3,
    directed: bool = False,
    dearest: int = 20,
    goals: int = 1,
    self_loops: int = 0,
    free_edges: float = 0,
    fractional: bool = False,
) -> Graph:
    """Every state can be reached, and the goals are among the dearest to reach."""
    names = _names(rng, states)
    pairs = dict.fromkeys((rng.choice(names[max(0, n - 4) : n]), names[n]) for n in range(1, states))
    others = [pair for pair in (permutations if directed else combinations)(names, 2) if pair not in pairs]
    extra = round(states * degree / (1 if directed else 2)) - len(pairs)
    pairs |= dict.fromkeys(rng.sample(others, max(0, min(extra, len(others)))))
    pairs |= dict.fromkeys((name, name) for name in names[:self_loops])
    edges: Edges = {name: [] for name in names}
    for source, target in pairs:
        # Quarters add up exactly, so that no solution is caught out by rounding.
        cost = 0 if rng.random() < free_edges else rng.randint(1, dearest) / (4 if fractional else 1)
        edges[source].append((target, cost if fractional else int(cost)))
        if not directed and source != target:
            edges[target].append((source, edges[source][-1][1]))
    for steps in edges.values():
        rng.shuffle(steps)
    far = _dearest_first(names[0], edges)[: max(goals, states // 4)]
    graph = Graph(names[0], frozenset(rng.sample(far, min(goals, len(far)))), edges)
    return with_consistent_estimates(rng, graph, tightness=rng.choice([0.2, 0.5, 0.9]))


def trees(rng: Random, states: int = 16, branching: int = 3, goals: int = 1) -> Graph:
    """Edges lead away from the root, and the goals are in the deeper half."""
    names = _names(rng, states)
    edges: Edges = {name: [] for name in names}
    for n in range(1, states):
        parent = rng.choice([name for name in names[:n] if len(edges[name]) < branching])
        edges[parent].insert(rng.randint(0, len(edges[parent])), (names[n], rng.randint(1, 9)))
    case = SearchCase.of(Graph(names[0], frozenset(), edges))
    deep = [case.states[state] for state in case.depths][states // 2 :]
    graph = Graph(names[0], frozenset(rng.sample(deep, min(goals, len(deep)))), edges)
    return with_consistent_estimates(rng, graph, tightness=0.4)


def chain(rng: Random, states: int = 30) -> Graph:
    """One long path, to catch a limit on depth."""
    names = _names(rng, states)
    edges: Edges = {source: [(target, rng.randint(1, 9))] for source, target in pairwise(names)}
    return with_consistent_estimates(
        rng, Graph(names[0], frozenset(names[-1:]), edges | {names[-1]: []}), 0.5
    )


def ladders(rng: Random, rungs: int = 8) -> Iterator[Graph]:
    """Graphs with few states and very many paths, on which needless repeats are certain."""
    if not 1 <= rungs <= 50:
        raise ValueError("`rungs` must be from 1 to 50")
    diamonds = [f"J{n}>A{n} 1, J{n}>B{n} 1, A{n}>J{n + 1} 1, B{n}>J{n + 1} 1" for n in range(rungs)]
    plain = ", ".join(diamonds)
    # Each joint is first reached by a dear step, so both ways round its diamond are improvements.
    improving = ", ".join(f"J{n}>J{n + 1} 5, {diamond}" for n, diamond in enumerate(diamonds))
    # Each state improves on the path to every later one, which leaves the most stale entries.
    shortcuts = ", ".join(f"J{a}>J{b} {(b - a) ** 2}" for a, b in combinations(range(rungs + 1), 2))
    for edges in (
        f"S>J0 1, {plain}, J{rungs}>G 1",
        # Depth-first search must come back out of the ladder, whichever successor it takes first.
        f"S>J0 1, S>T 1, T>G {3 * rungs}, {plain}",
        f"S>T 1, S>J0 1, T>G {3 * rungs}, {plain}",
        f"S>J0 1, {improving}, J{rungs}>G {5 * rungs}",
        f"S>J0 1, {shortcuts}, J{rungs}>G {rungs**2}",
    ):
        yield disguised(rng, Graph.parse(edges), lead_in=0)


def rescaled(rng: Random, states: int = 12) -> Iterator[Graph]:
    """Tiny costs catch rounding, and huge ones a made-up infinity. Powers of two keep the sums exact."""
    for unit in (2**-16, 2**40):
        graph = weighted(rng, states)
        edges: Edges = {
            state: [(to, cost * unit) for to, cost in steps] for state, steps in graph.edges.items()
        }
        yield replace(graph, edges=edges, estimates={state: h * unit for state, h in graph.estimates.items()})


def start_is_goal(rng: Random) -> Iterator[Graph]:
    """Starts that are goals: with no successor, with no way back, and with one."""
    for graph in (trees(rng, 1), trees(rng, 4), weighted(rng, 4)):
        yield replace(graph, goals=frozenset([graph.start]), estimates={})


def no_path(rng: Random) -> Iterator[Graph]:
    """Graphs with no path: with no successor, a tree, a ring, and a graph with many cycles."""
    ring = disguised(rng, Graph.parse("S>A 1, A>B 2, B>S 1"), lead_in=0)
    for graph in (trees(rng, 1), trees(rng, 5), ring, weighted(rng, 4, degree=2), weighted(rng, 10)):
        edges: Edges = graph.edges | {"Goal": [(graph.start, 1)]}
        yield with_consistent_estimates(rng, Graph(graph.start, frozenset(["Goal"]), edges), 0.5)


def traps(rng: Random) -> Iterator[Graph]:
    """A case for each well-known mistake, so that catching it does not depend on luck."""
    yield from (disguised(rng, graph, lead_in=rng.randint(0, 2)) for graph in examples.ORDINARY)


def edge_traps(rng: Random, huge: bool = True) -> Iterator[Graph]:
    """The same, for self-loops, several goals, and free, fractional and huge costs."""
    wanted = [graph for graph in examples.EDGE_CASES if huge or graph is not examples.HUGE_COST]
    solvable = [graph for graph in wanted if SearchCase.of(graph).fewest_steps]
    yield from (disguised(rng, graph, lead_in=rng.randint(0, 1), scale=1) for graph in solvable)


def reopening(rng: Random, states: int = 10) -> Iterator[Graph]:
    """Heuristics that are admissible but not consistent: traps, and a larger graph that is only disguised."""
    yield from (disguised(rng, graph, lead_in=rng.randint(0, 2)) for graph in examples.REOPENING)
    fixed = Random(states)  # on a random graph, other mistakes would cost this check by luck
    graph = weighted(fixed, states, directed=True)
    case = SearchCase.of(graph)
    exact = {state: cost for state, cost in zip(case.states, case.remaining, strict=True) if cost < math.inf}
    estimates = {state: cost for state, cost in exact.items() if fixed.random() < 0.5}
    yield disguised(rng, replace(graph, estimates=estimates), lead_in=0)


def with_consistent_estimates(rng: Random, graph: Graph, tightness: float) -> Graph:
    """True costs in a relaxed graph, whose edges are cheaper and where every state has a way out."""
    case = SearchCase.of(graph)
    dearest = max((cost for steps in case.edges for _, cost in steps), default=1)
    horizon = max([dearest, *(cost for cost in case.remaining if cost < math.inf)])
    way_out = len(case.states)
    edges = [
        (
            *((target, int(cost * rng.uniform(tightness, 1))) for target, cost in steps),
            (way_out, 1 + int(horizon * rng.uniform(tightness / 2, 1))),
        )
        for steps in case.edges
    ]
    relaxed = SearchCase((*case.states, None), (*edges, ()), case.goals | {way_out}, ())
    return replace(graph, estimates=dict(zip(case.states, relaxed.remaining, strict=False)))


def _names(rng: Random, count: int) -> list[str]:
    if not 1 <= count <= len(NAMES):
        raise ValueError(f"`states` must be from 1 to {len(NAMES)}")
    return rng.sample(NAMES, count)


def _dearest_first(start: str, edges: Edges) -> list[str]:
    backwards: Edges = {name: [] for name in edges}
    for source, steps in edges.items():
        for target, cost in steps:
            backwards[target].append((source, cost))
    case = SearchCase.of(Graph(start, frozenset([start]), backwards))
    return [state for _, state in sorted(zip(case.remaining[1:], case.states[1:], strict=True), reverse=True)]


def disguised(rng: Random, graph: Graph, lead_in: int, scale: int = 0) -> Graph:
    """Renamed, with its costs multiplied, and reached by a few steps."""
    scale = scale or rng.randint(1, 9)
    names = _names(rng, len(graph.edges) + lead_in)
    # The names keep their order, since code may break ties by it.
    new = dict(zip(sorted(graph.edges), sorted(names[lead_in:]), strict=True))
    names[lead_in] = new[graph.start]
    edges: Edges = {
        source: [(target, rng.randint(1, 9))] for source, target in pairwise(names[: lead_in + 1])
    }
    edges |= {new[old]: [(new[to], cost * scale) for to, cost in steps] for old, steps in graph.edges.items()}
    estimates = {new[old]: h * scale for old, h in graph.estimates.items()}
    return Graph(names[0], frozenset(new[goal] for goal in graph.goals), edges, estimates)
