"""Pictures of search cases and runs, for a page and for a terminal."""

from collections.abc import Callable

from grader.kinds.search.case import SearchCase
from grader.scenes import GraphPicture, MazePicture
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
    """A function from a state's number in the case to its number in the picture."""
    if not case.drawing:
        return int
    width = len(case.drawing.partition("\n")[0])
    return [row * width + column for row, column in case.states].__getitem__


def case_text(case: SearchCase, informed: bool, most: int = 24) -> str:
    """The maze, or a line per state with its successors."""
    if case.drawing:
        return case.drawing
    lines = []
    for state, steps in enumerate(case.edges[:most]):
        facts = (["start"] if state == 0 else []) + (["goal"] if state in case.goals else [])
        if informed:
            facts.append(f"h = {number(case.estimates[state])}")
        label = f"{case.name(state)} ({', '.join(facts)})" if facts else case.name(state)
        lines.append((label, ", ".join(f"{case.name(target)} ({number(cost)})" for target, cost in steps)))
    width = max(len(label) for label, _ in lines)
    rows = [f"{label:{width}} -> {steps}" if steps else label for label, steps in lines]
    return "\n".join(rows + (["..."] if len(case.states) > most else []))
