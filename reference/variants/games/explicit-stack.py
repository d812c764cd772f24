"""No recursion: a list of frames stands in for the call stack."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Any


@dataclass
class Frame:
    state: Any
    sign: int
    untried: deque[Any]
    alpha: float
    beta: float
    value: Any = None
    move: Any = None

    def hear(self, value: float) -> None:
        move = self.untried.popleft()
        if self.value is None or self.sign * value > self.sign * self.value:
            self.value, self.move = value, move
        if self.sign > 0:
            self.alpha = max(self.alpha, value)
        else:
            self.beta = min(self.beta, value)


def walk(game: Any, root: Any, pruning: bool) -> tuple[float, Any]:
    def frame(state: Any, alpha: float, beta: float) -> Frame:
        if game.is_over(state):
            return Frame(state, 0, deque(), alpha, beta, game.utility(state))
        return Frame(state, 1 if game.max_to_move(state) else -1, deque(game.moves(state)), alpha, beta)

    stack = [frame(root, -math.inf, math.inf)]
    while True:
        top = stack[-1]
        if top.untried and not (pruning and top.alpha >= top.beta):
            stack.append(frame(game.play(top.state, top.untried[0]), top.alpha, top.beta))
            continue
        stack.pop()
        if not stack:
            return top.value, top.move
        stack[-1].hear(top.value)


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    return walk(game, state, pruning=False)


def alpha_beta(game: Any, state: Any) -> tuple[float, Any]:
    return walk(game, state, pruning=True)
