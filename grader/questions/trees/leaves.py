"""Reads a list of leaves."""

import re

from grader.questions.trees.figure import Figure
from grader.questions.typed import Unreadable, names

NOTED_VALUE = re.compile(r"(?<=\w) ?(?:\( ?-?\d+ ?\)|[=:] ?-?\d+)")


def read_leaves(text: str, figure: Figure) -> tuple[int, ...]:
    """A value noted beside a name, as in `K (3)` or `K=3`, is not marked."""
    if not re.search(r"[^\W\d]", text) and re.search(r"\d", text):
        raise Unreadable("give the leaves' names, not their values")
    nodes = tuple(map(figure.names.index, names(NOTED_VALUE.sub(" ", text), figure.names)))
    for node in nodes:
        if figure.tree.children[node]:
            raise Unreadable(f"{figure.names[node]} is not a leaf")
    return nodes
