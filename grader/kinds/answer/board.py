"""The `board` kind: a function whose first argument is a tic-tac-toe board."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any

from grader.kinds.answer import function
from grader.kinds.answer.arguments import Arguments
from grader.kinds.answer.function import FunctionExplainer, FunctionKind
from grader.kinds.answer.kind import AnswerRun
from grader.kinds.base import Fault, Trial, Verdict
from grader.kinds.explainer import Example
from grader.kinds.game.scenes import board_picture
from grader.kinds.returned import shown
from grader.scenes import Scene
from grader.text import listing
from searchlab.tictactoe import Square, TicTacToe

GAME = TicTacToe()
BOARDS = (
    *("." * square + "X" + "." * (8 - square) for square in (0, 1, 2, 4)),
    *(".........", "X...O....", "XO.......", "X.......O", "..X.O....", ".X..O....", "...XO....", "X.O......"),
    *("XX..O....", "X...O...X", "X.X...O..", ".X.XO....", "XX.OO....", "XO.....OX", "OX.X....O", "X.O.X.O.X"),
    *("XXXOO....", "XX.OOO..X", "XOXXOOOXX"),
)
"""Small boards on which the well-known mistakes show."""
SYMMETRY_RULE = (
    "Two moves are alike if the boards that they lead to are rotations or reflections of each other. "
    "Return one legal move from each group of alike moves."
)


@dataclass(frozen=True)
class Grouped(Arguments):
    """A case with its groups of alike moves, so that a release needs no code that finds them."""

    groups: tuple[tuple[Square, ...], ...]


def _groups(content: Arguments) -> tuple[tuple[Square, ...], ...]:
    if isinstance(content, Grouped):
        return content.groups
    from grader.kinds.worksheet.boards.symmetry import alike_moves

    return tuple(map(tuple, alike_moves(content.values[0])))


class Options(function.Options):
    symmetry: bool = False
    """The function returns one move from each group of alike moves; any one will do."""
    player: bool = False
    """The function also takes a player, "X" or "O"."""


class BoardKind(FunctionKind):
    options_type = Options

    def make_case(self, source: Any) -> Arguments:
        content = super().make_case(source)
        if not content.values or not isinstance(content.values[0], str):
            raise ValueError('the first argument must be a board, such as "X...O...."')
        TicTacToe(content.values[0])
        return content

    def with_reference(self, content: Arguments, reference: AnswerRun) -> Arguments:
        return Grouped(content.values, _groups(content)) if self.options.symmetry else content

    def judge(self, content: Arguments, run: AnswerRun, reference: AnswerRun | None) -> Verdict:
        if not self.options.symmetry:
            return super().judge(content, run, reference)
        if (complaint := _complaint(content, run)) is None:
            return Verdict()
        code, words, _ = complaint
        fact = f"`{self.task.function}({content})` returned {run.said}, but {words}."
        hint = "Draw the board after each move. In how many ways can you turn and flip a drawing?"
        return Verdict((Fault("result", code, fact, SYMMETRY_RULE, hint),))

    def size(self, content: Arguments) -> int:
        """The marks on the board."""
        return 9 - str(content.values[0]).count(".")


class BoardExplainer(FunctionExplainer):
    kind: BoardKind

    def probes(self) -> Sequence[Arguments]:
        extras = [("X",), ("O",)] if self.kind.options.player else [()]
        return [self.kind.make_case((board, *extra)) for board in BOARDS for extra in extras]

    def examples(self) -> Sequence[Example]:
        return [*map(Example, self.probes())]

    def failure_signature(self, trial: Trial[Arguments, AnswerRun]) -> object:
        if not self.kind.options.symmetry:
            return super().failure_signature(trial)
        answer = trial.run.value
        return trial.verdict.faults[0].code, len(answer) if isinstance(answer, list | tuple | Set) else None

    def text(self, trial: Trial[Arguments, AnswerRun]) -> str:
        return GAME.draw(trial.content.values[0])

    def scenes(self, trial: Trial[Arguments, AnswerRun]) -> list[Scene]:
        board = trial.content.values[0]
        complaint = self.kind.options.symmetry and not trial.run.stop and _complaint(trial.content, trial.run)
        marked = [divmod(square, 3) for square in complaint[2]] if complaint else []
        return [
            board_picture(GAME.draw(board), ("The marked moves are alike" if len(marked) > 1 else ""), marked)
        ]


def _complaint(content: Arguments, run: AnswerRun) -> tuple[str, str, Sequence[Square]] | None:
    """A code, the end of a sentence, and the squares that it is about."""
    board, moves = content.values[0], run.value
    if not isinstance(moves, list | tuple | Set):
        return "not-moves", "that is not a list of squares", []
    for move in moves:
        if move not in GAME.moves(board):
            over = ": the game is over" if GAME.is_over(board) else ""
            return "illegal-move", f"`{shown(move)}` is not a legal move{over}", []
    for group in _groups(content):
        kept = [move for move in moves if move in group]
        if not kept:
            return "missing-move", f"nothing in it stands for square {listing(map(str, group), 'or')}", group
        if len(kept) > 1:
            return "alike-moves", f"moves {kept[0]} and {kept[1]} are alike", group
    return None
