"""Pictures of a function's arguments, for the common ways of writing a graph as plain data."""

from collections.abc import Callable
from typing import Any

from grader.scenes import GraphPicture

MOST_NODES = 40


def _edge_list(nodes: Any, edges: Any, directed: bool = False) -> GraphPicture:
    place = list(nodes).index
    arcs: list[tuple[int, int, float]] = [(place(source), place(target), 1) for source, target in edges]
    arcs += [(target, source, cost) for source, target, cost in arcs if not directed and source != target]
    caption = "Each edge has a direction." if directed else "The edges have no direction."
    return GraphPicture(names=[*map(str, nodes)], edges=arcs, show_costs=False, caption=caption)


def _weighted_graph(graph: Any, start: Any = None, *_: Any) -> GraphPicture:
    place = list(graph).index
    arcs = [(place(source), place(target), cost) for source in graph for target, cost in graph[source]]
    return GraphPicture(names=[*map(str, graph)], edges=arcs, start=place(start) if start in graph else None)


def _nested_tree(tree: Any, *_: Any) -> GraphPicture:
    nodes = [tree]
    arcs: list[tuple[int, int, float]] = []
    for parent, (_label, children) in enumerate(nodes):  # grows as children are found
        arcs += [(parent, len(nodes) + offset, 1) for offset in range(len(children))]
        nodes += children
    names = [str(label) for label, _children in nodes]
    return GraphPicture(names=names, edges=arcs, start=0, show_costs=False)


PICTURES: dict[str, Callable[..., GraphPicture]] = {
    "edge-list": _edge_list,
    "weighted-graph": _weighted_graph,
    "nested-tree": _nested_tree,
}


def pictures(form: str, arguments: tuple[Any, ...]) -> list[GraphPicture]:
    """One picture, or none if the arguments are too large or of another form, as in a malformed case."""
    try:
        picture = PICTURES[form](*arguments)
    except (LookupError, TypeError, ValueError):
        return []
    return [picture] if 0 < len(picture.names) <= MOST_NODES else []
