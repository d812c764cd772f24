"""A random walk."""


def acceptance(rise: float, temperature: float) -> float:
    return 1
