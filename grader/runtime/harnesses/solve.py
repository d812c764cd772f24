"""Hands a solver a puzzle that counts the positions it is asked about."""

from collections.abc import Callable, Sequence
from typing import Any

from searchlab.queens import Board, Square
from searchlab.sudoku import Sudoku

from ..plain import TooLarge, encoded
from ..watch import OverBudget

Examine = Callable[[object], None]


def counter(budget: int, most_in_a_row: int) -> Examine:
    """Calls in a row about one position count once."""
    last: object = None
    in_a_row = 0

    def examine(position: object) -> None:
        nonlocal last, in_a_row, budget
        if position != last:
            last, in_a_row, budget = position, 0, budget - 1
        in_a_row += 1
        if budget < 0 or in_a_row > most_in_a_row:
            raise OverBudget

    return examine


def queens(budget: int, size: int, blocked: Sequence[Square]) -> Board:
    examine = counter(budget, most_in_a_row=10_000)

    class CountingBoard(Board):
        def allows(self, queens: Sequence[int], column: int) -> bool:
            examine(tuple(queens))
            return Board.allows(self, queens, column)

    return CountingBoard(size, blocked)


def sudoku(budget: int, text: str) -> Sudoku:
    examine = counter(budget, most_in_a_row=200_000)  # clever deductions ask a great deal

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
    answer = target(PUZZLES[puzzle](budget, *arguments))
    try:
        record["answer"] = encoded(answer)
    except TooLarge:
        record["too_large"] = True
