"""Prints at the root, empties the list of moves as it goes, and has a __main__ block."""

import sys
from typing import Any

print("games.py loaded")


def evaluate(game: Any, state: Any, depth: int, alpha: Any = None, beta: Any = None) -> list[Any]:
    if game.is_over(state):
        return [game.utility(state), None]
    is_max = game.max_to_move(state)
    best = [float("-inf") if is_max else float("inf"), None]
    moves = game.moves(state)
    while len(moves) > 0:
        move = moves.pop(0)
        score = evaluate(game, game.play(state, move), depth + 1, alpha, beta)[0]
        if depth == 0:
            print("move", move, "→", score, "α", alpha, "β", beta)
        if best[1] is None or (is_max and score > best[0]) or (not is_max and score < best[0]):
            best = [score, move]
        if alpha is not None:
            if is_max and score > alpha:
                alpha = score
            if not is_max and score < beta:
                beta = score
            if beta <= alpha:
                moves.clear()
    return best


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    print("minimax", state, file=sys.stderr)
    value, move = evaluate(game, state, 0)
    return value, move


def alpha_beta(game: Any, state: Any) -> tuple[float, Any]:
    value, move = evaluate(game, state, 0, float("-inf"), float("inf"))
    print(f"alpha-beta chose {move}, worth {value}")
    return value, move


if __name__ == "__main__":
    from searchlab.tictactoe import TicTacToe

    board = TicTacToe()
    alpha_beta(board, board.start)
    input("Press enter to finish")
