"""The rules for partial credit."""

from collections.abc import Sequence
from itertools import takewhile


def set_credit(hits: int, wrong: int, wanted: int, others: int) -> float:
    """Each wrong pick cancels a right one, or more where few picks are wrong, so picking all earns 0."""
    if not wanted:
        return float(not wrong)
    return max(0.0, hits / wanted - wrong / max(1, min(wanted, others)))


def agreement(given: Sequence[object], right: Sequence[object]) -> int:
    """How many steps are right before the first wrong one."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(given, right, strict=False))))


def order_credit(given: Sequence[str], right: Sequence[str]) -> float:
    """The share of steps before the first wrong one. The first step is the start, which earns nothing."""
    if tuple(given) == tuple(right):
        return 1.0
    return max(0, agreement(given, right) - 1) / max(len(given) - 1, len(right) - 1, 1)
