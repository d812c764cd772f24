"""One negamax for all three searches, a table with bounds in it, and boards as sets of coordinates."""

import math
from collections import Counter
from typing import Any

CELLS: list[tuple[int, ...]] = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
LINES = [
    range(*ends) for ends in ((0, 3), (3, 6), (6, 9), (0, 9, 3), (1, 9, 3), (2, 9, 3), (0, 9, 4), (2, 7, 2))
]
SYMMETRIES = [
    [CELLS.index((a * x, b * y)[::way]) for x, y in CELLS]
    for a in (1, -1)
    for b in (1, -1)
    for way in (1, -1)
]


def memoised_minimax(game: Any, state: Any) -> list[Any]:
    known: dict[Any, tuple[float, float]] = {}

    def value(state: Any, alpha: float, beta: float) -> float:
        if game.is_over(state):
            return float(game.utility(state) * (1 if game.max_to_move(state) else -1))
        low, high = known.get(state, (-1, 1))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta, best = max(alpha, low), min(beta, high), -math.inf
        for move in game.moves(state):
            best = max(best, -value(game.play(state, move), -beta, -max(alpha, best)))
            if best >= beta:
                break
        known[state] = (best if best > alpha else low, best if best < beta else high)
        return best

    if game.is_over(state):
        return [game.utility(state), None]
    best, move = max((-value(game.play(state, move), -1, 1), move) for move in game.moves(state))
    return [best if game.max_to_move(state) else -best, move]


def tally(board: str) -> Counter[tuple[int, int]]:
    return Counter(
        (marks.count("X"), marks.count("O")) for line in LINES for marks in [[board[i] for i in line]]
    )


def distinct_moves(board: str) -> set[int]:
    if tally(board).keys() & {(3, 0), (0, 3)}:
        return set()
    kept = [each for each in SYMMETRIES if "".join(board[square] for square in each) == board]
    return {max(each[square] for each in kept) for square in range(9) if board[square] == "."}


def line_score(board: str) -> float:
    lines = tally(board)
    return 3.0 * (lines[2, 0] - lines[0, 2]) + lines[1, 0] - lines[0, 1]


def open_lines(board: str, player: str) -> int:
    lead = sum(count * ((not noughts) - (not crosses)) for (crosses, noughts), count in tally(board).items())
    return lead if player == "X" else -lead


def negamax(game: Any, root: Any, depth: int, evaluate: Any, guess: Any, prunes: bool) -> tuple[float, Any]:
    def search(state: Any, depth: int, sign: int, alpha: float, beta: float) -> tuple[float, Any]:
        # The children are made, and even sorted, before it is known that they are needed.
        children = [(game.play(state, move), move) for move in game.moves(state)]
        if guess:
            children = sorted(children, key=lambda child: sign * guess(child[0]))[::-1]
        if not children or depth <= 0:
            return sign * (evaluate if children else game.utility)(state), None
        best = -math.inf, None
        for child, move in children:
            value = -search(child, depth - 1, -sign, -beta, -max(alpha, best[0]))[0]
            if value > best[0]:
                best = value, move
            if prunes and value >= beta:
                break
        return best

    sign = 1 if game.max_to_move(root) else -1
    value, move = search(root, depth, sign, -math.inf, math.inf)
    return sign * value, move


def limited_minimax(game: Any, state: Any, depth: int, evaluate: Any) -> tuple[float, Any]:
    return negamax(game, state, depth, evaluate, None, prunes=False)


def limited_alpha_beta(game: Any, state: Any, depth: int, evaluate: Any) -> tuple[float, Any]:
    return negamax(game, state, depth, evaluate, None, prunes=True)


def ordered_alpha_beta(game: Any, state: Any, depth: int, evaluate: Any, guess: Any) -> tuple[float, Any]:
    return negamax(game, state, depth, evaluate, guess, prunes=True)
