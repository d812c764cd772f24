"""How a failing tic-tac-toe function is shrunk to one call, named and shown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from grader.kinds.base import Trial
from grader.kinds.explainer import Example, Explainer
from grader.kinds.game.scenes import board_picture
from grader.kinds.tictactoe.judging import FUNCTIONS, after, best_moves, faults_of, free_squares, rows_of
from grader.kinds.tictactoe.kind import CallsRun, TicTacToeKind, answered
from grader.kinds.tictactoe.positions import GAME, Calls, marks_on, values
from grader.scenes import Scene
from grader.text import listing
from searchlab.tictactoe import LINES, Board, winner

CallsTrial = Trial[Calls, CallsRun]

BOARDS = (
    "X........",
    "X...O....",
    "XX.OO....",
    "XX.OO...X",
    "XO.XO.O.X",
    "XXXOO....",
    "XX.OOO..X",
    "XOXXOOOXX",
)
PARTS = 8
NAMED_BY_CODE = (
    "actions-not-a-set",
    "changes-the-board",
    "accepts-taken-square",
    "accepts-negative-index",
    "answers-when-finished",
    "returns-value-and-move",
)
"""Faults whose code is the name of the mistake."""


class TicTacToeExplainer(Explainer[Calls, CallsRun]):
    kind: TicTacToeKind
    is_one_call = True

    @property
    def known_mistakes(self) -> frozenset[str]:
        return frozenset([*NAMED_BY_CODE, "misses-a-line", "stops-at-empty-line", "assumes-max-root"])

    def examples(self) -> Sequence[Example]:
        boards = [board for board in BOARDS if self.kind.role != "minimax" or marks_on(board) > 2]
        cases = self.kind.adaptable([Calls.on(boards)])
        return [Example(Calls((call,))) for case in cases for call in case.calls]

    def simpler(self, content: Calls) -> Iterable[Calls]:
        calls, step = content.calls, ceil(len(content.calls) / PARTS)
        return [replace(content, calls=calls[first : first + step]) for first in range(0, len(calls), step)]

    def conceals_origin(self, content: Calls) -> bool:
        return False

    def probes(self) -> Sequence[Calls]:
        counts = {"minimax": (5, 6), "result": (1, 2), "actions": (1, 2)}.get(self.kind.role, range(10))
        return [Calls.on(board for board in values() if marks_on(board) in counts)]

    def failure_signature(self, trial: CallsTrial) -> object:
        return trial.run.answers

    def recognise(self, probes: Sequence[CallsTrial]) -> list[str]:
        role = self.kind.role
        answers = [pair for each in probes if not each.run.stop for pair in answered(each.content, each.run)]
        faults = [
            (call[0], answer, f.code) for call, answer in answers for f in faults_of(role, *call, answer)
        ]
        codes = {code for *_, code in faults}
        found = [name for name in NAMED_BY_CODE if name in codes]
        if role == "winner" and faults and all(answer is None for _, answer, _ in faults):
            found += _why_missed({board for board, *_ in faults})
        if "worse-move" in codes and all(
            _is_best_for_x(board, move) for (board, _), move in answers if not GAME.is_over(board)
        ):
            found.append("assumes-max-root")
        return found

    def text(self, trial: CallsTrial) -> str:
        return GAME.draw(trial.content.calls[0][0]) if len(trial.content.calls) == 1 else ""

    def scenes(self, trial: CallsTrial) -> list[Scene]:
        return [board_picture(drawing)] if (drawing := self.text(trial)) else []

    def reproduction(self, content: Calls) -> list[str]:
        if len(content.calls) > 1:
            return []
        [(board, move)], function = content.calls, self.kind.task.function
        call = f"{function}(board, {move}), board, sep='\\n'" if move else f"{function}(board)"
        return [f"{self.import_line}, X, O, EMPTY", "", f"board = {rows_of(board)}", f"print({call})"]

    def print_hooks(self, trial: CallsTrial) -> list[str]:
        board, move = trial.content.calls[0]
        if move is None or move in free_squares(board):
            return []
        return [
            "",
            f"def {self.kind.task.function}(board, action, own={self.kind.task.function}):",
            "    try: return own(board, action)",
            "    except Exception: return 'Refused'",
            "",
        ]

    def expected(self, trial: CallsTrial) -> str:
        board, move = trial.content.calls[0]
        if move in free_squares(board):
            return f"Right code prints {rows_of(after(board, move))}, and then the board as it was."
        if move:
            return "Right code raises an exception, so this prints Refused."
        if self.kind.role == "minimax" and not GAME.is_over(board):
            return f"A right answer is {listing(map(str, best_moves(board)), 'or')}."
        return f"The right answer is {FUNCTIONS[self.kind.role].right(board)}."


def _lines_of(mark: str | None, board: Board) -> set[tuple[int, int, int]]:
    return {line for line in LINES if all(board[square] == mark for square in line)}


def _why_missed(missed: set[Board]) -> list[str]:
    """The mistake of a `winner` that sees no win on just these boards."""
    if all(_lines_of(".", board) for board in missed):
        return ["stops-at-empty-line"]
    wins = {board: _lines_of(winner(board), board) for board in values() if winner(board)}
    unseen = {line for board in missed for line in wins[board]}
    is_explained = missed == {board for board, lines in wins.items() if lines <= unseen}
    return ["misses-a-line"] if is_explained and len(unseen) < len(LINES) else []


def _is_best_for_x(board: Board, move: object) -> bool:
    worth = {each: values()[after(board, each)] for each in free_squares(board)}
    return move in [each for each in worth if worth[each] == max(worth.values())]
