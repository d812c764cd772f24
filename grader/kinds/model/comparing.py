"""Finds where a student's graph departs from the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import isclose
from typing import Literal, NamedTuple

from grader.kinds.model.graph import Position, PositionGraph, route_to
from grader.kinds.model.puzzle import Puzzle

Code = Literal["illegal-move", "wrong-cost", "missing-move", "false-goal", "missed-goal"]


class Difference(NamedTuple):
    code: Code
    node: int
    """Where it is, in the student's graph."""
    key: Position = None
    """Where the move leads."""
    target: int | None = None
    """The same in the student's graph, if the move is there."""


class ReplayedSolution(NamedTuple):
    """A solution, and its first step on which the student's model and the rules disagree."""

    route: list[int]
    is_students: bool
    step: int
    difference: Difference


@dataclass(frozen=True)
class ModelComparison:
    """The two graphs must start at the same position."""

    puzzle: Puzzle
    student: PositionGraph

    @cached_property
    def keys(self) -> list[Position]:
        return [*map(self.puzzle.key, self.student.positions)]

    def legal_moves(self, node: int) -> dict[Position, float] | None:
        """The moves that the rules allow.

        None at a goal, and beyond the part of a vast puzzle that is explored.
        """
        rules = self.puzzle.graph
        steps = rules.moves.get(rules.nodes[self.keys[node]])
        return None if steps is None else {rules.positions[target]: cost for target, cost in steps.items()}

    @cached_property
    def parents(self) -> dict[int, int]:
        """The nodes that legal moves reach, the nearest first, each with the node before it."""
        parents, found = {0: 0}, [0]
        for node in found:
            legal = self.legal_moves(node) or {}
            for target in self.student.moves.get(node, ()):
                if target not in parents and self.keys[target] in legal:
                    parents[target] = node
                    found.append(target)
        return parents

    def route_to(self, node: int) -> list[int]:
        return route_to(node, self.parents)

    @cached_property
    def differences(self) -> list[Difference]:
        """The nearest to the start first."""
        return [difference for node in self.parents for difference in self._differences_at(node)]

    def _differences_at(self, node: int) -> Iterator[Difference]:
        rules = self.puzzle.graph
        if (claimed := node in self.student.goals) != (rules.nodes[self.keys[node]] in rules.goals):
            yield Difference("false-goal" if claimed else "missed-goal", node)
        legal, offered = self.legal_moves(node), self.student.moves.get(node)
        if legal is None or offered is None:
            return
        for target, cost in offered.items():
            if (key := self.keys[target]) not in legal:
                yield Difference("illegal-move", node, key, target)
            elif not isclose(cost, legal[key], abs_tol=1e-9):
                yield Difference("wrong-cost", node, key, target)
        reached = {self.keys[target] for target in offered}
        yield from (Difference("missing-move", node, key) for key in legal if key not in reached)

    @property
    def is_complete(self) -> bool:
        """Whether the student's model was expanded wherever the rules were."""
        return all(node in self.student.moves or self.legal_moves(node) is None for node in self.parents)

    @cached_property
    def symmetric_twins(self) -> tuple[int, int] | None:
        """Two nodes that should be one."""
        firsts: dict[Position, int] = {}
        pairs = ((firsts.setdefault(self.keys[node], node), node) for node in self.parents)
        return next((pair for pair in pairs if pair[0] != pair[1]), None)

    @cached_property
    def finds_the_best(self) -> bool:
        """Whether the student's cheapest solution is legal and as cheap as any, or rightly does not exist."""
        rules, own = self.puzzle.graph, self.student.solution
        if own is None or rules.solution is None:
            return own is rules.solution
        cheapest = isclose(self.student.cost(own), rules.cost(rules.solution), abs_tol=1e-9)
        return cheapest and not self._broken_solution()

    @cached_property
    def replay(self) -> ReplayedSolution | None:
        """The student's solution if it breaks a rule, or else a cheaper one that the model misses."""
        return None if self.finds_the_best else self._broken_solution() or self._missed_solution()

    def _broken_solution(self) -> ReplayedSolution | None:
        route = self.student.solution or []
        for step, (node, target) in enumerate(pairwise([*route, None]), 1):
            if node not in self.parents:
                break
            for difference in self._differences_at(node):
                if difference.code != "missing-move" and difference.target in (None, target):
                    return ReplayedSolution(route, True, step - (difference.target is None), difference)
        return None

    def _missed_solution(self) -> ReplayedSolution | None:
        rules, node = self.puzzle.graph, 0
        route = rules.solution or []
        for step, key in enumerate([*(rules.positions[each] for each in route[1:]), None], 1):
            for difference in self._differences_at(node) if route else ():
                if difference.key in (None, key):
                    return ReplayedSolution(route, False, step - (difference.key is None), difference)
            onward = [target for target in self.student.moves.get(node, ()) if self.keys[target] == key]
            if not onward:
                break
            node = onward[0]
        return None
