"""Which state each strategy may expand next. A rule follows a trace, and is told only of legal steps."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable

from grader.kinds.search.case import less
from grader.kinds.search.frontiers import Branch
from grader.kinds.strategy.case import StrategyCase
from grader.scenes import Waiting
from grader.text import number

Objection = tuple[str, str]
"""A code, and the words that follow "you expanded"."""


class Rule(ABC):
    note = ""
    """What a reader of the replay should know at this step."""

    def __init__(self, case: StrategyCase) -> None:
        self.case, self.problem = case, case.problem
        self.waiting: Collection[int] = [0]
        self.expanded: set[int] = set()

    @abstractmethod
    def picks(self) -> list[int]:
        """The states that may be expanded next. With none, the search may give up."""

    @abstractmethod
    def expand(self, state: int) -> None: ...

    def excuses(self, state: int) -> bool:
        """Whether right code may ask for this state's successors now, though it is no pick."""
        return False

    def may_stop_at(self, goal: int) -> bool:
        return goal in self.waiting

    def objection(self, state: int) -> Objection:
        if state in self.expanded:
            return "repeat", f"{self.problem.name(state)} a second time"
        if state not in self.waiting or not self.picks():
            return "not-waiting", f"{self.problem.name(state)}, which was not waiting"
        return "wrong-pick", f"{self.measured(state)} while {self.measured(self.picks()[0])} was waiting"

    def row(self, state: int) -> Waiting:
        return Waiting(state=state, legal=False, h=self.problem.estimates[state])

    def measured(self, state: int) -> str:
        row, name = self.row(state), self.problem.name(state)
        measures = [f"depth {row.depth}"] * (row.depth is not None)
        if row.h is not None:
            measures.append(f"h = {number(row.h)}" if row.f is None else f"f = {number(row.f)}")
        if not measures:
            return name
        return (
            f"{name} with {', '.join(measures)}" if name.endswith(")") else f"{name} ({', '.join(measures)})"
        )

    def _successors(self, states: Iterable[int], unless: Collection[int] = ()) -> list[int]:
        found = (successor for state in states for successor, _ in self.problem.edges[state])
        return [successor for successor in dict.fromkeys(found) if successor not in unless]

    def _least(self, states: Collection[int]) -> list[int]:
        h = self.problem.estimates
        least = min((h[state] for state in states), default=0)
        return [state for state in states if not less(least, h[state])]


class Walk(Rule):
    """Only the successors of the last state are waiting."""

    here = 0

    def picks(self) -> list[int]:
        return self._least(self.waiting)

    def expand(self, state: int) -> None:
        self.here = state
        self.expanded.add(state)
        self.waiting = self._successors([state], unless=self.expanded)

    def objection(self, state: int) -> Objection:
        if self.expanded and state not in self.expanded and state not in self.waiting:
            name = self.problem.name
            return (
                "backtracked",
                f"{name(state)}, though you stood at {name(self.here)}, which does not lead there",
            )
        return super().objection(state)


class Climb(Rule):
    """Depth first, and among the deepest state's waiting successors, the least h."""

    def __init__(self, case: StrategyCase, on_push: bool) -> None:
        super().__init__(case)
        self.branch = Branch(case.problem, "any", on_push=on_push)
        self.waiting = self.branch.waiting

    def picks(self) -> list[int]:
        return self._least(self.branch.tied())

    def expand(self, state: int) -> None:
        if state not in self.expanded:
            self.expanded.add(state)
            self.branch.expand(state)

    def excuses(self, state: int) -> bool:
        return state in self.expanded

    def row(self, state: int) -> Waiting:
        return super().row(state).model_copy(update={"depth": int(self.branch.g[state])})


class Lottery(Rule):
    """Any waiting state will do. Whether each gets its chance shows only over many runs."""

    def picks(self) -> list[int]:
        return list(self.waiting)

    def expand(self, state: int) -> None:
        self.expanded.add(state)
        found = dict.fromkeys([*self.waiting, *self._successors([state])])
        self.waiting = [each for each in found if each not in self.expanded]

    def excuses(self, state: int) -> bool:
        return state in self.expanded

    def row(self, state: int) -> Waiting:
        return Waiting(state=state, legal=False)


class Beam(Rule):
    """The trace itself shows which of the tied candidates were kept. A dropped state `returns`, or not."""

    def __init__(self, case: StrategyCase, returns: bool) -> None:
        super().__init__(case)
        self.returns = returns
        self.generated = {0}
        self.kept: list[int] = []
        """The states of this level that have been expanded."""
        self.previous: list[int] = []
        self.depth = 0
        self._begin_level([0])

    def _begin_level(self, candidates: list[int]) -> None:
        self.waiting = candidates
        self.generated.update(candidates)
        self.size = min(self.case.width, len(candidates))
        estimates = sorted(self.problem.estimates[state] for state in candidates)
        self.worst_kept = estimates[self.size - 1] if candidates else 0
        self.note = f"Level {self.depth} keeps {self.size} of {len(candidates)}."

    def picks(self) -> list[int]:
        h = self.problem.estimates
        certain = [state for state in self.waiting if less(h[state], self.worst_kept)]
        if len(self.kept) + len(certain) == self.size:
            return certain
        return sorted(
            (state for state in self.waiting if not less(self.worst_kept, h[state])), key=h.__getitem__
        )

    def expand(self, state: int) -> None:
        if state in self.expanded:
            return
        self.expanded.add(state)
        self.kept.append(state)
        self.waiting = [each for each in self.waiting if each != state]
        if len(self.kept) == self.size:
            self.previous, self.kept, self.depth = self.kept, [], self.depth + 1
            self._begin_level(
                self._successors(self.previous, self.expanded if self.returns else self.generated)
            )

    def excuses(self, state: int) -> bool:
        return state in (self.kept or self.previous)

    def may_stop_at(self, goal: int) -> bool:
        return goal in self.waiting or goal in self._successors(self.kept)

    def objection(self, state: int) -> Objection:
        name, width = self.problem.name(state), self.case.width
        if state in self.expanded:
            return super().objection(state)
        if state in self.waiting:
            better = self.measured(self.picks()[0])
            return (
                "outside-beam",
                f"{self.measured(state)}, but with a width of {width} its place goes to {better}",
            )
        if state in self._successors(self.kept):
            left = self.measured(self.picks()[0])
            return "level-unfinished", f"{name}, of the next level, while {left} was still in the beam"
        if state in self.generated:
            return "dropped", f"{name}, which a beam of width {width} had dropped"
        return super().objection(state)
