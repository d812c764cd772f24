"""Helpers return only values. The table outlives the call, and is keyed on the board up to symmetry."""

import heapq
import random
from collections.abc import Iterator
from typing import Any

from searchlab.tictactoe import TicTacToe

INFINITY = float("inf")
VALUES: dict[str, float] = {}


def canonical(board: str) -> str:
    transposed = board[0::3] + board[1::3] + board[2::3]
    flips = [each[6:] + each[3:6] + each[:3] for each in (board, transposed)]
    return min(each[::way] for each in (board, transposed, *flips) for way in (1, -1))


def value_of(game: Any, state: str) -> float:
    if game.is_over(state):
        return float(game.utility(state))
    if (key := canonical(state)) not in VALUES:
        VALUES[key] = value_of(game, game.play(state, best_move(game, state)))
    return VALUES[key]


def best_move(game: Any, state: str) -> Any:
    choose = max if game.max_to_move(state) else min
    return choose(game.moves(state), key=lambda move: value_of(game, game.play(state, move)), default=None)


def memoised_minimax(game: Any, state: str) -> tuple[float, Any]:
    return value_of(game, state), best_move(game, state)


def distinct_moves(board: str) -> Iterator[int]:
    game, seen = TicTacToe(), []
    for move in random.sample(game.moves(board), len(game.moves(board))):
        if (key := canonical(game.play(board, move))) not in seen:
            seen.append(key)
            yield move


def limited_minimax(game: Any, state: Any, depth: int, evaluate: Any) -> tuple[float, Any]:
    """Memoised, with the depth in the key. It takes the moves backward, and evaluates every state."""
    table: dict[tuple[Any, int], float] = {}

    def value(state: Any, depth: int) -> float:
        if (state, depth) not in table:
            estimate = evaluate(state)
            below = [value(game.play(state, move), depth - 1) for move in game.moves(state)[::-1] if depth]
            leaf = game.utility(state) if game.is_over(state) else estimate
            table[state, depth] = (max if game.max_to_move(state) else min)(below, default=leaf)
        return table[state, depth]

    best = value(state, depth)
    moves = [move for move in game.moves(state) if depth and table[game.play(state, move), depth - 1] == best]
    return best, moves[-1] if moves else None


class Searcher:
    def __init__(self, game: Any, limit: int, evaluate: Any, guess: Any = None) -> None:
        self.game, self.limit, self.evaluate, self.guess = game, limit, evaluate, guess
        self.move = None

    def children(self, state: Any, sign: int) -> Iterator[tuple[Any, Any]]:
        pairs = [(self.game.play(state, move), move) for move in self.game.moves(state)]
        if self.guess is None:
            yield from pairs
            return
        heap = [(sign * self.guess(child), random.random(), child, move) for child, move in pairs]
        heapq.heapify(heap)
        while heap:
            yield heapq.heappop(heap)[2:]

    def value(self, state: Any, ply: int, alpha: float, beta: float) -> Any:
        if self.game.is_over(state):
            return self.game.utility(state)
        if ply == self.limit:
            return self.evaluate(state)
        return (self.max_value if self.game.max_to_move(state) else self.min_value)(state, ply, alpha, beta)

    def max_value(self, state: Any, ply: int, alpha: float, beta: float) -> float:
        best = -INFINITY
        for child, move in self.children(state, -1):
            if (value := self.value(child, ply + 1, max(alpha, best), beta)) > best:
                best, self.move = value, self.move if ply else move
            if best >= beta:
                break
        return best

    def min_value(self, state: Any, ply: int, alpha: float, beta: float) -> float:
        best = INFINITY
        for child, move in self.children(state, 1):
            if (value := self.value(child, ply + 1, alpha, min(beta, best))) < best:
                best, self.move = value, self.move if ply else move
            if best <= alpha:
                break
        return best


def limited_alpha_beta(game: Any, state: Any, depth: int, evaluate: Any) -> tuple[float, Any]:
    return ordered_alpha_beta(game, state, depth, evaluate, None)


def ordered_alpha_beta(game: Any, state: Any, depth: int, evaluate: Any, guess: Any) -> tuple[float, Any]:
    searcher = Searcher(game, depth, evaluate, guess)
    return searcher.value(state, 0, -INFINITY, INFINITY), searcher.move
