"""Only the depth limit ends the search."""

from pacman import GameState


def isLeaf(state: GameState, moves: int, depth: int) -> bool:
    return moves == depth * state.getNumAgents()
