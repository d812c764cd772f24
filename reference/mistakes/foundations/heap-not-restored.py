"""You change or remove an entry inside your heap, and the list is no longer a heap.

Hint: What do `heappush` and `heappop` assume about the list? What restores that?
"""

import heapq
import itertools
from typing import Any


class PriorityQueue:
    def __init__(self) -> None:
        self.entries: list[list[Any]] = []
        self.counter = itertools.count()

    def push(self, item: Any, priority: float) -> None:
        for entry in self.entries:
            if entry[2] == item:
                entry[0] = priority
                return
        heapq.heappush(self.entries, [priority, next(self.counter), item])

    def pop(self) -> Any:
        return heapq.heappop(self.entries)[2]

    def peek(self) -> Any:
        return self.entries[0][2]

    def __contains__(self, item: Any) -> bool:
        return any(entry[2] == item for entry in self.entries)

    def __len__(self) -> int:
        return len(self.entries)
