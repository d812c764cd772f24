"""Your containers share their items: a new one holds what an earlier one left behind.

Hint: Is your list made once for the class, or as a default argument, rather than once for each container?
"""

from typing import Any, ClassVar


class Stack:
    items: ClassVar[list[Any]] = []

    def push(self, item: Any) -> None:
        self.items.append(item)

    def pop(self) -> Any:
        return self.items.pop()

    def peek(self) -> Any:
        return self.items[-1]

    def __len__(self) -> int:
        return len(self.items)
