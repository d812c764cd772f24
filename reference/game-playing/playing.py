"""Ways to play a game that is too large to search in full. A search returns a value for MAX and a move."""

import math
from collections.abc import Callable, Iterator
from functools import cache

from searchlab.protocols import Game, M, S
from searchlab.tictactoe import LINES, Board, Square, TicTacToe

Evaluation = Callable[[S], float]

QUARTER_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)
MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)


def memoised_minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    """Search each position once, however many orders of moves lead to it."""

    @cache
    def outcome(state: S) -> tuple[float, M | None]:
        if game.is_over(state):
            return game.utility(state), None
        return best(game, state, lambda after: outcome(after)[0])

    return outcome(state)


def best(game: Game[S, M], state: S, value: Evaluation[S]) -> tuple[float, M]:
    """The move to the state whose value is best for the player to move."""
    outcomes = [(value(game.play(state, move)), move) for move in game.moves(state)]
    return (max if game.max_to_move(state) else min)(outcomes, key=lambda outcome: outcome[0])


def distinct_moves(board: Board) -> list[Square]:
    """Two boards are symmetric just when they have the same least image."""
    game = TicTacToe()
    return sorted({min(images(game.play(board, move))): move for move in game.moves(board)}.values())


def images(board: Board) -> Iterator[Board]:
    """The four rotations, and the reflection of each."""
    for _ in range(4):
        board = "".join(board[square] for square in QUARTER_TURN)
        yield board
        yield "".join(board[square] for square in MIRROR)


def line_score(board: Board) -> int:
    """(3 X₂ + X₁) − (3 O₂ + O₁)."""
    return threats(board, "X") - threats(board, "O")


def threats(board: Board, player: str) -> int:
    marks = [line.count(player) for line in lines_open_to(player, board)]
    return 3 * marks.count(2) + marks.count(1)


def open_lines(board: Board, player: str) -> int:
    """The lines that the player could still fill, less those that the opponent could."""
    return len(lines_open_to(player, board)) - len(lines_open_to(opponent(player), board))


def lines_open_to(player: str, board: Board) -> list[str]:
    lines = [board[a] + board[b] + board[c] for a, b, c in LINES]
    return [line for line in lines if opponent(player) not in line]


def opponent(player: str) -> str:
    return "O" if player == "X" else "X"


def limited_minimax(
    game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S]
) -> tuple[float, M | None]:
    """Look `depth` moves ahead, and trust the evaluation there."""
    if (value := leaf_value(game, state, depth, evaluate)) is not None:
        return value, None
    return best(game, state, lambda after: limited_minimax(game, after, depth - 1, evaluate)[0])


def leaf_value(game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S]) -> float | None:
    """None where the search goes on. The end of the game comes first, since a result beats an estimate."""
    if game.is_over(state):
        return game.utility(state)
    return evaluate(state) if depth == 0 else None


def limited_alpha_beta(
    game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S]
) -> tuple[float, M | None]:
    """Try the moves in the order given."""
    return alpha_beta(game, state, depth, evaluate, game.moves)


def ordered_alpha_beta(
    game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S], guess: Evaluation[S]
) -> tuple[float, M | None]:
    """Try the most promising move first, since a good bound found early cuts the most."""
    return alpha_beta(game, state, depth, evaluate, lambda state: by_promise(game, state, guess))


def by_promise(game: Game[S, M], state: S, guess: Evaluation[S]) -> list[M]:
    moves = game.moves(state)
    return sorted(moves, key=lambda move: guess(game.play(state, move)), reverse=game.max_to_move(state))


def alpha_beta(
    game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S], moves: Callable[[S], list[M]]
) -> tuple[float, M | None]:
    def best_between(state: S, depth: int, alpha: float, beta: float) -> tuple[float, M | None]:
        if (value := leaf_value(game, state, depth, evaluate)) is not None:
            return value, None
        maximising, best_move = game.max_to_move(state), None
        for move in moves(state):
            value, _ = best_between(game.play(state, move), depth - 1, alpha, beta)
            # Only a strictly better value counts: an equal one may be the bound of a worse move that was cut.
            if maximising and value > alpha:
                alpha, best_move = value, move
            elif not maximising and value < beta:
                beta, best_move = value, move
            if cuts(alpha, beta):
                break
        return (alpha if maximising else beta), best_move

    return best_between(state, depth, -math.inf, math.inf)


def cuts(alpha: float, beta: float) -> bool:
    return alpha >= beta
