"""A state with two parents takes two places in your beam.

Hint: Is your level a collection of paths, or of states?
"""

from typing import Any


def beam_search(problem: Any, heuristic: Any, width: int) -> Any:
    beam, kept = [[problem.start]], {problem.start}
    while beam:
        if found := [path for path in beam if problem.is_goal(path[-1])]:
            return found[0]
        longer = [
            [*path, child] for path in beam for child, _ in problem.successors(path[-1]) if child not in kept
        ]
        beam = sorted(longer, key=lambda path: heuristic(path[-1]))[:width]
        kept.update(path[-1] for path in beam)
    return None
