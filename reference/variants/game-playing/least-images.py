"""Searches the least image of each board in its place, though play from the root may never reach it."""

from collections.abc import Iterator
from functools import cache

from searchlab.protocols import Game
from searchlab.tictactoe import Board, Square, TicTacToe


def images(board: Board) -> Iterator[Board]:
    for _ in range(4):
        board = board[6::-3] + board[7::-3] + board[8::-3]
        yield board
        yield board[2::-1] + board[5:2:-1] + board[8:5:-1]


def memoised_minimax(game: Game[Board, Square], state: Board) -> tuple[float, Square | None]:
    def outcome(board: Board) -> tuple[float, Square | None]:
        if game.is_over(board):
            return game.utility(board), None
        outcomes = [(value(min(images(game.play(board, move)))), move) for move in game.moves(board)]
        return max(outcomes) if game.max_to_move(board) else min(outcomes)

    @cache
    def value(board: Board) -> float:
        return outcome(board)[0]

    return outcome(state)


def distinct_moves(board: Board) -> set[Square]:
    game = TicTacToe()
    return set({frozenset(images(game.play(board, move))): move for move in game.moves(board)}.values())
