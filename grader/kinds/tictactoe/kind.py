"""How a function of CS50 AI's tictactoe.py is called and judged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import factorial
from pathlib import Path
from typing import Any

from pydantic import Field

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds.base import Fault, Garbled, Kind, Run, UnsupportedCase, Verdict
from grader.kinds.returned import value_of
from grader.kinds.tictactoe.judging import FUNCTIONS, checks_of, faults_of, free_squares
from grader.kinds.tictactoe.positions import Calls, marks_on, values
from grader.record import Settings
from grader.sandbox.inside.harnesses.cs50_tictactoe import MOVES, Call, Move, Payload
from searchlab.tictactoe import Board

OFF_THE_BOARD = [(3, 1), (1, 3), (-1, 2), (2, -1), (-2, -2)]
MOST_MARKS_FOR_ILLEGAL_MOVES = 2
MOST_SECONDS = 110


class Options(Settings):
    role: str = ""
    """Which of the seven functions it is. Defaults to the task's id."""


class Written(Settings):
    board: str


class CallsRun(Run):
    answers: list[Any] = Field(default_factory=list)
    skimmed: set[int] = Field(default_factory=set)
    """The calls that were left once they began to search."""


class TicTacToeKind(Kind[Calls, CallsRun]):
    harness = "cs50_tictactoe"
    run_type = CallsRun
    options_type = Options
    forgives_rare_crashes = False

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.role = self.chosen("role", FUNCTIONS)
        self.checks = FUNCTIONS[self.role].checks

    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Any:
        return validated(Written, table, where).board

    def make_case(self, source: Any) -> Calls:
        if isinstance(source, Calls):
            return source
        if not isinstance(source, str) or source not in values():
            raise ValueError(f'{source!r} is not a board that play can reach, such as "X...O...."')
        return Calls.on([source])

    def adapt(self, content: Calls) -> Calls:
        calls = [call for call in content.calls if FUNCTIONS[self.role].is_owed(call[0])]
        if not calls:
            raise UnsupportedCase(f"the course does not say what `{self.role}` returns on that board")
        if self.role == "result":
            calls = [(board, each) for board, move in calls for each in ([move] if move else _to_try(board))]
        return replace(content, calls=tuple(calls))

    def covers(self, content: Calls) -> Sequence[str]:
        tested = {check for call in content.calls for check in checks_of(self.role, *call)}
        return [check for check in self.checks if check in tested]

    def size(self, content: Calls) -> int:
        """The marks on the board. Several calls are larger than any one."""
        return marks_on(content.calls[0][0]) + 10 * (len(content.calls) - 1)

    def payload(self, content: Calls) -> Payload:
        return Payload(self.role, content.calls, content.skims)

    def seconds(self, content: Calls) -> float:
        if self.role != "minimax":
            return 1 + 0.001 * len(content.calls)
        games = sum(factorial(board.count(".")) for board, _ in content.calls)
        return min(2 + 0.002 * games, MOST_SECONDS)

    def judge(self, content: Calls, run: CallsRun, reference: CallsRun | None) -> Verdict:
        first: dict[str, Fault] = {}
        for call, answer in answered(content, run):
            for fault in faults_of(self.role, *call, answer):
                first.setdefault(fault.check, fault)
            if len(first) == len(self.checks):
                break
        return Verdict(tuple(first[check] for check in self.checks if check in first))

    def answers(self, content: Calls, run: CallsRun) -> Iterator[object]:
        """Handing back the board unchanged is one answer, whatever the board."""
        return ("unchanged" if each == [board, True] else each for (board, _), each in answered(content, run))


def answered(content: Calls, run: CallsRun) -> Iterator[tuple[Call, Any]]:
    """Each call that ran to its end, with what it gave. Raises Garbled."""
    if len(run.answers) != len(content.calls) or (run.skimmed and not content.skims):
        raise Garbled
    for place, (call, answer) in enumerate(zip(content.calls, run.answers, strict=True)):
        if place not in run.skimmed:
            yield call, value_of(answer)


def _to_try(board: Board) -> list[Move]:
    return (
        [*MOVES, *OFF_THE_BOARD] if marks_on(board) <= MOST_MARKS_FOR_ILLEGAL_MOVES else free_squares(board)
    )
