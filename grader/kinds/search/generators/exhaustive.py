"""Every small graph. The secret renames and rescales them, and changes nothing else."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from random import Random

from grader.kinds.search.generators.graphs import NAMES
from searchlab.graph import Graph

Successors = tuple[tuple[int, ...], ...]
"""Of each state but the goal, which is the last. The start is the first."""

COSTS = (1, 2, 3, 5)
MOST_STATES = 4


def graphs(rng: Random, states: int = 4, back_to_start: bool = True) -> Iterator[Graph]:
    """Each solvable graph of up to this many states, in every order of successors."""
    if not 2 <= states <= MOST_STATES:
        raise ValueError(f"`states` must be from 2 to {MOST_STATES}")
    # The names keep their order, since code may break ties by it.
    names, scale, fixed = sorted(rng.sample(NAMES, states)), rng.randint(1, 9), Random(0)
    for shape in (shape for size in range(2, states + 1) for shape in _graph_shapes(size)):
        if back_to_start or not any(0 in targets for targets in shape):
            own = fixed.sample(names, len(shape) + 1)
            edges: dict[str, list[tuple[str, float]]] = {
                name: [(own[target], scale * fixed.choice(COSTS)) for target in targets]
                for name, targets in zip(own, (*shape, ()), strict=True)
            }
            # No step costs less than `scale`, so these estimates are consistent.
            estimates: dict[str, float] = {name: scale * fixed.randint(0, 1) for name in own[:-1]}
            yield Graph(own[0], frozenset(own[-1:]), edges, estimates)


def successors(rng: Random) -> Iterator[Graph]:
    """A state with two or three successors of different sorts, in every order.

    The sorts are the start, the state's parent, a state that is waiting, a new one and the goal.
    """
    scale, names = rng.randint(1, 9), sorted(rng.sample(NAMES, 6))
    start, parent, state, waiting, new, goal = Random(0).sample(names, 6)
    for above in (start, parent):
        sorts = dict.fromkeys([start, above, waiting, new, goal])
        for targets in (*permutations(sorts, 2), *permutations(sorts, 3)):
            # Where the state is a child of the start, the second entry replaces the first.
            steps = {start: {parent: 2}} | {above: {state: 2, waiting: 3}}
            steps |= {state: dict.fromkeys(targets, 3), waiting: {goal: 9}, goal: {}}
            steps |= {new: {goal: 1}} if new in targets else {}
            edges: dict[str, list[tuple[str, float]]] = {
                name: [(target, scale * cost) for target, cost in row.items()] for name, row in steps.items()
            }
            estimates: dict[str, float] = {
                start: 3 * scale,
                above: 3 * scale,
                state: scale,
                waiting: 2 * scale,
            }
            yield Graph(start, frozenset([goal]), edges, estimates)


@cache
def _graph_shapes(size: int) -> list[Successors]:
    """Those in which every state is reached. Of two that differ only in their numbering, one is kept."""
    goal = size - 1
    choices = [
        [order for count in range(size) for order in permutations(sorted({*range(size)} - {state}), count)]
        for state in range(goal)
    ]
    shapes = []
    for shape in product(*choices):
        found = [0]
        for state in found:  # grows as states are found
            found += [target for target in (*shape, ())[state] if target not in found]
        if goal in found and [state for state in found if state != goal] == [*range(goal)]:
            shapes.append(shape)
    return shapes
