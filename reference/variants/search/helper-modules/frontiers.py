"""Containers that hand out their items while more are being added."""

import heapq
from collections.abc import Callable, Iterator
from typing import Any


class Frontier:
    def __init__(self) -> None:
        self.items: list[Any] = []

    def __iter__(self) -> Iterator[Any]:
        while self.items:
            yield self.take()

    def add(self, item: Any) -> None:
        self.items.append(item)

    def take(self) -> Any:
        return self.items.pop(0)


class Stack(Frontier):
    def take(self) -> Any:
        return self.items.pop()


class Ranked(Frontier):
    def __init__(self, rank: Callable[[Any], float]) -> None:
        super().__init__()
        self.rank = rank

    def add(self, item: Any) -> None:
        heapq.heappush(self.items, (self.rank(item), item))

    def take(self) -> Any:
        return heapq.heappop(self.items)[1]
