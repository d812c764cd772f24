"""Your container hands items back from the wrong end.

Hint: Push A and then B. Which should come out of a stack first, and which out of a queue?
"""

from typing import Any


class Queue:
    def __init__(self) -> None:
        self.items: list[Any] = []

    def push(self, item: Any) -> None:
        self.items.append(item)

    def pop(self) -> Any:
        return self.items.pop()

    def peek(self) -> Any:
        return self.items[-1]

    def __len__(self) -> int:
        return len(self.items)


class Stack(Queue):
    def push(self, item: Any) -> None:
        self.items.insert(0, item)
