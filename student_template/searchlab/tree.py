"""A game given as its whole tree. A state is a node's name, and a move is a child's position from 0."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import TypeAlias

Nested: TypeAlias = "float | Sequence[Nested]"


def node_name(number: int) -> str:
    """A, B, ... Z, A1, B1, ..."""
    lap, letter = divmod(number, 26)
    return f"{ascii_uppercase[letter]}{lap or ''}"


@dataclass
class Tree:
    start: str
    children: dict[str, list[str]]
    values: dict[str, float]
    max_nodes: set[str]

    @classmethod
    def parse(cls, nested: Nested, max_first: bool = True) -> "Tree":
        """A number is a leaf and a list is a choice. Nodes are named A, B, C, ... level by level."""
        tree = cls("A", {}, {}, set())
        unnamed = deque([(nested, max_first)])
        while unnamed:
            node, is_max = unnamed.popleft()
            name = node_name(len(tree.children))
            if is_max:
                tree.max_nodes.add(name)
            if isinstance(node, int | float) and not isinstance(node, bool) and not math.isnan(node):
                tree.children[name], tree.values[name] = [], node
            elif isinstance(node, list | tuple) and node:
                first = len(tree.children) + 1 + len(unnamed)
                tree.children[name] = [node_name(first + move) for move in range(len(node))]
                unnamed.extend((child, not is_max) for child in node)
            else:
                raise ValueError(f"a node must be a number or a list of nodes, not {node!r}")
        return tree

    def max_to_move(self, state: str) -> bool:
        return state in self.max_nodes

    def moves(self, state: str) -> list[int]:
        return list(range(len(self.children[state])))

    def play(self, state: str, move: int) -> str:
        if move not in self.moves(state):
            raise ValueError(f"{move!r} is not a move at {state!r}")
        return self.children[state][move]

    def is_over(self, state: str) -> bool:
        return state in self.values

    def utility(self, state: str) -> float:
        if not self.is_over(state):
            raise ValueError(f"{state!r} has no utility: the game is not over there")
        return self.values[state]
