"""Simpler search cases of the same sort, for shrinking a counterexample."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from string import ascii_uppercase

from grader.kinds.search.case import SearchCase
from searchlab.maze import Maze

LETTERS = [letter for letter in ascii_uppercase if letter not in "SG"]
MOST_STATES_TO_SHRINK = 400


def complexity(case: SearchCase) -> tuple[float, ...]:
    """What "simpler" means."""
    numbers = [*case.estimates, *(cost for steps in case.edges for _, cost in steps)]
    fractions = sum(value != int(value) for value in numbers)
    long_names = sum(len(str(state)) > 1 for state in case.states) + (case.states[0] != "S")
    return len(case.states), case.edge_count, len(case.drawing), long_names, fractions, sum(numbers)


def simpler_cases(case: SearchCase) -> Iterator[SearchCase]:
    if len(case.states) > MOST_STATES_TO_SHRINK or not all(h < float("inf") for h in case.estimates):
        return
    limit, sort = complexity(case), _sort(case)
    for candidate in _smaller_mazes(case) if case.drawing else map(_renamed, _smaller_graphs(case)):
        if complexity(candidate) < limit and _sort(candidate) == sort:
            yield candidate


def _sort(case: SearchCase) -> tuple[bool, ...]:
    """What must stay as it is, for a candidate to be the same sort of case."""
    return case.solvable, 0 in case.goals, bool(case.goals), case.admissible, case.consistent


def _smaller_mazes(case: SearchCase) -> Iterator[SearchCase]:
    yield _renamed(case)
    rows = case.drawing.split("\n")
    drawings = [rows[:row] + rows[row + 1 :] for row in range(len(rows))]
    drawings += [[row[:column] + row[column + 1 :] for row in rows] for column in range(len(rows[0]))]
    texts = ["\n".join(drawing) for drawing in drawings]
    for place, symbol in enumerate(case.drawing):
        for other in "#" if symbol == "." else "#." if symbol.isdigit() else "":
            texts.append(case.drawing[:place] + other + case.drawing[place + 1 :])
    for text in texts:
        if "S" in text:
            yield SearchCase.of(Maze.parse(text, case.diagonal))


def _smaller_graphs(case: SearchCase) -> Iterator[SearchCase]:
    others = range(1, len(case.states))
    chunk = max(1, len(others) // 2)
    while chunk:
        yield from (_without(case, others[first : first + chunk]) for first in range(0, len(others), chunk))
        chunk //= 2
    for state in others:
        if state not in case.goals:
            yield _without(_bypassing(case, state), [state])
            estimates = tuple(0 if number == state else h for number, h in enumerate(case.estimates))
            for goal in case.goals - {0}:
                yield _without(replace(case, goals=case.goals | {state}, estimates=estimates), [goal])
    for successor, _ in case.edges[0]:
        if successor:
            yield _reordered(case, [successor, *(state for state in others if state != successor)])
    yield from _fewer_edges(case)
    yield from _smaller_numbers(case)


def _fewer_edges(case: SearchCase) -> Iterator[SearchCase]:
    forward = tuple(
        tuple(
            step for step in steps if case.depths.get(step[0], 0) >= case.depths.get(source, len(case.states))
        )
        for source, steps in enumerate(case.edges)
    )
    yield replace(case, edges=forward)
    for source in range(len(case.edges)):
        yield _with_steps(case, source, ())
    for source, steps in enumerate(case.edges):
        yield from (_with_steps(case, source, steps[:n] + steps[n + 1 :]) for n in range(len(steps)))


def _smaller_numbers(case: SearchCase) -> Iterator[SearchCase]:
    yield replace(case, estimates=(0,) * len(case.states))
    for divisor in (100, 10, 4, 2, 1.5, 1):
        edges = tuple(
            tuple((target, max(1, round(cost / divisor)) if cost else 0) for target, cost in steps)
            for steps in case.edges
        )
        yield replace(case, edges=edges, estimates=tuple(int(h / divisor) for h in case.estimates))
    for state, h in enumerate(case.estimates):
        for lower in dict.fromkeys((0, int(h / 2))):
            yield replace(case, estimates=(*case.estimates[:state], lower, *case.estimates[state + 1 :]))
    for source, steps in enumerate(case.edges):
        for n, (target, cost) in enumerate(steps):
            for cheaper in dict.fromkeys((1, max(1, int(cost / 2)))):
                yield _with_steps(case, source, (*steps[:n], (target, cheaper), *steps[n + 1 :]))


def _with_steps(case: SearchCase, source: int, steps: tuple[tuple[int, float], ...]) -> SearchCase:
    return replace(case, edges=(*case.edges[:source], steps, *case.edges[source + 1 :]))


def _bypassing(case: SearchCase, state: int) -> SearchCase:
    """Each path through `state` becomes one edge, where there is none yet."""
    edges = []
    for source, steps in enumerate(case.edges):
        direct = {source, *(target for target, _ in steps)}
        beyond = [step for step in case.edges[state] if step[0] not in direct]
        joined: list[tuple[int, float]] = []
        for target, cost in steps:
            joined += [(end, cost + more) for end, more in beyond] if target == state else [(target, cost)]
        edges.append(tuple(joined))
    return replace(case, edges=tuple(edges))


def _without(case: SearchCase, removed: Collection[int]) -> SearchCase:
    return _reordered(case, [state for state in range(len(case.states)) if state not in removed])


def _reordered(case: SearchCase, kept: list[int]) -> SearchCase:
    numbers = {old: new for new, old in enumerate(kept)}
    return SearchCase(
        tuple(case.states[old] for old in kept),
        tuple(tuple((numbers[t], cost) for t, cost in case.edges[old] if t in numbers) for old in kept),
        frozenset(numbers[goal] for goal in case.goals if goal in numbers),
        tuple(case.estimates[old] for old in kept),
    )


def _renamed(case: SearchCase) -> SearchCase:
    """S, then letters, with G for a goal. States that play no part are dropped."""
    case = _reordered(case, sorted({*case.depths, *(() if case.solvable else sorted(case.goals)[:1])}))
    goal = min(case.goals - {0}, default=None)
    names = (f"{letter}{lap or ''}" for lap in range(len(case.states)) for letter in LETTERS)
    states = [
        "S" if state == 0 else "G" if state == goal else next(names) for state in range(len(case.states))
    ]
    return replace(case, states=tuple(states))
