"""The two sorts of case: a survey of states with their distances, and some searches to be made quick."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from grader.kinds.heuristic.domains import DOMAINS, MOST_STATES, Context, Domain, Instance, State
from grader.kinds.heuristic.own_problem import OwnSurvey
from grader.sandbox.inside.harnesses.heuristic import SEPARATOR


@dataclass(frozen=True)
class Survey:
    """States, and steps between them. It is all packed in bytes, since it may hold a whole state space."""

    problem: str
    context: Context
    packed_states: bytes
    packed_bounds: bytes
    packed_steps: bytes

    @classmethod
    def around(
        cls, domain: Domain, context: Context, known: Mapping[State, int], radius: int = 0
    ) -> "Survey":
        """Known states with their bounds, and their successors; and those of any found within `radius`."""
        states, bounds, steps = list(known), array("i", known.values()), array("i")
        numbers = {state: number for number, state in enumerate(states)}
        problem = domain.problem(Instance(states[0], context))
        for number, state in enumerate(states):  # grows as states are found
            if number < len(known) or bounds[number] < radius:
                for successor, cost in problem.successors(state):
                    if (other := numbers.setdefault(successor, len(states))) == len(states):
                        states.append(successor)
                        bounds.append(bounds[number] + cost)  # only a puzzle has others, and its moves undo
                    steps.extend((number, other, cost))
            if len(states) > MOST_STATES:
                raise ValueError(f"the survey has more than the limit of {MOST_STATES:,} states")
        return cls(
            domain.name, context, SEPARATOR.join(map(bytes, states)), bounds.tobytes(), steps.tobytes()
        )

    @classmethod
    def of(cls, domain: Domain, instance: Instance) -> "Survey":
        return cls.around(domain, *domain.region(instance))

    @property
    def states(self) -> list[bytes]:
        return self.packed_states.split(SEPARATOR)

    @property
    def bounds(self) -> Sequence[int]:
        """The cost of a solution from each state. It is the least, except far out in a sampled space."""
        return memoryview(self.packed_bounds).cast("i")

    @property
    def steps(self) -> tuple[Sequence[int], Sequence[int], Sequence[int]]:
        """Their sources, targets and costs."""
        numbers = memoryview(self.packed_steps).cast("i")
        return numbers[0::3], numbers[1::3], numbers[2::3]

    def state(self, number: int) -> State:
        return tuple(self.states[number])

    def is_goal(self, number: int) -> bool:
        state = self.state(number)
        return bool(DOMAINS[self.problem].problem(Instance(state, self.context)).is_goal(state))

    def parts(self) -> Iterator["Survey"]:
        """The steps in runs that double in length, so that the earliest flaw is in the smallest run."""
        sources, targets, costs = self.steps
        if len(sources) == 1:
            yield from (self._only([state], []) for state in range(len(self.bounds)))
            return
        first = 0
        while first < len(sources):
            run = slice(first, first := max(1, 2 * first))
            steps = list(zip(sources[run], targets[run], costs[run], strict=True))
            yield self._only(list(dict.fromkeys(end for step in steps for end in step[:2])), steps)

    def _only(self, kept: list[int], steps: list[tuple[int, int, int]]) -> "Survey":
        new, states, bounds = {old: number for number, old in enumerate(kept)}, self.states, self.bounds
        renumbered = ((new[source], new[target], cost) for source, target, cost in steps)
        return replace(
            self,
            packed_states=SEPARATOR.join(states[old] for old in kept),
            packed_bounds=array("i", (bounds[old] for old in kept)).tobytes(),
            packed_steps=array("i", chain.from_iterable(renumbered)).tobytes(),
        )


@dataclass(frozen=True)
class Searches:
    problem: str
    searches: tuple[tuple[State, Context, int], ...]
    """Each one's start, context, and least cost."""

    @classmethod
    def of(cls, domain: Domain, instances: Sequence[Instance]) -> "Searches":
        if not instances:
            raise ValueError("`starts` is empty; give at least one")
        return cls(domain.name, tuple((*each, domain.least_cost(each)) for each in instances))


HeuristicCase = Survey | OwnSurvey | Searches
