"""Random numbers that are the same on every Python, so that an issued worksheet never changes.

`random.Random` promises that only of `random()`, not of `shuffle`, `choice` or `randrange`.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
WORD = 2**64


class StableRandom:
    """SplitMix64, started from the SHA-256 of the labels."""

    def __init__(self, *labels: str) -> None:
        self._state = int.from_bytes(hashlib.sha256("\0".join(labels).encode()).digest()[:8])

    def below(self, limit: int) -> int:
        self._state = word = (self._state + 0x9E3779B97F4A7C15) % WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
        return (word ^ word >> 31) % limit

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
