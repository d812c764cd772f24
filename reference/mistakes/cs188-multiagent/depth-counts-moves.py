"""Each agent's move uses up a unit of depth."""

from pacman import GameState


def isLeaf(state: GameState, moves: int, depth: int) -> bool:
    return state.isWin() or state.isLose() or moves == depth
