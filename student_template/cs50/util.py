"""A node and two frontiers, with the names that CS50 AI's projects use."""

from typing import Any


class Node:
    def __init__(self, state: Any, parent: Any, action: Any) -> None:
        self.state, self.parent, self.action = state, parent, action


class StackFrontier:
    """Hands back the newest node first."""

    def __init__(self) -> None:
        self.frontier: list[Node] = []

    def add(self, node: Node) -> None:
        self.frontier.append(node)

    def contains_state(self, state: Any) -> bool:
        return state in (node.state for node in self.frontier)

    def empty(self) -> bool:
        return not self.frontier

    def remove(self) -> Node:
        return self.frontier.pop()


class QueueFrontier(StackFrontier):
    """Hands back the oldest node first."""

    def remove(self) -> Node:
        return self.frontier.pop(0)
