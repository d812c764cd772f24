"""Alpha-beta cuts as the textbook does, not as the course says."""


def cuts(alpha: float, beta: float) -> bool:
    return not alpha < beta
