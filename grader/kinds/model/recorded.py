"""A puzzle whose rules are whatever the reference does: an author's own, or any puzzle in a release."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Self

from pydantic import model_validator

from grader.kinds.model.graph import Position, PositionGraph
from grader.kinds.model.puzzle import Move, Puzzle, Symmetries
from grader.record import Settings


class Traits(Settings):
    """What the reference's graph cannot tell. Each means what it does in `Puzzle`."""

    rule: str = Puzzle.rule
    goal: str = Puzzle.goal
    unordered: bool = False
    whole: bool = True
    symmetries: Symmetries = ()

    @model_validator(mode="after")
    def _symmetries_are_a_group(self) -> Self:
        known = set(self.symmetries)
        if any(sorted(each) != [*range(len(self.symmetries[0]))] or not self.unordered for each in known):
            raise ValueError("`symmetries` need `unordered = true`, and each lists every place from 0 once")
        if any(tuple(a[place] for place in b) not in known for a in known for b in known):
            raise ValueError("`symmetries` must be complete, with the one that moves nothing")
        return self


class Recorded(Puzzle):
    def __init__(self, graph: PositionGraph, traits: Traits, keys: Mapping[Position, Position]) -> None:
        self.keys = keys
        vars(self).update({name: getattr(traits, name) for name in Traits.model_fields})
        self.graph = replace(graph, positions=[*map(self.key, graph.positions)])
        self.start = self.graph.positions[0]

    def key(self, position: Position) -> Position:
        return self.keys.get(position, position)

    def is_goal(self, position: Position) -> bool:
        return self.graph.nodes[self.key(position)] in self.graph.goals

    def moves(self, position: Position) -> Iterable[Move]:
        steps = self.graph.moves.get(self.graph.nodes[self.key(position)], {})
        return [Move(self.graph.positions[node], cost=cost) for node, cost in steps.items()]
