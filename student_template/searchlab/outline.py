"""Lists what a model of a puzzle does, so that you can check it by hand."""

from typing import Any


def outline(problem: Any, most: int = 40) -> str:
    """The first `most` positions that are reached, each with its moves and their costs."""
    position = getattr(problem, "position", lambda state: state)
    states, lines = [problem.start], []
    for state in states:
        if problem.is_goal(state):
            lines.append(f"{position(state)} is a goal")
            continue
        lines.append(f"{position(state)}")
        for successor, cost in problem.successors(state):
            lines.append(f"    -> {position(successor)}, cost {cost}")
            if len(states) < most and successor not in states:
                states.append(successor)
    return "\n".join(lines)
