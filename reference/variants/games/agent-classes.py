"""Agent objects keep the chosen move in an attribute; the answer is a named tuple."""

import math
from typing import Any, NamedTuple


class Decision(NamedTuple):
    value: float
    move: Any


class MinimaxAgent:
    def __init__(self, game: Any) -> None:
        self.game = game
        self.move = None

    def decide(self, state: Any) -> Decision:
        side = 1 if self.game.max_to_move(state) else -1
        return Decision(side * self.search(state, side, 0, -math.inf, math.inf), self.move)

    def search(self, state: Any, side: int, ply: int, alpha: float, beta: float) -> Any:
        if self.game.is_over(state):
            return side * self.game.utility(state)
        for number, move in enumerate(self.game.moves(state)):
            score = -self.search(self.game.play(state, move), -side, ply + 1, *self.window(alpha, beta))
            if ply == 0 and (number == 0 or score > alpha):
                self.move = move
            alpha = max(alpha, score)
            if alpha >= beta:
                return beta
        return alpha

    def window(self, alpha: float, beta: float) -> tuple[float, float]:
        return -math.inf, math.inf


class AlphaBetaAgent(MinimaxAgent):
    def window(self, alpha: float, beta: float) -> tuple[float, float]:
        return -beta, -alpha


def minimax(game: Any, state: Any) -> Decision:
    return MinimaxAgent(game).decide(state)


def alpha_beta(game: Any, state: Any) -> Decision:
    return AlphaBetaAgent(game).decide(state)
