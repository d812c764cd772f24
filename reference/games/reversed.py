"""Appended to games.py where moves are tried from last to first."""

from searchlab.protocols import M


def in_order(moves: list[M]) -> list[M]:
    return moves[::-1]
