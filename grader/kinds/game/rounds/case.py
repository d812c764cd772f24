"""A game tree in which Pacman and then each ghost move in turn, cut off at a depth limit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from grader.kinds.game import examples
from grader.kinds.game.case import GameCase
from grader.rules.game_tree import GameTree, Player
from searchlab.tree import Tree

DIRECTIONS = ("North", "South", "East", "West")
MOST = 10
"""Agents, and rounds, in a tree that is written by hand."""


@dataclass(frozen=True)
class RoundsCase(GameCase):
    """The tree holds just what a search to `depth` may reach."""

    agents: int = 2
    depth: int = 1

    @classmethod
    def parse(cls, nested: Any, agents: int = 2, depth: int | None = None) -> "RoundsCase":
        """A case from nested lists. Raises ValueError."""
        return cls.played(GameCase.of(Tree.parse(nested)), agents, depth)

    @classmethod
    def played(
        cls, case: GameCase, agents: int, depth: int | None = None, ghost: Player = "min"
    ) -> "RoundsCase":
        """A drawn tree, with its levels dealt to the agents. `depth` defaults to the least that covers it."""
        levels, children = _levels(case.tree), case.tree.children
        least = ceil(levels[-1] / agents)
        if not children[0]:
            raise ValueError("Pacman needs an action to choose, so the tree must be a list")
        if depth is not None and depth < least:
            raise ValueError(f"with {agents} agents the tree has {least} rounds, more than the depth {depth}")
        tree = GameTree(
            tuple(ghost if level % agents else "max" for level in levels), children, case.tree.values
        )
        moves = tuple(tuple(map(_action, range(len(below)))) for below in children)
        return cls(tree, case.states, moves, explicit=True, agents=agents, depth=depth or least)

    @property
    def limit(self) -> int:
        """In moves."""
        return self.agents * self.depth

    @cached_property
    def levels(self) -> list[int]:
        return _levels(self.tree)

    def offered(self, node: int) -> tuple[Any, ...]:
        return DIRECTIONS[:1] if node in self._cut_off else self.moves[node]

    @cached_property
    def _cut_off(self) -> set[int]:
        """The leaves at the limit below which the game goes on. At every ninth, it has just ended."""
        at_limit = [node for node, level in enumerate(self.levels) if level == self.limit]
        return {node for place, node in enumerate(at_limit, 1) if place % 9}


def small_trees() -> Iterator[tuple[Any, int]]:
    """Trees on which the well-known mistakes show, each with its number of agents."""
    yield from [
        ([[1, 5], 2], 2),  # the mean is neither the least,
        ([[1, 5], 4], 2),  # nor the greatest, nor the sum,
        ([1, [1, 2]], 2),  # nor a whole number,
        ([[1, 2], 1], 2),
        ([[1, 1, 7], 4], 2),  # nor a half or the midpoint,
        ([[1, 1, 7], 2], 2),  # nor the median,
        ([[[0], [6, 6]], 3.5], 3),  # nor the mean of all leaves
        ([[1], [2]], 2),
        ([[2], [1]], 2),
        ([[-2], [-1]], 2),
        ([[[1]], [[2]]], 3),
        ([[[1, 4]], 2], 3),  # the second ghost minimises too,
        ([2, [[1, 3]]], 3),  # and cuts by Pacman's bound
        ([[[[1, 4]]], 2], 4),
        ([[[[1, 4]]], 2], 3),
    ]
    # Those in which no ghost moves would not reach the depth limit.
    yield from ((tree, 2) for tree in examples.ORDINARY if any(isinstance(child, list) for child in tree))


def _levels(tree: GameTree) -> list[int]:
    """Nodes are numbered level by level."""
    levels = [0]
    for level, children in zip(levels, tree.children, strict=True):  # grows as it is read
        levels += [level + 1] * len(children)
    return levels


def _action(place: int) -> str:
    return DIRECTIONS[place] if place < len(DIRECTIONS) else f"Action{place + 1}"
