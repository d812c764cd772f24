"""Multiplies by the temperature."""

import math


def acceptance(rise: float, temperature: float) -> float:
    return math.exp(-rise * temperature) if rise > 0 else 1
