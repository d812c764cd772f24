"""Solves a constraint puzzle. A release has the results in its key, and not this module."""

from collections.abc import Mapping, Sequence

from grader.kinds.answer.solve.puzzle import SearchTree

MOST_POSITIONS = 500_000
Choices = Sequence[Mapping[int, int]]
"""For each variable in turn, what each of its values uses up, as bits. Nothing may be used twice."""


def surveyed(choices: Choices, used: int = 0) -> SearchTree:
    """Searches the whole tree by plain backtracking. Raises ValueError if the tree is too large."""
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
    return SearchTree(solutions, first, positions, unluckiest)
