"""How an instructor describes a tree: by its size, or by writing it out."""

from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from grader.kinds.worksheet.question import Band, Options
from grader.kinds.worksheet.stable_random import StableRandom
from grader.kinds.worksheet.trees.figure import Figure, random_figure

Direction = Literal["left-to-right", "right-to-left"]
MAX_LEAVES = 64
MAX_CHILDREN = 6
MAX_DEPTH = 8


def _check_widths(widths: tuple[int, ...]) -> tuple[int, ...]:
    if len(widths) < 2 or widths[-1] > MAX_LEAVES:
        raise ValueError(f"give the number of nodes on two or more levels, ending in {MAX_LEAVES} at most")
    if not all(2 * above <= below <= MAX_CHILDREN * above for above, below in pairwise([1, *widths])):
        raise ValueError(f"each level needs 2 to {MAX_CHILDREN} times the nodes of the level above")
    return widths


def _count_leaves(nested: Any, depth: int = 0) -> int:
    if type(nested) is int and abs(nested) < 10**6:
        return 1
    if not isinstance(nested, list) or not 1 <= len(nested) <= MAX_CHILDREN or depth == MAX_DEPTH:
        raise ValueError(
            f"a leaf is a whole number of up to six digits, and any other node a list of 1 to {MAX_CHILDREN} "
            f"nodes, down to depth {MAX_DEPTH}"
        )
    return sum(_count_leaves(child, depth + 1) for child in nested)


def _check_tree(nested: list[Any]) -> list[Any]:
    if _count_leaves(nested) > MAX_LEAVES:
        raise ValueError(f"a tree may have {MAX_LEAVES} leaves at most")
    return nested


Widths = Annotated[tuple[int, ...], AfterValidator(_check_widths)]


class TreeOptions(Options):
    widths: Widths = (3, 6, 13)
    """How many nodes each level below the root has."""
    values: Band = (0, 9)
    root: Literal["max", "min", "either"] = "max"
    tree: Annotated[list[Any], AfterValidator(_check_tree)] | None = None
    direction: Direction | None = None

    shape_keys = frozenset({"widths", "values", "root", "tree"})

    @model_validator(mode="after")
    def _one_description(self) -> Self:
        if self.by_hand and (both := self.model_fields_set & {"widths", "values"}):
            raise ValueError(f"`{min(both)}` is for a random tree; give it or `tree`, not both")
        return self

    @property
    def by_hand(self) -> bool:
        return self.tree is not None


def figure_from(options: TreeOptions, rng: StableRandom) -> Figure:
    max_first = rng.below(2) == 0 if options.root == "either" else options.root == "max"
    if options.tree is not None:
        return Figure.of(options.tree, max_first)
    return random_figure(options.widths, options.values, max_first, rng)
