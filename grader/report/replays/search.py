"""A search step by step: the student's run and the reference's on one drawing."""

from typing import NamedTuple

from markupsafe import Markup

from grader.report.pages import macros
from grader.report.pictures.graph import GraphDrawing
from grader.report.pictures.maze import MazeDrawing
from grader.report.replays.code import Cue, Cues
from grader.report.replays.timeline import Timeline, window
from grader.scenes import GraphPicture, MazePicture, Number, ReplayedRun, SearchReplay, SearchStep, Waiting
from grader.text import listing, number

MEASURES = ("depth", "g", "h", "f")
MOST_NAMED = 4
LONGEST_PATH = 40


class Row(NamedTuple):
    """A waiting state. Rows sort with the legal picks first, and then by what orders the search."""

    illegal: bool
    measures: tuple[Number | None, ...]
    name: str
    picked: bool
    objection: str = ""
    """Why the run may not stop here as it does, though the state is a legal pick."""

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


def search_cues(replay: SearchReplay) -> Cues:
    names = replay.picture.names if isinstance(replay.picture, GraphPicture) else None
    at = {
        frame: Cue(None)
        if step.picked is None
        else Cue(frame, f"expands {names[step.picked] if names else 'this cell'}")
        for frame, step in enumerate(replay.student.steps)
    }
    return Cues(*_framing(replay), at)


def _wrong_ending(replay: SearchReplay) -> int | None:
    """The frame in which the student's run ends, if it ends wrongly."""
    steps = replay.student.steps
    return len(steps) - 1 if replay.ending and steps and steps[-1].picked is None else None


def _framing(replay: SearchReplay) -> tuple[range, int]:
    """The frames, and the one to open on."""
    count = max(1, len(replay.student.steps), len(replay.reference.steps) if replay.reference else 0)
    opening = min(
        each for each in (replay.illegal_step, _wrong_ending(replay), count - 1) if each is not None
    )
    return window(count, opening), opening


class _SearchFilm:
    def __init__(self, replay: SearchReplay) -> None:
        self.replay, self.steps = replay, replay.student.steps
        self.frames, self.opening = _framing(replay)
        self.wrong_ending = _wrong_ending(replay)
        picture, digits = replay.picture, len(str(self.frames.stop))
        self.drawing = (
            GraphDrawing(picture, digits)
            if isinstance(picture, GraphPicture)
            else MazeDrawing(picture, digits)
        )
        self.goals = _goals(picture)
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
                routes.hold(
                    kind, self.drawing.route(f"route {kind}", run.path, kind == "student"), len(run.steps) - 1
                )
        return routes.svg()

    def _fills(self) -> str:
        fills = Timeline[tuple[str, int]](self.frames, self.opening)
        for frame, step in enumerate(self.steps[: self.frames.stop]):
            if step.picked is not None:
                fills.hold(step.picked, ("expanded", step.picked), frame)
        for frame, step in self.shown:
            chosen = self._chosen(self.replay.student, step)
            for entry in step.waiting:
                if entry.state != chosen:
                    fills.show(("waiting", entry.state), frame)
            if chosen is not None:
                look = (
                    "current wrong" if frame in (self.replay.illegal_step, self.wrong_ending) else "current"
                )
                fills.show((look, chosen), frame)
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

    def _runs(self) -> list[tuple[str, ReplayedRun]]:
        reference = self.replay.reference
        return [("student", self.replay.student), *([("reference", reference)] if reference else [])]

    def _rows(self, measures: list[str]) -> list[tuple[Row, Markup]]:
        rows = Timeline[Row](self.frames, self.opening)
        for frame, step in self.shown:
            chosen = self._chosen(self.replay.student, step)
            for entry in step.waiting:
                values = tuple(getattr(entry, name) for name in measures)
                name = self.drawing.name(entry.state)
                objection = (
                    self._objection(entry) if (frame, entry.state) == (self.wrong_ending, chosen) else ""
                )
                rows.show(Row(not entry.legal, values, name, entry.state == chosen, objection), frame)
        return sorted(rows.parts(), key=lambda timed: timed[0].rank())

    def _objection(self, entry: Waiting) -> str:
        cost = self.replay.student.cost
        if cost is not None and entry.g is not None and cost != entry.g:
            return f"yours costs {number(cost)}"
        return "wrong path" if entry.legal else ""

    def _line(self, frame: int) -> Line:
        student, reference = self.replay.student, self.replay.reference or ReplayedRun(steps=[])
        mine, theirs = _step(student, frame), _step(reference, frame)
        wrong = frame == self.replay.illegal_step
        ending = self.replay.ending if frame == self.wrong_ending else None
        if ending and ending.is_crash:
            sentences = [ending.fact.replace("`", "")]
        elif mine:
            verdict = ", which is not legal" if wrong else ""
            sentences = [f"You {self._action(student, mine)}{verdict}.", mine.note]
        else:
            sentences = ["Your run has ended." if self.steps else "No step of yours was recorded."]
        if ending and not ending.is_crash:
            sentences.append(ending.fact.replace("`", ""))
        if theirs:
            sentences.append(f"The reference {self._action(reference, theirs, 's')}.")
        sentence = " ".join(filter(None, sentences))
        return Line(
            frame,
            sentence,
            "no answer" if ending and ending.is_crash else self._pick(student, mine),
            self._legal(mine),
            self._pick(reference, theirs),
            wrong or ending is not None,
        )

    def _legal(self, step: SearchStep | None) -> str:
        names = [self.drawing.name(entry.state) for entry in step.waiting if entry.legal] if step else []
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
        return listing(names, "or")

    def _chosen(self, run: ReplayedRun, step: SearchStep) -> int | None:
        """The state expanded, or the goal at which the run stops."""
        if step.picked is None and run.path and run.path[-1] in self.goals:
            return run.path[-1]
        return step.picked

    def _action(self, run: ReplayedRun, step: SearchStep, ending: str = "") -> str:
        if self.replay.written:
            return (
                "end the search" if step.picked is None else f"pick{ending} {self.drawing.name(step.picked)}"
            )
        if (chosen := self._chosen(run, step)) is None:
            return f"stop{ending}" if run.path else f"stop{ending} with no path"
        verb = f"stop{ending} at" if step.picked is None else f"expand{ending}"
        return f"{verb} {self.drawing.name(chosen)}"

    def _pick(self, run: ReplayedRun, step: SearchStep | None) -> str:
        if step is None:
            return ""
        return self._action(run, step) if step.picked is None else self.drawing.name(step.picked)

    def _spelt(self, path: list[int]) -> str:
        names = [self.drawing.name(state) for state in path]
        return " → ".join(
            names if len(names) <= LONGEST_PATH else [*names[: LONGEST_PATH - 2], "…", names[-1]]
        )


def _goals(picture: GraphPicture | MazePicture) -> list[int]:
    if isinstance(picture, GraphPicture):
        return picture.goals
    return [state for state, sign in enumerate("".join(picture.rows)) if sign == "G"]


def _step(run: ReplayedRun, frame: int) -> SearchStep | None:
    return run.steps[frame] if frame < len(run.steps) else None
