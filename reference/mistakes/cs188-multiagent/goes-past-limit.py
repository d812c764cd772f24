"""The search looks one round too far."""

from pacman import GameState


def isLeaf(state: GameState, moves: int, depth: int) -> bool:
    return state.isWin() or state.isLose() or moves // state.getNumAgents() > depth
