"""Which tic-tac-toe move is best at depth 2, counting open lines?"""

from dataclasses import dataclass
from typing import Any

from grader.kinds.worksheet.boards.position import GAME, SQUARES, BoardOptions, BoardQuestion, numbered
from grader.kinds.worksheet.parsing import Unreadable
from grader.kinds.worksheet.question import AnswerBox, Credit
from grader.scenes import Scene, Table
from searchlab.tictactoe import LINES, Board, Square, winner

WIN = 100
DEPTH = 2
CENTRE = 4


def evaluation(board: Board) -> int:
    if won := winner(board):
        return WIN if won == "X" else -WIN
    lines = [{board[square] for square in line} for line in LINES]
    return sum("O" not in line for line in lines) - sum("X" not in line for line in lines)


def value(board: Board, depth: int) -> int:
    if depth == 0 or GAME.is_over(board):
        return evaluation(board)
    best = max if GAME.max_to_move(board) else min
    return best(value(GAME.play(board, move), depth - 1) for move in GAME.moves(board))


@dataclass(frozen=True)
class Lookahead(BoardQuestion[Square]):
    reader = "square"
    answer_format = "The number of one square, from 1 to 9 in reading order."
    marking = "All or nothing. Where moves tie for best, any of them is right."

    def _worth(self, move: Square) -> int:
        return value(GAME.play(self.board, move), DEPTH - 1)

    def _best(self) -> list[Square]:
        worth = {move: self._worth(move) for move in self.moves}
        best = (max if self.mover == "X" else min)(worth.values())
        return [move for move in self.moves if worth[move] == best]

    def is_fair(self, options: BoardOptions) -> bool:
        """Counting must decide it: no forced move, and no free centre to guess."""
        forced = any(abs(self._worth(move)) == WIN for move in self.moves)
        return not forced and len(self._best()) <= 2 and (options.marks < 2 or CENTRE not in self._best())

    def givens(self) -> dict[str, Any]:
        return super().givens() | {"depth": DEPTH, "evaluation": "open-lines"}

    def prompt(self) -> str:
        return (
            f"{self.mover} is to move. Search to depth 2: that move and the reply. A board is worth the "
            "number of rows, columns and diagonals with no O, minus the number with no X; a win is worth "
            f"{WIN} for X and −{WIN} for O. X maximises and O minimises. Which move is best?"
        )

    def entry(self) -> AnswerBox:
        return AnswerBox("one", numbered(self.moves), how="Click a square.")

    def read(self, text: str) -> Square:
        if len(squares := self.squares_in(text)) != 1:
            raise Unreadable("name one square")
        return min(squares)

    def solution(self) -> str:
        return SQUARES[self._best()[0]]

    def judge(self, answer: Square) -> Credit:
        best = self._best()
        fact = f"After the best reply, square {SQUARES[answer]} is worth {self._worth(answer)}"
        return Credit(answer in best, f"{fact} and square {self.solution()} is worth {self._worth(best[0])}.")

    def working(self, answer: Square | None) -> list[Scene]:
        rows = []
        for move in self.moves:
            after = GAME.play(self.board, move)
            replies = [
                f"{SQUARES[reply]} → {evaluation(GAME.play(after, reply))}" for reply in GAME.moves(after)
            ]
            yours = " (your answer)" if move == answer else ""
            rows.append([SQUARES[move] + yours, "; ".join(replies), str(self._worth(move))])
        table = Table(header=["Move", "Each reply, and the board's worth", "Value of the move"], rows=rows)
        return [self.picture(self._best(), "The best moves are ringed."), table]

    def self_check(self) -> dict[str, Any]:
        return {"accepted": numbered(self._best())}
