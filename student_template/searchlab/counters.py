"""Players take 1, 2 or 3 counters from one heap in turn, and whoever takes the last one wins.

One move of 3 leads where three moves of 1 do, so even a short search meets a position at two depths.
"""

Heap = tuple[int, bool]
"""The counters that are left, and whether MAX is to move."""


class Counters:
    start: Heap = (21, True)

    def max_to_move(self, state: Heap) -> bool:
        return state[1]

    def moves(self, state: Heap) -> list[int]:
        return [taken for taken in (1, 2, 3) if taken <= state[0]]

    def play(self, state: Heap, move: int) -> Heap:
        return state[0] - move, not state[1]

    def is_over(self, state: Heap) -> bool:
        return state[0] == 0

    def utility(self, state: Heap) -> float:
        return -100 if state[1] else 100

    def draw(self, state: Heap) -> str:
        return f"{state[0]} counters"


def heap_score(state: Heap) -> float:
    """An arbitrary estimate, which is the same for two heaps only if they differ by a multiple of 12."""
    return pow(2, state[0], 13) - 6
