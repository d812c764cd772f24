"""A written order, replayed beside the right run."""

from collections.abc import Sequence
from typing import Any

from grader.kinds.worksheet.credit import agreement
from grader.kinds.worksheet.graphs.searches import frontier_for
from grader.kinds.worksheet.graphs.traced import Traced
from grader.rules.replays import replayed
from grader.scenes import ReplayedRun, Scene, SearchReplay, SearchStep


def answer_replay(question: Traced[Any], order: Sequence[str]) -> list[Scene]:
    network, right = question.network, question.right
    frontier, name = frontier_for(network, question.method)
    measures = question.method.rule.measures
    steps = replayed(frontier, measures, right.picks, lambda state: network.place(name(state)), ranked=True)
    agreed = agreement(order, right.order)
    picks: list[int | None] = [network.place(state) for state in order]
    if len(order) == agreed < len(steps):
        picks.append(None)
    # After a wrong step there is no saying what the student had waiting.
    written = [
        SearchStep(waiting=steps[place].waiting, picked=pick, note=question.remarks[place])
        if place <= agreed and place < len(steps)
        else SearchStep(waiting=[], picked=pick)
        for place, pick in enumerate(picks)
    ]
    replay = SearchReplay(
        picture=network.graph_picture(**question.shown),
        student=ReplayedRun(steps=written),
        reference=ReplayedRun(steps=steps, path=[network.place(state) for state in right.path] or None),
        illegal_step=None if tuple(order) == right.order else agreed,
        written=True,
    )
    return [network.maze_picture(), replay] if network.grid else [replay]
