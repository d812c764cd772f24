"""Stands in for the `utils.py` that aima-python's searches and games import, where none was handed in."""

import heapq
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any


def is_in(item: Any, items: Iterable[Any]) -> bool:
    return any(each is item for each in items)


def distance(a: Sequence[float], b: Sequence[float]) -> float:
    return math.dist(a, b)


def vector_add(a: Sequence[float], b: Sequence[float]) -> tuple[float, ...]:
    return tuple(map(operator.add, a, b))


def memoize(fn: Callable[..., Any], slot: str | None = None, maxsize: int = 32) -> Callable[..., Any]:
    """Remembers each result. With `slot`, it is kept in that attribute of the first argument."""
    if slot is None:
        return cache(fn)

    def remembering(first: Any, *others: Any) -> Any:
        if not hasattr(first, slot):
            setattr(first, slot, fn(first, *others))
        return getattr(first, slot)

    return remembering


class PriorityQueue:
    """Hands out the item with the least `f`, or the greatest. An item's priority is `queue[item]`."""

    def __init__(self, order: str = "min", f: Callable[[Any], Any] = lambda item: item) -> None:
        self.heap: list[tuple[Any, Any]] = []
        self.f = f if order == "min" else lambda item: -f(item)

    def append(self, item: Any) -> None:
        heapq.heappush(self.heap, (self.f(item), item))

    def extend(self, items: Iterable[Any]) -> None:
        for item in items:
            self.append(item)

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[1]

    def __len__(self) -> int:
        return len(self.heap)

    def __contains__(self, item: Any) -> bool:
        return any(each == item for _, each in self.heap)

    def __getitem__(self, item: Any) -> Any:
        return self.heap[self._place(item)][0]

    def __delitem__(self, item: Any) -> None:
        del self.heap[self._place(item)]
        heapq.heapify(self.heap)

    def _place(self, item: Any) -> int:
        for place, (_, each) in enumerate(self.heap):
            if each == item:
                return place
        raise KeyError(item)
