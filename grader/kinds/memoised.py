"""The `memoised` kind: minimax that must not search one position again and again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from grader.assignment.settings import Assignment, Task
from grader.kinds.base import Example, Fault, Garbled, Verdict
from grader.kinds.board import board_picture
from grader.kinds.game.case import GameCase
from grader.kinds.game.judging import GameRun
from grader.kinds.game.kind import GameKind, GameTrial
from grader.scenes import Scene
from searchlab.tictactoe import TicTacToe

MOST_PLAYS = 3
"""Of one move at one position. More than 1, since right code may find the value first and the move after."""
SPARE_PLAYS = 10_000
"""Enough for plain minimax to finish from the third move of tic-tac-toe, so that its answers still count."""
BOARDS = ("XXXOO....", "XOXXOOOX.", "XOXOXO...", "XOXOX....", "XX.OO.X..", "...XXOO..", "X.X.O....")


class MemoisedRun(GameRun):
    replayed: tuple[int, int] | None = None
    """The position at which one move was played most often, and how often, if that is too often."""


class MemoisedKind(GameKind):
    harness = "memoised"
    run_type = MemoisedRun
    recognised = frozenset()

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(
            task.model_copy(update={"options": task.options | {"algorithm": "minimax"}}), assignment
        )
        self.task = task
        values = {check: self.checks[check] for check in ("value", "move")}
        self.checks = values | {"table": "Finds the value without searching a position again"}

    def payload(self, content: GameCase) -> Any:
        return content.tables, MOST_PLAYS, self._plays(content)

    def _plays(self, case: GameCase) -> int:
        return int((MOST_PLAYS * sum(map(len, case.tree.children)) + SPARE_PLAYS) * self.limits.budget)

    def seconds(self, content: GameCase) -> float:
        return 0.25 + 0.0001 * self._plays(content)

    def judge(self, content: GameCase, run: GameRun, model: GameRun | None) -> Verdict:
        """Searching little is no merit if the value is wrong."""
        faults = super().judge(content, run, model).faults
        return Verdict((*faults, *(replace(each, check="table") for each in faults if each.check == "value")))

    def judge_stopped(self, content: GameCase, run: GameRun) -> Fault | None:
        if run.move is not None and not 0 <= run.move < len(content.tree.children[0]):
            raise Garbled
        if (replayed := _replayed(content, run)) is None:
            return None
        position, times = content.name(replayed[0]), f"{'at least ' * bool(run.stop)}{replayed[1]:,}"
        return Fault(
            "table",
            "searched-again",
            f"You searched the position `{position}` {times} times.",
            "Once a position's value is known, it is looked up, and its moves are not played again.",
            "Where is your table made, when is it written, and when is it read?",
        )

    def examples(self) -> Sequence[Example]:
        return sorted(map(Example, self.probes()), key=lambda example: self.size(example.content))

    def probes(self) -> Sequence[GameCase]:
        return [GameCase.of(TicTacToe(board)) for board in BOARDS]

    def simpler(self, content: GameCase) -> Iterable[GameCase]:
        later = content.tree.children[0] if content.board else ()
        return [GameCase.of(TicTacToe(content.states[node])) for node in later]

    def behaviour(self, trial: GameTrial) -> object:
        return [fault.code for fault in trial.verdict.faults]

    def recognise(self, probes: Sequence[GameTrial]) -> list[str]:
        return []

    def scenes(self, trial: GameTrial) -> list[Scene]:
        case, replayed = trial.content, _replayed(trial.content, trial.run)
        if not case.board:
            return []
        shown = [("The position to play from", case.board)]
        if replayed:
            shown.append(("The position that you searched most often", case.states[replayed[0]]))
        return [board_picture(TicTacToe().draw(board), caption) for caption, board in shown]

    def rules(self) -> list[str]:
        return [
            f"Below the root, one move may be played at one position at most {MOST_PLAYS} times in a call."
        ]


def _replayed(case: GameCase, run: GameRun) -> tuple[int, int] | None:
    assert isinstance(run, MemoisedRun)
    if run.replayed and not (0 <= run.replayed[0] < len(case.states) and run.replayed[1] < 10**12):
        raise Garbled
    return run.replayed
