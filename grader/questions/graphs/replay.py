"""A written order or path, replayed beside the right run."""

from collections.abc import Sequence
from typing import Any

from grader.questions.credit import agreement
from grader.questions.graphs.searches import Route
from grader.questions.graphs.traced import Traced
from grader.scenes import Scene, SearchReplay, SearchRun, SearchStep, Waiting


def replayed(
    question: Traced[Any], order: Sequence[str], path: Sequence[str], caption: str = ""
) -> list[Scene]:
    network, right = question.network, question.right
    steps = [
        SearchStep(
            waiting=[_waiting(question, route, legal=route is waiting[0]) for route in waiting],
            picked=network.place(waiting[0].state),
        )
        for waiting in right.steps
    ]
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
        student=SearchRun(steps=written, path=[network.place(state) for state in path] or None),
        reference=SearchRun(steps=steps, path=[network.place(state) for state in right.path] or None),
        illegal_step=None if tuple(order) == right.order else agreed,
    )
    return [network.maze_picture(), replay] if network.grid else [replay]


def _waiting(question: Traced[Any], route: Route, *, legal: bool) -> Waiting:
    costs, estimates = question.shown["costs"], question.shown["estimates"]
    return Waiting(
        state=question.network.place(route.state),
        legal=legal,
        g=route.g if costs else None,
        h=route.h if estimates else None,
        f=route.g + route.h if costs and estimates else None,
        depth=None if costs or estimates else len(route.path) - 1,
    )
