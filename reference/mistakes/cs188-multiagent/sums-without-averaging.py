"""Your expectimax adds up a ghost's outcomes, so more actions seem to be worth more.

Hint: What is the probability of each of a ghost's actions?
"""


def average(values: list[float]) -> float:
    return sum(values)
