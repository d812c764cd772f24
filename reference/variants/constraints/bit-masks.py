"""Keeps its own bit masks, never calls `allows`, works from the bottom up and returns tuples."""

from collections.abc import Iterator
from typing import Any


def fits(options: list[dict[int, int]], used: int) -> Iterator[tuple[int, ...]]:
    if not options:
        yield ()
        return
    for value, mask in options[-1].items():
        if not used & mask:
            for earlier in fits(options[:-1], used | mask):
                yield (*earlier, value)


def queens(board: Any) -> Iterator[tuple[int, ...]]:
    n = board.size
    rows = [
        {c: 1 << c | 1 << (n + r + c) | 1 << (4 * n + c - r) for c in range(n) if (r, c) not in board.blocked}
        for r in range(n)
    ]
    return fits(rows, 0)


def solve_queens(board: Any) -> tuple[int, ...] | None:
    return next(queens(board), None)


def count_queens(board: Any) -> int:
    return len(list(queens(board)))


def mask(place: int, digit: int) -> int:
    row, column = divmod(place, 9)
    return (1 << 9 * row | 1 << 9 * (9 + column) | 1 << 9 * (18 + row // 3 * 3 + column // 3)) << digit


def solve_sudoku(puzzle: Any) -> tuple[tuple[int, ...], ...] | None:
    cells, used = [digit for row in puzzle.grid for digit in row], 0
    for place in filter(cells.__getitem__, range(81)):
        if used & mask(place, cells[place]):
            return None
        used |= mask(place, cells[place])
    options = [
        {digit: mask(place, digit) for digit in range(1, 10)} for place in range(81) if not cells[place]
    ]
    for found in map(iter, fits(options, used)):
        full = [digit or next(found) for digit in cells]
        return tuple(tuple(full[first : first + 9]) for first in range(0, 81, 9))
    return None
