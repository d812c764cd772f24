"""Which states are waiting, and which of them an algorithm may pick."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from grader.kinds.search.case import SearchCase, less

Priority = Callable[[float, float], float]
"""From g and h."""


class Frontier(ABC):
    """Follows a trace. It takes illegal steps too, so that a whole run can be replayed."""

    def __init__(self, case: SearchCase, ties: str) -> None:
        self.case = case
        self.ties = ties
        self.waiting: dict[int, float] = {0: 0}  # to its rank, in order of arrival
        self.g: dict[int, float] = {0: 0}

    @abstractmethod
    def expand(self, state: int) -> None: ...

    @abstractmethod
    def tied(self) -> list[int]:
        """The states that the algorithm's rule allows, in order of arrival."""

    def picks(self) -> list[int]:
        """The same, after the tie-break in force."""
        tied = self.tied()
        if self.ties == "alphabetical":
            return sorted(tied, key=self.case.states.__getitem__)[:1]
        return tied[:1] if self.ties == "fifo" else tied

    def allows(self, state: int) -> bool:
        return state in self.picks()

    def is_repeat(self, state: int) -> bool:
        return state in self.g and state not in self.waiting


class Ranked(Frontier):
    """The least rank goes first. With `unit`, g counts steps."""

    def __init__(
        self, case: SearchCase, ties: str, priority: Priority, *, unit: bool = False, reopens: bool = False
    ) -> None:
        super().__init__(case, ties)
        self.priority, self.unit, self.reopens = priority, unit, reopens
        self.waiting[0] = priority(0, case.estimates[0])
        self._heap = [(self.waiting[0], 0)]  # stale entries stay until they surface

    def expand(self, state: int) -> None:
        waiting, g, h = self.waiting, self.g, self.case.estimates
        waiting.pop(state, None)
        here = g.setdefault(state, 0)
        for successor, step in self.case.edges[state]:
            cost = here + (1 if self.unit else step)
            if successor not in g or (self.reopens and less(cost, g[successor])):
                g[successor] = cost
                waiting.pop(successor, None)
                waiting[successor] = rank = self.priority(cost, h[successor])
                heapq.heappush(self._heap, (rank, successor))

    def _least(self) -> float:
        while self.waiting.get(self._heap[0][1]) != self._heap[0][0]:
            heapq.heappop(self._heap)
        return self._heap[0][0]

    def tied(self) -> list[int]:
        least = self._least() if self.waiting else 0
        return [state for state, rank in self.waiting.items() if not less(least, rank)]

    def allows(self, state: int) -> bool:
        if self.ties != "any":
            return super().allows(state)
        return state in self.waiting and not less(self._least(), self.waiting[state])


class Branch(Frontier):
    """Depth first. With `on_push`, a state belongs to the first state that generated it."""

    def __init__(self, case: SearchCase, ties: str, *, on_push: bool = False) -> None:
        super().__init__(case, ties)
        self.on_push = on_push
        self._branch: list[list[int]] = [[0]]  # the successors of each state on the current branch

    def expand(self, state: int) -> None:
        self.waiting.pop(state, None)
        depth = self.g.setdefault(state, 0) + 1
        successors: Iterable[int] = dict.fromkeys(successor for successor, _ in self.case.edges[state])
        offered = [
            each for each in successors if each not in self.g or (each in self.waiting and not self.on_push)
        ]
        for successor in offered:
            self.waiting[successor] = self.g[successor] = depth
        self._branch.append(offered)

    def tied(self) -> list[int]:
        while self._branch:
            if open_states := [state for state in self._branch[-1] if self._is_open(state)]:
                return open_states
            self._branch.pop()
        return []

    def _is_open(self, state: int) -> bool:
        return state in self.waiting


class Passes(Branch):
    """Depth-first passes over a tree, each one level deeper. A pass ends by picking the start again."""

    def __init__(self, case: SearchCase, ties: str) -> None:
        super().__init__(case, ties)
        # The deepest level expanded. The pass before this one is a call on the start, which merges with it.
        self.limit = 1

    def expand(self, state: int) -> None:
        if state == 0 and 0 not in self.waiting:
            self.limit += 1
            self.waiting, self.g, self._branch = {}, {}, []
        super().expand(state)

    def tied(self) -> list[int]:
        return super().tied() or [0]

    def is_repeat(self, state: int) -> bool:
        return super().is_repeat(state) and not (state == 0 and self.tied() == [0])

    def _is_open(self, state: int) -> bool:
        return state in self.waiting and self.g[state] <= self.limit
