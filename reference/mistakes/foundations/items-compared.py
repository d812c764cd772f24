"""When two priorities tie, your entries go on to compare the items, and that can fail.

Hint: What could an entry hold between its priority and its item, so that no two entries tie?
"""

import bisect
from typing import Any


class PriorityQueue:
    def __init__(self) -> None:
        self.entries: list[tuple[float, Any]] = []

    def push(self, item: Any, priority: float) -> None:
        self.entries = [entry for entry in self.entries if entry[1] != item]
        bisect.insort(self.entries, (priority, item))

    def pop(self) -> Any:
        return self.entries.pop(0)[1]

    def peek(self) -> Any:
        return self.entries[0][1]

    def __contains__(self, item: Any) -> bool:
        return any(entry[1] == item for entry in self.entries)

    def __len__(self) -> int:
        return len(self.entries)
