"""A search step by step: the student's run and the reference's on one drawing."""

from typing import NamedTuple

from markupsafe import Markup

from grader.report.pages import macros
from grader.report.pictures.graph import GraphDrawing
from grader.report.pictures.maze import MazeDrawing
from grader.report.replays.timeline import Timeline, window
from grader.scenes import GraphPicture, Number, SearchReplay, SearchRun, SearchStep
from grader.text import listing

MEASURES = ("depth", "g", "h", "f")
MOST_NAMED = 4
LONGEST_PATH = 40


class Row(NamedTuple):
    """A waiting state. Rows sort with the legal picks first, and then by what orders the search."""

    illegal: bool
    measures: tuple[Number | None, ...]
    name: str
    picked: bool

    def rank(self) -> tuple[bool, list[Number], str]:
        return self.illegal, [measure or 0 for measure in reversed(self.measures)], self.name


class Line(NamedTuple):
    """One step, for the table of the trace and the sentence above the picture."""

    frame: int
    sentence: str
    student: str
    legal: str
    reference: str
    wrong: bool


def search_replay_html(replay: SearchReplay) -> Markup:
    return _SearchFilm(replay).html()


class _SearchFilm:
    def __init__(self, replay: SearchReplay) -> None:
        self.replay, self.steps = replay, replay.student.steps
        count = max(1, len(self.steps), len(replay.reference.steps) if replay.reference else 0)
        self.opening = count - 1 if replay.illegal_step is None else min(replay.illegal_step, count - 1)
        self.frames = window(count, self.opening)
        picture, digits = replay.picture, len(str(self.frames.stop))
        self.drawing = (
            GraphDrawing(picture, digits)
            if isinstance(picture, GraphPicture)
            else MazeDrawing(picture, digits)
        )
        self.shown = list(enumerate(self.steps[: self.frames.stop]))[self.frames.start :]

    def html(self) -> Markup:
        waiting = [entry for _, step in self.shown for entry in step.waiting]
        measures = [name for name in MEASURES if any(getattr(entry, name) is not None for entry in waiting)]
        runs = {"Your path": self.replay.student, "The reference's path": self.replay.reference}
        return Markup(
            macros("search_replay.html.j2").replay(
                scene=self.replay,
                svg=self.drawing.svg(self._routes(), self._fills(), self._badges()),
                opening=self.opening,
                lines=[self._line(frame) for frame in self.frames],
                measures=measures,
                rows=self._rows(measures),
                paths={label: self._spelt(run.path) for label, run in runs.items() if run and run.path},
            )
        )

    def _routes(self) -> str:
        """A path appears when its run ends."""
        routes = Timeline[str](self.frames, self.opening)
        for kind, run in self._runs():
            if run.path:
                routes.hold(kind, self.drawing.route(f"route {kind}", run.path), len(run.steps) - 1)
        return routes.svg()

    def _fills(self) -> str:
        fills = Timeline[tuple[str, int]](self.frames, self.opening)
        for frame, step in enumerate(self.steps[: self.frames.stop]):
            if step.picked is not None:
                fills.hold(step.picked, ("expanded", step.picked), frame)
        for frame, step in self.shown:
            for entry in step.waiting:
                if entry.state != step.picked:
                    fills.show(("waiting", entry.state), frame)
            if step.picked is not None:
                fills.show(
                    ("current wrong" if frame == self.replay.illegal_step else "current", step.picked), frame
                )
        return fills.svg(lambda part: self.drawing.halo(*part))

    def _badges(self) -> str:
        """A state that is expanded several times shows the latest step."""
        badges = Timeline[tuple[str, int, str]](self.frames, self.opening)
        for kind, run in self._runs():
            for frame, step in enumerate(run.steps[: self.frames.stop]):
                if step.picked is not None:
                    look = "student wrong" if (kind, frame) == ("student", self.replay.illegal_step) else kind
                    badges.hold((kind, step.picked), (look, step.picked, str(frame + 1)), frame)
        return badges.svg(lambda part: self.drawing.badge(*part))

    def _runs(self) -> list[tuple[str, SearchRun]]:
        reference = self.replay.reference
        return [("student", self.replay.student), *([("reference", reference)] if reference else [])]

    def _rows(self, measures: list[str]) -> list[tuple[Row, Markup]]:
        rows = Timeline[Row](self.frames, self.opening)
        for frame, step in self.shown:
            for entry in step.waiting:
                values = tuple(getattr(entry, name) for name in measures)
                rows.show(
                    Row(not entry.legal, values, self.drawing.name(entry.state), entry.state == step.picked),
                    frame,
                )
        return sorted(rows.parts(), key=lambda timed: timed[0].rank())

    def _line(self, frame: int) -> Line:
        mine, theirs = _step(self.replay.student, frame), _step(self.replay.reference, frame)
        wrong = frame == self.replay.illegal_step
        legal = [self.drawing.name(entry.state) for entry in mine.waiting if entry.legal] if mine else []
        sentences = [
            f"You {self._action(mine)}{', which is not legal' if wrong else ''}."
            if mine
            else "Your run has ended.",
            mine.note if mine else "",
            f"The reference {self._action(theirs, 's')}." if theirs else "",
        ]
        if len(legal) > MOST_NAMED:
            legal[MOST_NAMED - 1 :] = [f"{len(legal) - MOST_NAMED + 1} more"]
        sentence = " ".join(filter(None, sentences))
        return Line(frame, sentence, self._pick(mine), listing(legal, "or"), self._pick(theirs), wrong)

    def _action(self, step: SearchStep, ending: str = "") -> str:
        return f"stop{ending}" if step.picked is None else f"expand{ending} {self.drawing.name(step.picked)}"

    def _pick(self, step: SearchStep | None) -> str:
        return "" if step is None else "stop" if step.picked is None else self.drawing.name(step.picked)

    def _spelt(self, path: list[int]) -> str:
        names = [self.drawing.name(state) for state in path]
        return " → ".join(
            names if len(names) <= LONGEST_PATH else [*names[: LONGEST_PATH - 2], "…", names[-1]]
        )


def _step(run: SearchRun | None, frame: int) -> SearchStep | None:
    return run.steps[frame] if run and frame < len(run.steps) else None
