"""What the questions on a tic-tac-toe position share. Students number the squares from 1."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, Field

from grader.kinds.worksheet.parsing import Misfit, Unreadable, names
from grader.kinds.worksheet.question import Options, Question, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.conventions import Conventions
from grader.scenes import BoardPicture, Scene
from searchlab.tictactoe import EMPTY, Board, Square, TicTacToe

A = TypeVar("A")
GAME = TicTacToe()
SQUARES = [str(square + 1) for square in range(9)]
AROUND_A_SQUARE = re.compile(r"\bsquares?\b|(?<=\d)\.0+\b", re.IGNORECASE)
"""What may be written with a square's number: the word, and a spreadsheet's `.0`."""


def _checked(board: str) -> Board:
    return TicTacToe(re.sub(r"[\s/|]", "", board.upper())).start


class BoardOptions(Options):
    marks: int = Field(4, ge=0, le=5)
    board: Annotated[str, AfterValidator(_checked)] | None = None

    shape_keys = frozenset({"marks", "board"})

    @property
    def by_hand(self) -> bool:
        return self.board is not None


def numbered(squares: Iterable[Square]) -> list[str]:
    return [SQUARES[square] for square in squares]


@dataclass(frozen=True)
class BoardQuestion(Question[A]):
    board: Board

    options = BoardOptions
    family = "board"

    @classmethod
    def draw(cls, options: BoardOptions, rng: StableRandom) -> Board:
        if options.board is not None:
            return options.board
        board = EMPTY
        for square in rng.shuffled(range(9))[: options.marks]:
            board = GAME.play(board, square)
        return board

    @classmethod
    def pose(cls, figure: Board, options: BoardOptions, conventions: Conventions, rng: StableRandom) -> Self:
        if GAME.is_over(figure):
            raise Unsuitable("the game is over on this board")
        return cls(figure)

    @property
    def mover(self) -> str:
        return "X" if GAME.max_to_move(self.board) else "O"

    @property
    def moves(self) -> list[Square]:
        return GAME.moves(self.board)

    def givens(self) -> dict[str, Any]:
        return {"board": self.board, "player": self.mover}

    def picture(self, marked: Iterable[Square] = (), caption: str = "") -> BoardPicture:
        labels = [SQUARES[square] if mark == "." else mark for square, mark in enumerate(self.board)]
        cells: list[list[str | None]] = [list(labels[row : row + 3]) for row in (0, 3, 6)]
        return BoardPicture(
            cells=cells, marked_cells=[divmod(square, 3) for square in marked], caption=caption
        )

    def pictures(self) -> list[Scene]:
        return [self.picture()]

    def squares_in(self, text: str) -> frozenset[Square]:
        if re.search(r"\( ?\d ?, ?\d ?\)", text) and len(re.findall(r"\d", text)) == 2 * text.count("("):
            raise Unreadable(
                "give each square's number from 1 to 9, with no brackets, not its row and column"
            )
        squares = frozenset(map(SQUARES.index, names(AROUND_A_SQUARE.sub(" ", text), SQUARES)))
        if taken := sorted(squares.difference(self.moves)):
            raise Misfit(f"square {SQUARES[taken[0]]} is not empty")
        return squares
