"""The rules of depth-limited search and IDA*. They are for trees, where a state has one depth and one g."""

from abc import abstractmethod

from grader.kinds.search.case import less
from grader.kinds.strategy.case import StrategyCase
from grader.kinds.strategy.rules import Objection, Rule
from grader.scenes import Waiting
from grader.text import number


class Bounded(Rule):
    """A depth-first pass over a tree, through the states that are within a bound."""

    def __init__(self, case: StrategyCase) -> None:
        super().__init__(case)
        self.g: dict[int, float] = {0: 0}
        self.branch: list[int] = []

    @abstractmethod
    def within(self, state: int) -> bool: ...

    @abstractmethod
    def beyond(self) -> str:
        """The bound, in words."""

    def picks(self) -> list[int]:
        return self._open_from(0) if self.branch else [0] * self.within(0)

    def _open_from(self, depth: int) -> list[int]:
        """The waiting successors of the deepest state on the branch that has any, down from this depth."""
        for state in reversed(self.branch[depth:]):
            if found := [to for to, _ in self.problem.edges[state] if to in self.waiting and self.within(to)]:
                return found
        return []

    def expand(self, state: int) -> None:
        self.branch[self.problem.depths[state] :] = [state]
        if state not in self.expanded:
            self.expanded.add(state)
            self.g |= {successor: self.g[state] + cost for successor, cost in self.problem.edges[state]}
            self.waiting = [*(each for each in self.waiting if each != state), *self._successors([state])]

    def excuses(self, state: int) -> bool:
        """Code may ask again on returning to a state."""
        return state in self.branch and not self._open_from(self.problem.depths[state] + 1)

    def may_stop_at(self, goal: int) -> bool:
        return goal in self.waiting and self.within(goal)

    def objection(self, state: int) -> Objection:
        if state in self.waiting and not self.within(state):
            return "beyond-bound", f"{self.measured(state)}, beyond {self.beyond()}"
        return super().objection(state)


class Limited(Bounded):
    """A state at the limit need only be tested. Expanding it is wasted, but does no harm."""

    def within(self, state: int) -> bool:
        return self.problem.depths[state] < self.case.limit + (state in self.problem.goals)

    def beyond(self) -> str:
        return f"the limit of {self.case.limit}"

    def excuses(self, state: int) -> bool:
        at_limit = state in self.waiting and self.problem.depths[state] == self.case.limit
        return at_limit or super().excuses(state)

    def expand(self, state: int) -> None:
        if self.problem.depths[state] < self.case.limit:
            super().expand(state)
        else:
            self.waiting = list(dict.fromkeys([*self.waiting, *self._successors([state])]))

    def row(self, state: int) -> Waiting:
        return Waiting(state=state, legal=False, depth=self.problem.depths[state])


class Deepening(Bounded):
    """IDA*. A pass ends by picking the start again, if any state was beyond its bound."""

    def __init__(self, case: StrategyCase) -> None:
        super().__init__(case)
        self._set_bound(self._f(0))

    def _f(self, state: int) -> float:
        return self.g[state] + self.problem.estimates[state]

    def _set_bound(self, bound: float) -> None:
        self.bound, self.note = bound, f"The bound is {number(bound)}."

    def _is_over(self) -> bool:
        return bool(self.waiting) and not super().picks()

    def within(self, state: int) -> bool:
        return not less(self.bound, self._f(state))

    def beyond(self) -> str:
        return f"this pass's bound of {number(self.bound)}"

    def picks(self) -> list[int]:
        return super().picks() or [0] * bool(self.waiting)

    def expand(self, state: int) -> None:
        if state == 0 and self._is_over():
            self._set_bound(min(map(self._f, self.waiting)))
            self.waiting, self.expanded = [0], set()
        super().expand(state)
        if len(self.expanded) == 1 and self._is_over():
            self.expand(0)  # calls in a row count once, so a pass of the start alone merges with the next

    def objection(self, state: int) -> Objection:
        if state in self.expanded and self.picks() and not self._is_over():
            left = f"{self.measured(self.picks()[0])} was waiting within {self.beyond()}"
            return "pass-unfinished", f"{self.problem.name(state)} again while {left}"
        code, words = super().objection(state)
        return code, words + f" deeper, within {self.beyond()}" * (
            code == "wrong-pick" and not self._is_over()
        )

    def row(self, state: int) -> Waiting:
        h = self.problem.estimates[state]
        return Waiting(state=state, legal=False, g=self.g[state], h=h, f=self._f(state))
