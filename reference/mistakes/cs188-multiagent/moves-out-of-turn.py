"""The search assumes that there is one ghost."""

from pacman import GameState


def mover(state: GameState, moves: int) -> int:
    return moves % 2
