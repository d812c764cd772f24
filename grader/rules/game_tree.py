"""What alpha-beta does on a tree, under each convention and each well-known misreading."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Player = Literal["max", "min", "chance"]


@dataclass(frozen=True)
class GameTree:
    """Nodes are numbers, and the root is 0. In a real game, several nodes may share a child."""

    players: tuple[Player, ...]
    children: tuple[tuple[int, ...], ...]
    values: tuple[float, ...]
    """Used at the leaves only."""
    probabilities: tuple[tuple[float, ...], ...] = ()
    """For each node, those of its children. Chance is uniform wherever there are none."""

    def expectation(self, node: int, values: Sequence[float]) -> float:
        """What a chance node is worth, given what its children are."""
        if self.probabilities and self.probabilities[node]:
            return math.fsum(p * value for p, value in zip(self.probabilities[node], values, strict=True))
        return math.fsum(values) / len(values)

    def unfolded(self, root: int = 0) -> tuple["GameTree", list[int]]:
        """What lies below `root`, with a copy of each node that is shared, and the original of each node."""
        originals, children = [root], []
        for node in originals:  # grows level by level
            children.append(tuple(range(len(originals), len(originals) + len(self.children[node]))))
            originals.extend(self.children[node])
        players = tuple(self.players[node] for node in originals)
        values = tuple(self.values[node] for node in originals)
        probabilities = tuple(self.probabilities[node] for node in originals if self.probabilities)
        return GameTree(players, tuple(children), values, probabilities), originals

    def below(self, node: int) -> list[int]:
        """The node and all that descend from it, depth first."""
        return [node, *(each for child in self.children[node] for each in self.below(child))]

    def leaves(self, node: int = 0) -> list[int]:
        """The leaves at or below a node, from left to right."""
        return [each for each in self.below(node) if not self.children[each]]


@dataclass(frozen=True)
class Pruning:
    cut: Literal["on-equality", "strict", "never"] = "on-equality"
    reverse: bool = False
    fail_hard: bool = False
    """Changes which leaves are read only where the cut is strict."""
    deep: bool = True
    """Whether bounds are carried down past one level."""
    root_carries: bool = True
    """Whether a bound is carried from one of the root's moves to the next."""


class Event(NamedTuple):
    """With the bounds at `node` just after it."""

    type: Literal["enter", "read", "update", "cut"]
    node: int
    alpha: float
    beta: float
    value: float | None = None
    """The leaf's value, or the best so far."""
    skipped: tuple[int, ...] = ()


@dataclass(frozen=True)
class Traversal:
    value: float
    events: list[Event]
    returned: dict[int, float]
    """What each visited node handed to its parent: its value, or only a bound on it."""

    @property
    def reads(self) -> list[int]:
        return [event.node for event in self.events if event.type == "read"]

    @property
    def pruned(self) -> list[int]:
        """The topmost nodes that were skipped."""
        return [node for event in self.events for node in event.skipped]


def walk(tree: GameTree, pruning: Pruning) -> Traversal:
    events: list[Event] = []
    returned: dict[int, float] = {}

    def visit(node: int, alpha: float, beta: float) -> float:
        if not tree.children[node]:
            events.append(Event("read", node, alpha, beta, tree.values[node]))
            returned[node] = tree.values[node]
            return returned[node]
        events.append(Event("enter", node, alpha, beta))
        children = tree.children[node][:: -1 if pruning.reverse else 1]
        if tree.players[node] == "chance":
            worth = {child: visit(child, -math.inf, math.inf) for child in children}
            returned[node] = tree.expectation(node, [worth[child] for child in tree.children[node]])
            events.append(Event("update", node, alpha, beta, returned[node]))
        else:
            returned[node] = choose(node, children, alpha, beta)
        return returned[node]

    def choose(node: int, children: tuple[int, ...], alpha: float, beta: float) -> float:
        maximising = tree.players[node] == "max"
        best = -math.inf if maximising else math.inf
        for done, child in enumerate(children, 1):
            if node == 0 and not pruning.root_carries:
                value = visit(child, -math.inf, math.inf)
            elif pruning.deep:
                value = visit(child, alpha, beta)
            else:
                value = visit(child, best, math.inf) if maximising else visit(child, -math.inf, best)
            best = max(best, value) if maximising else min(best, value)
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            events.append(Event("update", node, alpha, beta, best))
            if done < len(children) and cuts(pruning, alpha, beta):
                events.append(Event("cut", node, alpha, beta, best, children[done:]))
                break
        return (alpha if maximising else beta) if pruning.fail_hard else best

    return Traversal(visit(0, -math.inf, math.inf), events, returned)


def true_values(tree: GameTree) -> dict[int, float]:
    """Every node's minimax value, or its expectimax value where there is chance."""
    known: dict[int, float] = {}

    def value(node: int) -> float:
        if node not in known:
            below = [value(child) for child in tree.children[node]]
            player = tree.players[node]
            if not below:
                known[node] = tree.values[node]
            elif player == "chance":
                known[node] = tree.expectation(node, below)
            else:
                known[node] = max(below) if player == "max" else min(below)
        return known[node]

    value(0)
    return known


def cuts(pruning: Pruning, alpha: float, beta: float) -> bool:
    return pruning.cut != "never" and (alpha > beta or (alpha == beta and pruning.cut == "on-equality"))
