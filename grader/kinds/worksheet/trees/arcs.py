"""Reads a list of arcs, each named by its lower node or by both of its ends."""

import re
from itertools import pairwise

from grader.kinds.worksheet.parsing import RESERVED, Unreadable, is_nothing, name, quoted, words
from grader.kinds.worksheet.trees.figure import Figure

NAME = r"[a-z]\d*"
DASHED = re.compile(rf"\b{NAME}(?: ?-+ ?{NAME})+\b")
BRACKETED = re.compile(rf"[(\[] ?{NAME} ?[, ] ?{NAME} ?[)\]]")
ARROWED = re.compile(rf"\b{NAME}(?: ?(?:-*>|=>|\bto\b) ?{NAME})+\b")


def read_arcs(text: str, figure: Figure) -> frozenset[int]:
    """The lower node of each arc.

    A dash always joins the ends of an arc. Arrows or brackets do where they lead from a node to its
    child, and otherwise only separate names.
    """
    if is_nothing(text):
        return frozenset()
    spelt = re.sub(r"\b(?:arc|edge|node)s?\b", " ", text.lower())
    for pattern in (BRACKETED, ARROWED):
        spelt = pattern.sub(lambda found: _if_descending(found, figure), spelt)
    spelt = DASHED.sub(lambda found: _lower_ends(found[0], figure), spelt)
    nodes = frozenset(_arc(word, figure) for word in words(spelt))
    if not nodes:
        raise Unreadable(f"{quoted(text)} names no arc; write `none` if that is what you mean")
    if 0 in nodes:
        raise Unreadable(
            f"{figure.names[0]} is the root, so no arc leads to it; name an arc by its lower node"
        )
    return nodes


def _nodes(text: str, figure: Figure) -> list[int]:
    return [figure.names.index(name(word, figure.names)) for word in words(text)]


def _if_descending(found: re.Match[str], figure: Figure) -> str:
    before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
    if before.endswith("-") or after.startswith("-"):  # as in `B-E -> C-G`
        return found[0]
    nodes = _nodes(found[0], figure)
    descends = all(figure.parents.get(lower) == upper for upper, lower in pairwise(nodes))
    return f" {' '.join(figure.named(nodes[1:]))} ".lower() if descends else found[0]


def _lower_ends(chain: str, figure: Figure) -> str:
    ends = [sorted(pair) for pair in pairwise(_nodes(chain, figure))]
    if any(figure.parents.get(lower) != upper for upper, lower in ends):
        raise Unreadable(f"{quoted(chain.upper())} is not an arc of the tree; put commas between arcs")
    return " ".join(figure.names[lower] for _, lower in ends)


def _arc(word: str, figure: Figure) -> int:
    if word not in RESERVED and (joined := re.fullmatch(rf"({NAME})({NAME})", word)):
        word = _lower_ends("-".join(joined.groups()), figure)  # `BE`, as geometry writes an edge
    return figure.names.index(name(word, figure.names))
