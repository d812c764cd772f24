"""Refuses every worse move: hill climbing by random steps."""


def acceptance(rise: float, temperature: float) -> float:
    return rise <= 0
