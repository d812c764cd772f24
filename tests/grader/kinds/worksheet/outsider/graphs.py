"""Each search as a textbook writes it, on the graphs of worksheet.json. networkx answers the rest."""

from collections import deque
from heapq import heappop, heappush
from itertools import count

import networkx as nx


def graph_of(question):
    given = question["graph"]
    graph = nx.DiGraph() if given["directed"] else nx.Graph()
    graph.add_nodes_from(given["states"])
    graph.add_weighted_edges_from((edge["from"], edge["to"], edge.get("cost", 1)) for edge in given["edges"])
    return graph


# Each search yields the path to every state that it picks.


def depth_first(graph, start, **_):
    seen = set()

    def visit(path):
        seen.add(path[-1])
        yield path
        for state in sorted(graph[path[-1]]):
            if state not in seen:
                yield from visit([*path, state])

    return visit([start])


def breadth_first(graph, start, ties, **_):
    queue, seen = deque([[start]]), {start}
    while queue:
        if ties == "alphabetical":
            queue = deque(sorted(queue, key=lambda path: (len(path), path[-1])))
        yield (path := queue.popleft())
        queue.extend([*path, state] for state in sorted(graph[path[-1]]) if state not in seen)
        seen.update(graph[path[-1]])


def iterative_deepening(graph, start, **_):
    def limited(path, limit):
        yield path
        for state in sorted(graph[path[-1]]):
            if limit and state not in path:
                yield from limited([*path, state], limit - 1)

    for limit in range(len(graph)):
        yield from limited([start], limit)


def best_first(priority, improves):
    def search(graph, start, h, ties, **_):
        heap, best, ticket = [(0, 0, 0, [start])], {start: 0}, count()
        while heap:
            *_, g, path = heappop(heap)
            if g > best[path[-1]]:
                continue
            yield path
            for state, edge in sorted(graph[path[-1]].items()):
                cost = g + edge["weight"]
                if state not in best or (improves and cost < best[state]):
                    best[state] = cost
                    tie = next(ticket) if ties == "fifo" else state
                    heappush(heap, (priority(cost, h.get(state)), tie, cost, [*path, state]))

    return search


def hill_climbing(graph, start, h, **_):
    yield (path := [start])
    while better := sorted(state for state in graph[path[-1]] if h[state] < h[path[-1]]):
        yield (path := [*path, min(better, key=h.get)])


def beam(graph, start, h, ties, width):
    level, kept = {start: [start]}, {start}
    while level:
        yield from level.values()
        found = {}
        for path in level.values():
            found |= {s: [*path, s] for s in sorted(graph[path[-1]]) if s not in kept and s not in found}
        ranked = sorted(found if ties == "fifo" else sorted(found), key=h.get)
        level = {state: found[state] for state in ranked[:width]}
        kept.update(level)


SEARCHES = {
    "depth-first": depth_first,
    "breadth-first": breadth_first,
    "iterative-deepening": iterative_deepening,
    "uniform-cost": best_first(lambda g, h: g, improves=True),
    "greedy": best_first(lambda g, h: h, improves=False),
    "a-star": best_first(lambda g, h: g + h, improves=True),
    "hill-climbing": hill_climbing,
    "beam": beam,
}


def picks(algorithm, graph, start, goal, h, ties, width=2):
    found = []
    for path in SEARCHES[algorithm](graph, start, h=h, ties=ties, width=width):
        found.append(path)
        if path[-1] == goal:
            break
    return found


def traced(question):
    given = question["graph"]
    ends, h = (given["start"], given["goal"]), given.get("estimates", {})
    return picks(
        question["algorithm"], graph_of(question), *ends, h, question["ties"], question.get("width", 2)
    )


def order(question):
    return [path[-1] for path in traced(question)]


def _path(question):
    last = traced(question)[-1]
    found = last[-1] == question["graph"]["goal"] or question["algorithm"] == "hill-climbing"
    return ", ".join(last) if found else "none"


def _frontier(question):
    expanded = order(question)[: question["after"]]
    return ", ".join(sorted(nx.node_boundary(graph_of(question), expanded)))


def areas(question):
    """Squares sort in reading order, so successors come up, left, right, down."""
    rows = question["maze"]
    signs = {(y, x): sign for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != "#"}
    grid = nx.Graph(nx.grid_2d_graph(len(rows), len(rows[0])).subgraph(signs))
    nx.set_edge_attributes(grid, 1, "weight")
    start, goal = (next(square for square in signs if signs[square] == end) for end in "SG")
    h = {(y, x): abs(y - goal[0]) + abs(x - goal[1]) for y, x in signs}
    return {
        algorithm: sorted(list(path[-1]) for path in picks(algorithm, grid, start, goal, h, "fifo"))
        for algorithm in question["choices"]
    }


def overestimated(question):
    costs = nx.shortest_path_length(graph_of(question), target=question["graph"]["goal"], weight="weight")
    return sorted(state for state, cost in costs.items() if question["graph"]["estimates"][state] > cost)


def too_steep(question):
    h, arcs = question["graph"]["estimates"], graph_of(question).to_directed().edges(data="weight")
    return sorted(f"{a}-{b}" for a, b, cost in arcs if h[a] - h[b] > cost)


def _verdict(witnesses):
    return f"no, {witnesses[-1]}" if witnesses else "yes"


SOLVERS = {
    "expansion-order": lambda q: ", ".join(order(q)),
    "path": _path,
    "frontier": _frontier,
    "which-algorithm": lambda q: next(name for name, area in areas(q).items() if area == q["explored"]),
    "admissible": lambda q: _verdict(overestimated(q)),
    "consistent": lambda q: _verdict(too_steep(q)),
    "is-tree": lambda q: "yes" if nx.is_tree(graph_of(q)) else "no",
}
