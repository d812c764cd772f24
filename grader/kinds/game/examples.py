"""Small trees on which the well-known mistakes show. Hidden cases hold disguised copies of them."""

from typing import Any

from searchlab.tree import Tree

# As seen by MAX at the root. Each is also used with MIN at the root and its values negated.
ORDINARY: tuple[Any, ...] = (
    [1, 2],
    [2, 1],
    [-2, -1],
    [[1, 3], 2],
    [2, [1, 3]],  # a cut
    [2, [2, 3]],  # a cut on equality
    [2, [2, 1]],  # a move whose bound equals the best value, but which is worse
    [[[1, 2], [3, 4]]],  # a cut by β
    [[2, [2, 3]]],
    [1, [[[1, 2]], 3]],  # a cut by a bound from three levels up
    [2, [[[1, 3]], 4]],
    [[2, [[[3, 1]], 0]]],
    [3, [[1, [2, 4]]]],  # a worse first move must not loosen the bound from above
    [[[1, 2]]],
    [[[[2, 1]]]],
)

CUTS: tuple[Any, ...] = (
    [2, [1, 3]],  # a leaf just below α cuts,
    [2, [3, 4]],  # and one just above does not
    [[2, [3, 1]]],  # the same for β
    [[3, [2, 1]]],
)
FINE = 2**-12
"""A scale at which adding 1, or 0.001, to a bound passes over other leaves. Its multiples add up exactly."""

LARGE: tuple[Any, ...] = tuple(
    tree
    for size in (1000, 10**6, 10**12, 1e20, 1e200)
    for tree in ([-3 * size, -2 * size], [2 * size, 3 * size], [[3 * size, 2 * size]])
)


def transposition(scale: float, reverse: bool, rival: bool = False) -> Tree:
    """E is cut short below B, and its exact value is needed below C. A negative scale swaps the players.

    A `rival` move lies between E's bound and its value, so that taking the one for the other picks it.
    """
    children = {"A": ["B", "C"], "B": ["D", "E"], "C": ["E"], "E": ["F", "G"], "D": [], "F": [], "G": []}
    values = {"D": 2 * scale, "F": 3 * scale, "G": 9 * scale}
    if rival:
        children |= {"A": ["B", "C", "H"], "H": []}
        values["H"] = 5 * scale
    children = {node: below[::-1] if reverse else below for node, below in children.items()}
    return Tree("A", children, values, {*"ADE"} if scale > 0 else {*"BCFG"})


def for_both_players(nested: Any, scale: float = 1) -> list[Tree]:
    """The tree with MAX at the root, then with MIN there and every value negated."""
    return [
        Tree.parse(mapped(nested, lambda value: value * scale)),
        Tree.parse(mapped(nested, lambda value: -value * scale), max_first=False),
    ]


def mapped(nested: Any, change: Any) -> Any:
    """The tree with `change` applied to every leaf."""
    return [mapped(child, change) for child in nested] if isinstance(nested, list) else change(nested)


def mirrored(nested: Any) -> Any:
    return [mirrored(child) for child in reversed(nested)] if isinstance(nested, list) else nested
