"""Your sowing ends at the bank, and does not go on round the ring.

Hint: Which place comes after the bank?
"""


def sown(holes: tuple[int, ...], hole: int) -> tuple[int, ...]:
    reach = range(hole + 1, hole + 1 + holes[hole])
    return tuple(0 if place == hole else stones + (place in reach) for place, stones in enumerate(holes))
