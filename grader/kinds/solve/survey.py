"""Searches a whole puzzle by plain backtracking, to learn its solutions and what a fair budget is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

MOST_POSITIONS = 500_000

Choices = Sequence[Mapping[int, int]]
"""For each variable in turn, what each of its values uses up, as bits. Nothing may be used twice."""


class Survey(NamedTuple):
    solutions: int
    first: tuple[int, ...] | None
    """The values of one solution."""
    positions: int
    """In the whole search tree. It does not depend on the order in which values are tried."""
    unluckiest: int
    """The positions up to the first solution, when every dead end is tried before a value that works."""


def surveyed(choices: Choices, used: int = 0) -> Survey:
    """Raises ValueError if the tree is too large."""
    solutions = positions = 0
    first = None
    values = [0] * len(choices)

    def search(depth: int, used: int) -> int:
        """The most positions that a search from here can examine before it finds a solution or gives up."""
        nonlocal solutions, positions, first
        positions += 1
        if positions > MOST_POSITIONS:
            raise ValueError(f"backtracking takes more than the limit of {MOST_POSITIONS:,} positions here")
        if depth == len(choices):
            solutions += 1
            first = first or tuple(values)
            return 1
        dead_ends = longest_success = 0
        for value, uses in choices[depth].items():
            if not used & uses:
                values[depth], before = value, solutions
                work = search(depth + 1, used | uses)
                if solutions > before:
                    longest_success = max(longest_success, work)
                else:
                    dead_ends += work
        return 1 + dead_ends + longest_success

    unluckiest = search(0, used)
    return Survey(solutions, first, positions, unluckiest)
