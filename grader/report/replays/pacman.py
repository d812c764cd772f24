"""Replays a game of Pacman. It opens on the last frame, which shows how the game ended."""

from typing import NamedTuple

from markupsafe import Markup

from grader.report.pages import macros
from grader.report.pictures.pacman import PacmanDrawing
from grader.report.replays.timeline import Timeline
from grader.scenes import PacmanReplay


class Line(NamedTuple):
    frame: int
    sentence: str
    score: int
    wrong: bool = False


def pacman_replay_html(scene: PacmanReplay) -> Markup:
    drawing, last = PacmanDrawing(scene.picture), len(scene.frames) - 1
    timeline, food = Timeline[str](range(last + 1), last), drawing.food()
    for number, frame in enumerate(scene.frames):
        food.pop(frame.pacman, None)
        for part in (*food.values(), drawing.pacman(*frame.pacman)):
            timeline.show(part, number)
    for number, frame in enumerate(scene.frames):  # last, so that they are drawn on top
        for ghost in frame.ghosts:
            timeline.show(drawing.ghost(*ghost), number)
    lines = [Line(number, frame.note, frame.score) for number, frame in enumerate(scene.frames)]
    return Markup(macros("pacman_replay.html.j2").replay(scene, drawing.svg(timeline.svg()), last, lines))
