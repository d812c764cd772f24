"""Searches the whole tree, and gives odd answers wherever the course leaves them open."""

from copy import deepcopy
from typing import Any

X = "X"
O = "O"  # noqa: E741
EMPTY = None

Board = list[list[str | None]]
Move = tuple[int, int]


def initial_state() -> Board:
    return [[EMPTY] * 3 for _ in range(3)]


def player(board: Board) -> Any:
    if terminal(board):
        return "Game over"
    return O if sum(row.count(X) - row.count(O) for row in board) else X


def actions(board: Board) -> Any:
    if winner(board):
        return None
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}


def result(board: Board, action: Move) -> Board:
    i, j = action
    assert min(i, j) >= 0 and board[i][j] is EMPTY
    after = deepcopy(board)
    after[i][j] = player(board)
    return after


def winner(board: Board) -> str | None:
    return [None, X, O][utility(board)]


def terminal(board: Board) -> bool:
    return not actions(board)


def utility(board: Board) -> int:
    cells = [(cell is X) - (cell is O) for row in board for cell in row]
    lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]
    sums = [sum(cells[first::step][:3]) for first, step in lines]
    return (3 in sums) - (-3 in sums)


def search(board: Board) -> tuple[int, Move | None]:
    if terminal(board):
        return utility(board), None
    scored = [(search(result(board, action))[0], action) for action in actions(board)]
    return max(scored) if player(board) is X else min(scored)


def minimax(board: Board) -> Move | None:
    return search(board)[1]
