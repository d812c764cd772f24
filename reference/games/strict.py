"""Appended to games.py where alpha-beta cuts only on α > β."""


def cuts(alpha: float, beta: float) -> bool:
    return alpha > beta
