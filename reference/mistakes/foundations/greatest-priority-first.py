"""Your priority queue hands back the item with the greatest priority.

Hint: A search wants its cheapest state next. Which end of the order is that?
"""

import bisect
from typing import Any


class PriorityQueue:
    def __init__(self) -> None:
        self.entries: list[tuple[float, Any]] = []

    def push(self, item: Any, priority: float) -> None:
        self.entries = [entry for entry in self.entries if entry[1] != item]
        bisect.insort(self.entries, (priority, item), key=lambda entry: entry[0])

    def pop(self) -> Any:
        return self.entries.pop()[1]

    def peek(self) -> Any:
        return self.entries[-1][1]

    def __contains__(self, item: Any) -> bool:
        return any(entry[1] == item for entry in self.entries)

    def __len__(self) -> int:
        return len(self.entries)
