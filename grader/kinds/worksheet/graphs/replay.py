"""A written order or path, replayed beside the right run."""

from collections.abc import Sequence
from typing import Any

from grader.kinds.worksheet.credit import agreement
from grader.kinds.worksheet.graphs.searches import ALGORITHMS, frontier_for
from grader.kinds.worksheet.graphs.traced import Traced
from grader.rules.replays import replayed
from grader.scenes import ReplayedRun, Scene, SearchReplay, SearchStep


def answer_replay(
    question: Traced[Any], order: Sequence[str], path: Sequence[str], caption: str = ""
) -> list[Scene]:
    network, right = question.network, question.right
    frontier, names = frontier_for(network, question.method)
    measures = ALGORITHMS[question.method.algorithm].measures
    steps = replayed(frontier, measures, right.picks, lambda state: network.place(names[state]), ranked=True)
    agreed = agreement(order, right.order)
    picks: list[int | None] = [network.place(state) for state in order]
    if len(order) == agreed < len(steps):
        picks.append(None)
    # After a wrong step there is no saying what the student had waiting.
    written = [
        SearchStep(
            waiting=steps[place].waiting if place <= agreed and place < len(steps) else [], picked=pick
        )
        for place, pick in enumerate(picks)
    ]
    replay = SearchReplay(
        picture=network.graph_picture(**question.shown).model_copy(update={"caption": caption}),
        student=ReplayedRun(steps=written, path=[network.place(state) for state in path] or None),
        reference=ReplayedRun(steps=steps, path=[network.place(state) for state in right.path] or None),
        illegal_step=None if tuple(order) == right.order else agreed,
    )
    return [network.maze_picture(), replay] if network.grid else [replay]
