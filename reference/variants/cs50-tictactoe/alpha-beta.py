"""Negamax with pruning, which opens at random and prefers a quicker win."""

import random

X = "X"
O = "O"  # noqa: E741
EMPTY = None

Board = list[list[str | None]]
Move = tuple[int, int]


def initial_state() -> Board:
    return [[EMPTY] * 3 for _ in range(3)]


def player(board: Board) -> str:
    """Whose turn it is."""
    return X if len(actions(board)) % 2 else O


def actions(board: Board) -> set[Move]:
    """The free squares, as (row, column)."""
    return {(row, column) for row in range(3) for column in range(3) if board[row][column] is EMPTY}


def result(board: Board, action: Move) -> Board:
    """A new board, with the move made. Raises an exception if the move is illegal."""
    if action not in actions(board):
        raise ValueError(f"{action} is not a free square")
    after = [row.copy() for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board: Board) -> str | None:
    """The player with three in a line, if there is one."""
    diagonals = [[board[n][n] for n in range(3)], [board[n][2 - n] for n in range(3)]]
    columns = [[row[n] for row in board] for n in range(3)]
    for first, second, third in board + columns + diagonals:
        if first is not EMPTY and first == second == third:
            return first
    return None


def terminal(board: Board) -> bool:
    """Whether the game is over."""
    return winner(board) is not None or not actions(board)


def utility(board: Board) -> int:
    """What a finished game is worth to X: 1, 0 or -1."""
    return {X: 1, O: -1, None: 0}[winner(board)]


def minimax(board: Board) -> Move | None:
    if board == initial_state():
        return random.randrange(3), random.randrange(3)
    return negamax(board, -99, 99)[1]


def negamax(board: Board, alpha: int, beta: int) -> tuple[int, Move | None]:
    if terminal(board):
        return -abs(utility(board)) * (1 + len(actions(board))), None
    best = None
    for action in actions(board):
        score = -negamax(result(board, action), -beta, -alpha)[0]
        if score > alpha:
            alpha, best = score, action
        if alpha >= beta:
            break
    return alpha, best
