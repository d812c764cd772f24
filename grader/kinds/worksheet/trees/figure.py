"""The game tree that a question is about."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from grader.kinds.game.scenes import tree_picture
from grader.kinds.worksheet.fractional import written
from grader.kinds.worksheet.question import Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.game_tree import GameTree, Player
from grader.scenes import TreePicture
from searchlab.tree import Nested, Tree, node_name


@dataclass(frozen=True)
class Figure:
    """Nodes are numbered, and named, level by level."""

    tree: GameTree
    own_names: Sequence[str] = ()
    """The author's, in place of letters."""

    @staticmethod
    def of(nested: Nested, max_first: bool = True) -> "Figure":
        parsed = Tree.parse(nested, max_first)
        places = {name: place for place, name in enumerate(parsed.children)}
        players: list[Player] = ["max" if parsed.max_to_move(name) else "min" for name in places]
        children = [tuple(places[child] for child in below) for below in parsed.children.values()]
        values = [parsed.values.get(name, 0) for name in places]
        return Figure(GameTree(tuple(players), tuple(children), tuple(values)))

    @cached_property
    def names(self) -> list[str]:
        return list(self.own_names) or [node_name(node) for node in range(len(self.tree.children))]

    @cached_property
    def parents(self) -> dict[int, int]:
        return {child: node for node, children in enumerate(self.tree.children) for child in children}

    @cached_property
    def leaves(self) -> list[int]:
        """The leaves, from left to right."""
        return self.tree.leaves()

    @property
    def inner(self) -> list[int]:
        return [node for node, children in enumerate(self.tree.children) if children]

    def above(self, node: int) -> list[int]:
        return [self.parents[node], *self.above(self.parents[node])] if node else []

    def named(self, nodes: Iterable[int]) -> list[str]:
        return [self.names[node] for node in nodes]

    def node(self, name: str, among: Collection[int], role: str) -> int:
        """The node that an instructor named."""
        for node in among:
            if self.names[node].lower() == name.lower():
                return node
        raise Unsuitable(f"`{name}` is not {role}; choose from {', '.join(self.named(among))}")

    def with_values(self, values: Mapping[int, float]) -> "Figure":
        changed = tuple(values.get(node, value) for node, value in enumerate(self.tree.values))
        return self.changed(values=changed)

    def changed(self, **fields: Any) -> "Figure":
        """The figure with other values for some fields of its tree."""
        return replace(self, tree=replace(self.tree, **fields))

    def swapped(self) -> "Figure":
        opponents = {"max": "min", "min": "max", "chance": "chance"}
        return self.changed(players=tuple(opponents[player] for player in self.tree.players))

    @property
    def chance_nodes(self) -> list[int]:
        return [node for node in self.inner if self.tree.players[node] == "chance"]

    def odds(self, node: int) -> tuple[float, ...]:
        """The probabilities of a node's children, where they are given."""
        return self.tree.probabilities[node] if self.tree.probabilities else ()

    def as_json(self, blanks: Collection[int] = (), node: int = 0) -> dict[str, Any]:
        if not self.tree.children[node]:
            return {"name": self.names[node], "value": None if node in blanks else self.tree.values[node]}
        children = [self.as_json(blanks, child) for child in self.tree.children[node]]
        odds = {"probabilities": list(self.odds(node))} if self.odds(node) else {}
        return {"name": self.names[node], "player": self.tree.players[node], **odds, "children": children}

    def picture(
        self, labels: Mapping[int, str] | None = None, marked: Iterable[int] = (), caption: str = ""
    ) -> TreePicture:
        """The tree, drawn. `labels` stand in for the values of some nodes."""
        values = {leaf: written(self.tree.values[leaf]) for leaf in self.leaves} | dict(labels or {})
        odds = {
            child: written(probability)
            for node in self.inner
            for child, probability in zip(self.tree.children[node], self.odds(node), strict=False)
        }
        nodes = [
            node.model_copy(update={"value": values.get(place, ""), "probability": odds.get(place, "")})
            for place, node in enumerate(tree_picture(self.tree, self.names).nodes)
        ]
        return TreePicture(nodes=nodes, marked_nodes=sorted(marked), caption=caption)


def random_figure(
    widths: Sequence[int], values: tuple[int, int], max_first: bool, rng: StableRandom
) -> Figure:
    """Each level's nodes are shared out as evenly as can be. Issued worksheets depend on every throw."""
    players: list[Player] = []
    children: list[tuple[int, ...]] = []
    unplaced = 1
    for depth, (width, next_width) in enumerate(pairwise([1, *widths, 0])):
        share, extra = divmod(next_width, width)
        counts = rng.shuffled([share + 1] * extra + [share] * (width - extra)) if extra else [share] * width
        for count in counts:
            players.append("max" if max_first == (depth % 2 == 0) else "min")
            children.append(tuple(range(unplaced, unplaced + count)))
            unplaced += count
    leaves = [0 if below else rng.between(*values) for below in children]
    return Figure(GameTree(tuple(players), tuple(children), tuple(leaves)))
