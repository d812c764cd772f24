"""How an instructor describes a tree: by its size, or by writing it out."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from grader.kinds.worksheet.fractional import Amount, amount
from grader.kinds.worksheet.parsing import RESERVED, naming_fault
from grader.kinds.worksheet.question import Band, Impossible, Options
from grader.kinds.worksheet.stable_random import StableRandom
from grader.kinds.worksheet.trees.figure import Figure, random_figure
from grader.rules.game_tree import Player

Direction = Literal["left-to-right", "right-to-left"]
MAX_LEAVES = 64
MAX_CHILDREN = 6
MAX_DEPTH = 8
WORDS_OF_ANSWERS = RESERVED | {"arc", "arcs", "edge", "edges", "node", "nodes", "is"}


def _check_widths(widths: tuple[int, ...]) -> tuple[int, ...]:
    if len(widths) < 2 or widths[-1] > MAX_LEAVES:
        raise ValueError(f"give the number of nodes on two or more levels, ending in {MAX_LEAVES} at most")
    if not all(2 * above <= below <= MAX_CHILDREN * above for above, below in pairwise([1, *widths])):
        raise ValueError(f"each level needs 2 to {MAX_CHILDREN} times the nodes of the level above")
    return widths


def _numbers(nested: Any, depth: int = 0) -> Any:
    """The tree with each leaf as a number."""
    if not isinstance(nested, list):
        return amount(nested)
    if not 1 <= len(nested) <= MAX_CHILDREN or depth == MAX_DEPTH:
        raise ValueError(
            f"a node is a number or a list of 1 to {MAX_CHILDREN} nodes, down to depth {MAX_DEPTH}"
        )
    return [_numbers(child, depth + 1) for child in nested]


def _count_leaves(nested: Any) -> int:
    return sum(map(_count_leaves, nested)) if isinstance(nested, list) else 1


def _check_tree(nested: list[Any]) -> Any:
    if _count_leaves(checked := _numbers(nested)) > MAX_LEAVES:
        raise ValueError(f"a tree may have {MAX_LEAVES} leaves at most")
    return checked


Widths = Annotated[tuple[int, ...], AfterValidator(_check_widths)]


class TreeOptions(Options):
    widths: Widths = (3, 6, 13)
    """How many nodes each level below the root has."""
    values: Band = (0, 9)
    root: Literal["max", "min", "either"] = "max"
    tree: Annotated[list[Any], AfterValidator(_check_tree)] | None = None
    direction: Direction | None = None
    levels: list[Player] | None = Field(None, min_length=1)
    """Who moves on each level. The list repeats for as long as the tree needs."""
    probabilities: dict[str, list[Amount]] | Literal["random"] = Field(default_factory=dict)
    """By chance node, those of its children."""
    names: list[str] = Field(default_factory=list)
    """Level by level, of every node or only of those that come first."""

    shape_keys = frozenset({"widths", "values", "root", "tree", "levels", "probabilities", "names"})

    @model_validator(mode="after")
    def _one_description(self) -> Self:
        if self.by_hand and (both := self.model_fields_set & {"widths", "values"}):
            raise ValueError(f"`{min(both)}` is for a random tree; give it or `tree`, not both")
        if self.levels and "root" in self.model_fields_set:
            raise ValueError("`levels` says who moves at the root; leave out `root`")
        if self.probabilities and "chance" not in (self.levels or ()):
            raise ValueError('`probabilities` needs `levels` with a "chance" in it')
        return self

    @property
    def by_hand(self) -> bool:
        return self.tree is not None


def figure_from(options: TreeOptions, rng: StableRandom) -> Figure:
    max_first = rng.below(2) == 0 if options.root == "either" else options.root == "max"
    if options.tree is not None:
        figure = Figure.of(options.tree, max_first)
    else:
        figure = random_figure(options.widths, options.values, max_first, rng)
    if options.names:
        figure = _named(figure, options.names)
    if levels := options.levels:
        depths = (len(figure.above(node)) for node in range(len(figure.names)))
        figure = figure.changed(players=tuple(levels[depth % len(levels)] for depth in depths))
    if options.probabilities:
        odds = (
            _random_odds(figure, rng)
            if options.probabilities == "random"
            else _given_odds(figure, options.probabilities)
        )
        figure = figure.changed(probabilities=tuple(odds.get(node, ()) for node in range(len(figure.names))))
    return figure


def _named(figure: Figure, names: list[str]) -> Figure:
    if len(names) > len(figure.names):
        raise Impossible(f"there are {len(names)} `names` for {len(figure.names)} nodes")
    every = [*names, *figure.names[len(names) :]]
    if fault := naming_fault(every, WORDS_OF_ANSWERS):
        raise Impossible(fault)
    return replace(figure, own_names=every)


def _given_odds(figure: Figure, given: dict[str, list[float]]) -> dict[int, tuple[float, ...]]:
    odds = {
        figure.node(name, figure.chance_nodes, "a chance node"): tuple(each) for name, each in given.items()
    }
    for node, each in odds.items():
        count = len(figure.tree.children[node])
        if len(each) != count or min(each) < 0 or not math.isclose(sum(each), 1):
            raise Impossible(
                f'{figure.names[node]} needs {count} `probabilities` that add up to 1; write a third as "1/3"'
            )
    return odds


def _random_odds(figure: Figure, rng: StableRandom) -> dict[int, tuple[float, ...]]:
    """Tenths, none of them zero."""
    odds = {}
    for node in figure.chance_nodes:
        breaks = sorted(rng.shuffled(range(1, 10))[: len(figure.tree.children[node]) - 1])
        odds[node] = tuple((high - low) / 10 for low, high in pairwise([0, *breaks, 10]))
    return odds
