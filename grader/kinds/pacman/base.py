"""What the tasks on a Pacman board share: a case is a board, and a failure is shown on it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from grader.assignment.places import Place
from grader.assignment.tables import validated
from grader.kinds.base import Kind, Run, Trial
from grader.kinds.explainer import Example, Explainer
from grader.kinds.pacman.showing import board_text
from grader.record import Settings
from grader.scenes import PacmanPicture, Scene
from searchlab.pacman import Board, Eating

MOST_CELLS = 900


class Written(Settings):
    board: str


class PacmanRun(Run):
    expanded: list[tuple[int, str]] = Field(default_factory=list)
    """Each state that was expanded, by its place among those generated, with the actions that it offered."""
    goal: int | None = None
    """The first state that passed the goal test."""
    odd_cost: tuple[int, str] | None = None
    """The first state with a step that does not cost 1, and that cost."""
    in_problem: bool = False
    """The code that was running last is the student's problem, not the heuristic."""
    problem_error: str | None = None
    """What the problem raised under a heuristic. Empty if it is not written yet."""
    values: list[float] = Field(default_factory=list)
    no_number: str = ""
    """What the heuristic returned after the last value, if it was no number."""
    path: str = ""
    malformed_answer: str = ""
    mutated_state: bool = False
    """Whether a heuristic changed the grid of food that it was given."""


PacmanTrial = Trial[Board, PacmanRun]


@lru_cache(maxsize=256)
def food_problem(board: Board) -> Eating:
    """Kept, since it remembers the distances that every submission is compared with."""
    return Eating(board)


class PacmanKind(Kind[Board, PacmanRun]):
    harness = "pacman"
    run_type = PacmanRun
    forgives_rare_crashes = False

    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Board:
        return Board.parse(validated(Written, table, where).board)

    def make_case(self, source: Any) -> Board:
        if not isinstance(source, Board):
            raise ValueError("this task's cases come from `board`, or from the `pacman` generators")
        if source.start.ghosts or not source.start.dots:
            raise ValueError("a board for a search needs a dot, and no ghost")
        if len(source.moves) > MOST_CELLS:
            raise ValueError(f"the board has more than the limit of {MOST_CELLS} open cells")
        return source

    def seconds(self, content: Board) -> float:
        return 10.0

    def size(self, content: Board) -> int:
        return len(content.moves)


class PacmanExplainer(Explainer[Board, PacmanRun]):
    small_boards: ClassVar[Sequence[str]]
    """With `/` between the rows, and without the border."""

    def examples(self) -> Sequence[Example]:
        return [Example(board) for board in self.probes()]

    def probes(self) -> Sequence[Board]:
        return [bordered(text) for text in self.small_boards]

    def pictures(self, trial: PacmanTrial) -> list[PacmanPicture]:
        raise NotImplementedError

    def scenes(self, trial: PacmanTrial) -> list[Scene]:
        return [*self.pictures(trial)]

    def text(self, trial: PacmanTrial) -> str:
        return "\n\n".join(
            f"{each.caption}\n{board_text(trial.content, each.pacman, Board(tuple(each.rows)).cells('.'))}"
            for each in self.pictures(trial)
        )


def bordered(text: str) -> Board:
    rows = [f"%{row}%" for row in text.split("/")]
    return Board.parse("\n".join(["%" * len(rows[0]), *rows, "%" * len(rows[0])]))
