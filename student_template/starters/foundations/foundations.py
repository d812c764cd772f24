"""The parts that searches are made of. Replace each `raise NotImplementedError` with your code.

The handout gives the details. You may add functions and files, and use the standard library.
"""

from collections.abc import Hashable
from typing import Any

from searchlab.protocols import Problem, S

Point = tuple[int, int]
Tree = tuple[float, list["Tree"]]
"""A score, and the children. A leaf has none."""


class Stack:
    """Last in, first out. `pop` and `peek` raise IndexError when it is empty."""

    def __init__(self) -> None:
        raise NotImplementedError

    def push(self, item: Any) -> None:
        raise NotImplementedError

    def pop(self) -> Any:
        """Remove and return the newest item."""
        raise NotImplementedError

    def peek(self) -> Any:
        """What `pop` would return, without removing it."""
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError


class Queue:
    """First in, first out. `pop` and `peek` raise IndexError when it is empty."""

    def __init__(self) -> None:
        raise NotImplementedError

    def push(self, item: Any) -> None:
        raise NotImplementedError

    def pop(self) -> Any:
        """Remove and return the oldest item."""
        raise NotImplementedError

    def peek(self) -> Any:
        """What `pop` would return, without removing it."""
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError


class PriorityQueue:
    """Least priority first. `pop` and `peek` raise IndexError when it is empty."""

    def __init__(self) -> None:
        raise NotImplementedError

    def push(self, item: Hashable, priority: float) -> None:
        """Add the item. If it is there already, change its priority, whether up or down."""
        raise NotImplementedError

    def pop(self) -> Any:
        """Remove and return an item of least priority: the item alone, without its priority."""
        raise NotImplementedError

    def peek(self) -> Any:
        """An item of least priority, without removing it."""
        raise NotImplementedError

    def __contains__(self, item: Hashable) -> bool:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> bool:
    """Whether the graph is in one piece and has no cycle.

    If it is directed, there must be a root from which exactly one path leads to each node.
    """
    raise NotImplementedError


def manhattan(a: Point, b: Point) -> int:
    """The distance between two cells, moving only along rows and columns."""
    raise NotImplementedError


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    """The least cost from the source to every node, with `math.inf` for one that cannot be reached."""
    raise NotImplementedError


def lowest_descent(tree: Tree) -> list[float]:
    """The scores from the root to a leaf, going each time to the first child with the lowest score."""
    raise NotImplementedError


def highest_descent(tree: Tree) -> list[float]:
    """The scores from the root to a leaf, going each time to the first child with the highest score."""
    raise NotImplementedError


def branching_factor(problem: Problem[S]) -> int:
    """The most successors of any state that can be reached from the start, even through a goal."""
    raise NotImplementedError


def solution_depth(problem: Problem[S]) -> int | None:
    """The fewest steps from the start to a goal, or None where there is no path."""
    raise NotImplementedError
