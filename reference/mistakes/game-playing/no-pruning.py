"""Alpha-beta keeps its bounds up to date, but never cuts."""


def cuts(alpha: float, beta: float) -> bool:
    return False
