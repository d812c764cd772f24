"""Pictures of search cases and runs, for a page and for a terminal."""

from collections.abc import Callable, Sequence

from grader.kinds.search.algorithms import Algorithm
from grader.kinds.search.case import SearchCase
from grader.kinds.search.frontiers import Frontier
from grader.scenes import GraphPicture, MazePicture, SearchRun, SearchStep, Waiting
from grader.text import number


def picture(case: SearchCase, informed: bool) -> GraphPicture | MazePicture:
    if case.drawing:
        return MazePicture(rows=case.drawing.split("\n"))
    edges = [(source, target, cost) for source, steps in enumerate(case.edges) for target, cost in steps]
    return GraphPicture(
        names=[case.name(state) for state in range(len(case.states))],
        edges=edges,
        start=0,
        goals=sorted(case.goals),
        estimates=list(case.estimates) if informed else None,
        show_costs=any(cost != 1 for _, _, cost in edges) or informed,
    )


def placing(case: SearchCase) -> Callable[[int], int]:
    """From a state's number in the case to its number in the picture."""
    if not case.drawing:
        return int
    width = len(case.drawing.partition("\n")[0])
    return [row * width + column for row, column in case.states].__getitem__


def replayed(
    frontier: Frontier, algorithm: Algorithm, trace: Sequence[int], path: Sequence[int] | None, ended: bool
) -> SearchRun:
    """Steps a new frontier through a tidied trace. A run that `ended` closes with the decision to stop."""
    place = placing(frontier.case)
    steps: list[SearchStep] = []
    for state in trace:
        repeat = frontier.is_repeat(state)
        note = "It is a repeat." if repeat else "A new pass begins." if state == 0 and steps else ""
        steps.append(SearchStep(waiting=_waiting(frontier, algorithm, place), picked=place(state), note=note))
        if not repeat:
            frontier.expand(state)
    if ended:
        steps.append(SearchStep(waiting=_waiting(frontier, algorithm, place), picked=None))
    return SearchRun(steps=steps, path=[place(state) for state in path] if ended and path else None)


def _waiting(frontier: Frontier, algorithm: Algorithm, place: Callable[[int], int]) -> list[Waiting]:
    picks, measure = frontier.picks(), algorithm.measure
    rows = []
    for state in dict.fromkeys([*frontier.waiting, *picks]):
        g, h = frontier.g[state], frontier.case.estimates[state]
        rows.append(
            Waiting(
                state=place(state),
                legal=state in picks,
                depth=int(g) if measure == "depth" else None,
                g=g if measure in ("g", "f") else None,
                h=h if algorithm.informed else None,
                f=g + h if measure == "f" else None,
            )
        )
    return rows


def case_text(case: SearchCase, informed: bool, most: int = 24) -> str:
    """The maze, or a line per state with its successors."""
    if case.drawing:
        return case.drawing
    lines = []
    for state, steps in enumerate(case.edges[:most]):
        facts = ["start"] * (state == 0) + ["goal"] * (state in case.goals)
        facts += [f"h = {number(case.estimates[state])}"] * informed
        label = f"{case.name(state)} ({', '.join(facts)})" if facts else case.name(state)
        lines.append((label, ", ".join(f"{case.name(target)} ({number(cost)})" for target, cost in steps)))
    width = max(len(label) for label, _ in lines)
    rows = [f"{label:{width}} -> {steps}" if steps else label for label, steps in lines]
    return "\n".join(rows + ["..."] * (len(case.states) > most))
