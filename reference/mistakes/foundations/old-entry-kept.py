"""Pushing an item again adds a second copy of it.

Hint: What should become of the entry that the item already has?
"""

import bisect
from typing import Any


class PriorityQueue:
    def __init__(self) -> None:
        self.entries: list[tuple[float, Any]] = []

    def push(self, item: Any, priority: float) -> None:
        bisect.insort(self.entries, (priority, item), key=lambda entry: entry[0])

    def pop(self) -> Any:
        return self.entries.pop(0)[1]

    def peek(self) -> Any:
        return self.entries[0][1]

    def __contains__(self, item: Any) -> bool:
        return any(entry[1] == item for entry in self.entries)

    def __len__(self) -> int:
        return len(self.entries)
