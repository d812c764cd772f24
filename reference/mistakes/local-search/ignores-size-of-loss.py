"""Takes every worse move with the same chance."""

import math


def acceptance(rise: float, temperature: float) -> float:
    return math.exp(-1 / temperature) if rise > 0 else 1
