"""Takes a worse move when it should refuse it, and the reverse."""

import math


def acceptance(rise: float, temperature: float) -> float:
    return 1 - math.exp(-rise / temperature) if rise > 0 else 1
