"""Your expectimax rounds each average down to a whole number.

Hint: What is the average of 1 and 2, and what does your division make of it?
"""


def average(values: list[float]) -> float:
    return sum(values) // len(values)
