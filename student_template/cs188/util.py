"""Stands in for the `util` module of the CS188 projects, where a submission has none of its own.

Solutions reach into `list` and `heap`, so their layout is part of the interface.
"""

import heapq
import random
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn


class Stack:
    """The newest item is last in `list`, and comes out first."""

    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list.append(item)

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list

    is_empty = isEmpty


class Queue:
    """The oldest item is last in `list`, and comes out first."""

    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list[:0] = [item]

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list

    is_empty = isEmpty


class PriorityQueue:
    """The least priority comes out first, and of equals the oldest. `heap` holds (priority, count, item)."""

    def __init__(self) -> None:
        self.heap: list[tuple[Any, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[2]

    def isEmpty(self) -> bool:
        return not self.heap

    is_empty = isEmpty

    def update(self, item: Any, priority: Any) -> None:
        """Add the item, or lower the priority of an equal one."""
        place = next((place for place, entry in enumerate(self.heap) if entry[2] == item), None)
        if place is None:
            self.push(item, priority)
        elif priority < self.heap[place][0]:
            self.heap[place] = (priority, self.heap[place][1], item)
            heapq.heapify(self.heap)


class PriorityQueueWithFunction(PriorityQueue):
    """Works out each item's priority, so that it can be used in place of a stack or a queue."""

    def __init__(self, priorityFunction: Callable[[Any], Any]) -> None:
        super().__init__()
        self.priorityFunction = priorityFunction

    def push(self, item: Any) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(dict[Any, Any]):
    """Looking up a missing key adds it, with the value 0."""

    def __missing__(self, key: Hashable) -> Any:
        return self.setdefault(key, 0)

    def argMax(self) -> Any:
        return max(self, key=self.__getitem__, default=None)

    def sortedKeys(self) -> list[Any]:
        return sorted(self, key=self.__getitem__, reverse=True)

    def totalCount(self) -> Any:
        return sum(self.values())

    def incrementAll(self, keys: Sequence[Hashable], count: float) -> None:
        for key in keys:
            self[key] += count

    def divideAll(self, divisor: float) -> None:
        self.update({key: value / divisor for key, value in self.items()})

    def normalize(self) -> None:
        self.divideAll(self.totalCount() or 1)

    def copy(self) -> "Counter":
        return Counter(self)

    arg_max, sorted_keys, total_count = argMax, sortedKeys, totalCount
    increment_all, divide_all = incrementAll, divideAll


def manhattanDistance(xy1: Sequence[float], xy2: Sequence[float]) -> float:
    return abs(xy1[0] - xy2[0]) + abs(xy1[1] - xy2[1])


def nearestPoint(pos: Sequence[float]) -> tuple[int, int]:
    return int(pos[0] + 0.5), int(pos[1] + 0.5)


def matrixAsList(matrix: Any, value: Any = True) -> list[tuple[int, int]]:
    return [(x, y) for x, line in enumerate(matrix) for y, held in enumerate(line) if held == value]


def flipCoin(p: float) -> bool:
    return p > random.random()


def lookup(name: str, namespace: Mapping[str, Any]) -> Any:
    """What `name` means in the namespace, or in a module that it holds. `module.name` is imported."""
    module, _, member = name.rpartition(".")
    if module:
        return getattr(import_module(module), member)
    for scope in [namespace, *(vars(each) for each in namespace.values() if isinstance(each, ModuleType))]:
        if name in scope:
            return scope[name]
    raise NameError(f"name {name!r} is not defined")


def raiseNotDefined() -> NoReturn:
    sys.exit("This part is not written yet.")


# As the snake_case edition spells them.
manhattan_distance, nearest_point, matrix_as_list = manhattanDistance, nearestPoint, matrixAsList
flip_coin, raise_not_defined = flipCoin, raiseNotDefined

# No graded code needs these, but the rest of a file may import them.
FixedRandom = TimeoutFunction = TimeoutFunctionException = arrayInvert = chooseFromDistribution = None
getProbability = mutePrint = normalize = nSample = pause = None
sample = sampleFromCounter = sign = unmutePrint = None
