"""The ghosts do not answer Pacman's last move."""

from pacman import GameState


def isLeaf(state: GameState, moves: int, depth: int) -> bool:
    return state.isWin() or state.isLose() or moves > (depth - 1) * state.getNumAgents()
