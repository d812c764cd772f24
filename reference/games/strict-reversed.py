"""Appended to games.py where moves are tried from last to first and alpha-beta cuts only on α > β."""

from searchlab.protocols import M


def cuts(alpha: float, beta: float) -> bool:
    return alpha > beta


def in_order(moves: list[M]) -> list[M]:
    return moves[::-1]
