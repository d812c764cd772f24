"""Hands a solver a puzzle that counts the positions it is asked about."""

from collections.abc import Callable, Sequence
from typing import Any

from searchlab.queens import Board, Square
from searchlab.sudoku import Sudoku

from ..plain import TooLarge, encoded
from ..watch import OverBudget

Examine = Callable[[object], None]


def counter(budget: int) -> Examine:
    """Calls in a row about one position count once."""
    last: object = None

    def examine(position: object) -> None:
        nonlocal last, budget
        if position != last:
            if budget <= 0:
                raise OverBudget
            last, budget = position, budget - 1

    return examine


def queens(examine: Examine, size: int, blocked: Sequence[Square]) -> Board:
    class CountingBoard(Board):
        def allows(self, queens: Sequence[int], column: int) -> bool:
            examine(tuple(queens))
            return Board.allows(self, queens, column)

    return CountingBoard(size, blocked)


def sudoku(examine: Examine, text: str) -> Sudoku:
    class CountingSudoku(Sudoku):
        def allows(self, grid: Sequence[Sequence[int]], row: int, column: int, digit: int) -> bool:
            position = [*map(list, grid)]
            position[row][column] = 0  # writing the digit before asking is the same question
            examine(position)
            return Sudoku.allows(self, grid, row, column, digit)

    return CountingSudoku(text)


PUZZLES: dict[str, Callable[..., object]] = {"queens": queens, "sudoku": sudoku}


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    puzzle, arguments, budget = payload
    answer = target(PUZZLES[puzzle](counter(budget), *arguments))
    try:
        record["answer"] = encoded(answer)
    except TooLarge:
        record["too_large"] = True
