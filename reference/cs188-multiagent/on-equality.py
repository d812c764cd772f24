"""Appended to multiAgents.py where alpha-beta cuts on α ≥ β."""


def cuts(alpha: float, beta: float) -> bool:
    return alpha >= beta
