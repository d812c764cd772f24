"""Draws a game tree. Each subtree has a column of its own, so no arc can cross a label."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from grader.report.pictures.svg import canvas, element, group, line_through, rectangle, text, text_width
from grader.scenes import TreeNode, TreePicture

LEVEL = 84
GAP = 8
HALF_HEIGHT = 17
LEAF_HALF_HEIGHT = 14
PRINTED_NAME = 14
"""The size of a leaf's name on a printed worksheet, where it is largest."""


@dataclass(frozen=True)
class Room:
    """Space to keep free for labels: on each side of an inner node, and under every leaf."""

    left: Mapping[int, float]
    right: Mapping[int, float]
    leaf_width: float = 0
    below: float = 0


class TreeDrawing:
    def __init__(self, picture: TreePicture, room: Room | None = None) -> None:
        self.picture, self.nodes = picture, picture.nodes
        values = {at: text_width(node.value, 14) + 4 for at, node in enumerate(self.nodes) if node.value}
        self.room = room or Room(left=values, right={})
        self.shows_values = room is None
        self.parents = {child: at for at, node in enumerate(self.nodes) for child in node.children}
        self.places: dict[int, tuple[float, float]] = {}
        self.width = self._place(0, 0, 0) if self.nodes else 0

    def subtree(self, at: int) -> Iterator[int]:
        yield at
        for child in self.nodes[at].children:
            yield from self.subtree(child)

    def half_width(self, at: int) -> float:
        node = self.nodes[at]
        if node.player is None:
            return max(15, round(text_width(node.value, 14) / 2) + 5)
        name = round(text_width(node.name, 12))
        return max(HALF_HEIGHT, name / 2 + 6) if node.player == "chance" else max(20, name + 6)

    def _place(self, at: int, left: float, y: float) -> float:
        """Puts a subtree to the right of `left`, and returns its right edge."""
        node, half = self.nodes[at], self.half_width(at)
        if node.player is None:
            before = after = max(half, text_width(node.name, PRINTED_NAME) / 2, self.room.leaf_width / 2)
        else:
            before, after = half + self.room.left.get(at, 0), half + self.room.right.get(at, 0)
        odds = text_width(node.probability, 12) / 2 + 8 if node.probability else 0
        before, after = max(before, odds), max(after, odds)
        right = left - GAP
        for child in node.children:
            right = self._place(child, right + GAP, y + LEVEL)
        x = (
            (self.places[node.children[0]][0] + self.places[node.children[-1]][0]) / 2
            if node.children
            else left
        )
        self.places[at] = x, y
        shift = max(0, round(left + before - x))
        for below in self.subtree(at):
            self.places[below] = self.places[below][0] + shift, self.places[below][1]
        return max(right + shift, x + shift + after) + (GAP if node.children else 0)

    def along(self, lower: int, fraction: float) -> tuple[float, float]:
        """A point on the arc above a node: 0 is its upper end."""
        (x1, y1), (x2, y2) = self.places[self.parents[lower]], self.places[lower]
        y1, y2 = y1 + HALF_HEIGHT, y2 - (HALF_HEIGHT if self.nodes[lower].player else LEAF_HALF_HEIGHT)
        return x1 + (x2 - x1) * fraction, y1 + (y2 - y1) * fraction

    def arc(self, kind: str, lower: int) -> str:
        return element("path", kind, d=line_through([self.along(lower, 0), self.along(lower, 1)]))

    def outline(self, kind: str, at: int) -> str:
        (x, y), half, player = self.places[at], self.half_width(at), self.nodes[at].player
        if player is None:
            return rectangle(kind, x, y, 2 * half, 2 * LEAF_HALF_HEIGHT, 3)
        if player == "chance":
            return rectangle(kind, x, y, 2 * half, 2 * HALF_HEIGHT, HALF_HEIGHT)
        base = HALF_HEIGHT if player == "max" else -HALF_HEIGHT
        return element(
            "path", kind, d=line_through([(x, y - base), (x + half, y + base), (x - half, y + base)]) + "z"
        )

    def value(self, at: int, words: str) -> str:
        x, y = self.places[at]
        return text("value end", x - self.half_width(at) - 2, y, words)

    def svg(self, under: str = "", over: str = "") -> Markup:
        """The picture. `under` lies between the arcs and the nodes."""
        arcs = [
            group("arc", [self.arc("line", at), self.arc("hit", at)], data_arc=at)
            for at in sorted(self.places)
            if at in self.parents
        ]
        nodes = [self._node(at, self.nodes[at]) for at in sorted(self.places)]
        depth = max((y for _, y in self.places.values()), default=0)
        frame = (-6, -HALF_HEIGHT - 6, self.width + 12, depth + HALF_HEIGHT + 44 + self.room.below)
        label = self.picture.caption or f"A game tree of {len(self.nodes)} nodes"
        return canvas(
            "tree", label, frame, [*arcs, *map(self._probability, sorted(self.places)), under, *nodes, over]
        )

    def _probability(self, lower: int) -> str:
        if not (words := self.nodes[lower].probability):
            return ""
        x, y = self.along(lower, 0.7)
        return rectangle("plate", x, y, text_width(words, 12) + 4, 15, 4) + text("probability", x, y, words)

    def _node(self, at: int, node: TreeNode) -> str:
        x, y = self.places[at]
        if node.player is None:
            labels = [text("value", x, y, node.value), text("aside", x, y + 25, node.name)]
        else:
            towards_base = {"max": 7, "min": -7, "chance": 0}[node.player]
            labels = [
                text("name", x, y + towards_base, node.name),
                self.value(at, node.value if self.shows_values else ""),
            ]
        marked = " marked" if at in self.picture.marked_nodes else ""
        return group(
            f"node {node.player or 'leaf'}{marked}", [self.outline("shape", at), *labels], data_node=at
        )
