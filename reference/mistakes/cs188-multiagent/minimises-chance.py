"""Your expectimax expects each ghost to do its worst, as minimax does.

Hint: If a ghost picks its action at random, how much does each action count?
"""


def average(values: list[float]) -> float:
    return min(values)
