"""Alpha-beta never cuts."""


def cuts(alpha: float, beta: float) -> bool:
    return False
