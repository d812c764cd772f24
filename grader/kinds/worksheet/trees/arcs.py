"""Reads a list of arcs, each named by its lower node or by both of its ends."""

import re
from itertools import pairwise

from grader.kinds.worksheet.parsing import (
    RESERVED,
    Misfit,
    Unreadable,
    as_word,
    is_nothing,
    joined,
    name,
    quoted,
    words,
)
from grader.kinds.worksheet.trees.figure import Figure

LETTER = r"[a-z]\d*"


def read_arcs(text: str, figure: Figure) -> frozenset[int]:
    """The lower node of each arc.

    A dash always joins the ends of an arc. Arrows or brackets do where they lead from a node to its
    child, and otherwise only separate names.
    """
    if is_nothing(text):
        return frozenset()
    spelt = re.sub(r"\b(?:arc|edge|node)s?\b", " ", joined(text, figure.names).lower())
    node = f"(?:{'|'.join([*map(as_word, figure.own_names), LETTER])})"
    for pattern in (rf"[(\[] ?{node} ?[, ] ?{node} ?[)\]]", rf"\b{node}(?: ?(?:-*>|=>|\bto\b) ?{node})+\b"):
        spelt = re.sub(pattern, lambda found: _if_descending(found, figure), spelt)
    spelt = re.sub(rf"\b{node}(?: ?-+ ?{node})+\b", lambda found: _lower_ends(found[0], figure), spelt)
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
    return f" {' '.join(map(as_word, figure.named(nodes[1:])))} " if descends else found[0]


def _lower_ends(chain: str, figure: Figure) -> str:
    ends = [sorted(pair) for pair in pairwise(_nodes(chain, figure))]
    if any(figure.parents.get(lower) != upper for upper, lower in ends):
        raise Misfit(f"{quoted(chain.upper())} is not an arc of the tree; put commas between arcs")
    return " ".join(as_word(figure.names[lower]) for _, lower in ends)


def _arc(word: str, figure: Figure) -> int:
    is_taken = word in RESERVED or word in map(as_word, figure.own_names)
    if not is_taken and (ends := re.fullmatch(rf"({LETTER})({LETTER})", word)):
        word = _lower_ends("-".join(ends.groups()), figure)  # `BE`, as geometry writes an edge
    return figure.names.index(name(word, figure.names))
