"""Calls one function of CS50 AI's tictactoe.py on many boards.

While it runs, the file's other functions are corrected: each gives the student's own answer where that is
right or the course leaves it open, and ours elsewhere. Their answers are remembered, which makes a search
of the whole tree several times quicker.
"""

import sys
from collections.abc import Callable, Collection
from copy import copy
from typing import Any, NamedTuple

from ..plain import TooLarge, encoded, glimpse

Move = tuple[int, int]
Call = tuple[str, Move | None]
"""A board, as nine of X, O and `.` in reading order, and for `result` a move."""

HELPERS = ("player", "actions", "result", "winner", "terminal", "utility")
MOVES = [(row, column) for row in range(3) for column in range(3)]
LINES = [
    slice(0, 3),
    slice(3, 6),
    slice(6, 9),
    *(slice(n, 9, 3) for n in range(3)),
    slice(0, 9, 4),
    slice(2, 7, 2),
]
CALLS_OF_A_SEARCH = 400


class Payload(NamedTuple):
    function: str
    calls: tuple[Call, ...]
    skims: bool
    """Whether to leave a call as soon as it is seen to search."""


class Searching(BaseException):
    """Raised into a call that is only skimmed."""


class Game:
    """The rules, in the student's own marks."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.marks = {"X": namespace.get("X", "X"), "O": namespace.get("O", "O"), ".": namespace.get("EMPTY")}
        self.symbols = {mark: symbol for symbol, mark in self.marks.items()}
        self.calls_left = sys.maxsize

    def rows(self, board: str) -> list[list[Any]]:
        cells = [self.marks[symbol] for symbol in board]
        return [cells[:3], cells[3:6], cells[6:]]

    def board(self, rows: Any) -> str:
        """The inverse of `rows`. Empty for anything but three lists of three marks."""
        if not isinstance(rows, list) or [isinstance(row, list) and len(row) for row in rows] != [3, 3, 3]:
            return ""
        try:
            return "".join([self.symbols[cell] for row in rows for cell in row])
        except (KeyError, TypeError):
            return ""

    def right(self, name: str, board: str, move: Any = None) -> tuple[Any, bool]:
        """Our answer, and whether the course asks for it on this board."""
        lines = {board[line] for line in LINES}
        winner = "X" if "XXX" in lines else "O" if "OOO" in lines else "."
        over, lead = winner != "." or "." not in board, board.count("X") - board.count("O")
        mover = "O" if lead else "X"
        is_real = lead in (0, 1) and mover * 3 not in lines
        free = [each for each, symbol in zip(MOVES, board, strict=True) if symbol == "."]
        match name:
            case "player":
                return self.marks[mover], is_real and not over
            case "actions":
                return set(free), is_real and not over
            case "winner":
                return None if winner == "." else self.marks[winner], is_real
            case "terminal":
                return over, is_real
            case "utility":
                return {"X": 1, "O": -1, ".": 0}[winner], is_real and over
        if move not in free:
            return None, False
        square = MOVES.index(move)
        return self.rows(board[:square] + mover + board[square + 1 :]), is_real and not over

    def corrected(self, name: str, own: Any) -> Callable[..., Any]:
        known: dict[tuple[Any, ...], Any] = {}

        def helper(*arguments: Any, **named: Any) -> Any:
            self.calls_left -= 1
            if self.calls_left < 0:
                raise Searching
            try:
                top, middle, bottom = arguments[0]
                key = (*top, *middle, *bottom, arguments[1:], type(top))
                answer = known.get(key, known)
            except (IndexError, TypeError, ValueError):
                return own(*arguments, **named)
            if named:
                return own(*arguments, **named)
            if answer is known:
                board = self.board(arguments[0])
                if not board or len(arguments) != (2 if name == "result" else 1):
                    return own(*arguments)
                ours, is_owed = self.right(name, board, *arguments[1:])
                if not is_owed and name == "result":
                    return own(*arguments)
                answer = known[key] = _vetted(name, own, [self.rows(board), *arguments[1:]], ours, is_owed)
            if name == "result":
                return [answer[0][:], answer[1][:], answer[2][:]]
            return copy(answer) if name == "actions" else answer

        return helper


def _vetted(name: str, own: Any, arguments: list[Any], ours: Any, is_owed: bool) -> Any:
    """The student's answer, unless it is wrong."""
    if is_owed and name != "actions":
        return ours
    try:
        answer = own(*arguments)
        if not is_owed:
            return answer
        # Code that uses its own `actions` may count on its order, or on its being a list.
        is_right = isinstance(answer, Collection) and sorted(map(tuple, answer)) == sorted(ours)
    except Exception as error:
        if is_owed or own is None or isinstance(error, NotImplementedError):
            return ours
        raise
    return answer if is_right else ours


def play(target: Any, sent: Any, record: dict[str, Any]) -> None:
    name, calls, skims = Payload(*sent)
    namespace = vars(sys.modules[target.__module__])
    game = Game(namespace)
    own = {helper: namespace.get(helper) for helper in HELPERS if helper != name}
    if name == "winner":  # or it and `utility` could each get their marks by asking the other
        del own["utility"]
    namespace.update({helper: game.corrected(helper, function) for helper, function in own.items()})
    answers: list[Any] = []
    try:
        for board, move in calls:
            game.calls_left = CALLS_OF_A_SEARCH if skims else sys.maxsize
            try:
                if move is None:
                    answers.append(_plain(target(game.rows(board))))
                else:
                    answers.append(_after(target, game, board, move))
            except Searching:
                record.setdefault("skimmed", []).append(len(answers))
                answers.append(None)
    finally:
        namespace.update(own)
    record["answers"] = answers


def _after(result: Any, game: Game, board: str, move: Move) -> list[Any]:
    """What `result` gave: a board, any other value in a list, or None if it refused. Then whether it left
    its argument alone."""
    rows = game.rows(board)
    try:
        answer = result(rows, move)
    except Exception as error:
        is_legal = move in MOVES and board[MOVES.index(move)] == "."
        if is_legal or isinstance(error, NotImplementedError):
            raise
        return [None, True]
    return [game.board(answer) or [{"object": glimpse(answer)}], rows == game.rows(board)]


def _plain(answer: Any) -> Any:
    try:
        return answer if answer is None or type(answer) is bool else encoded(answer)
    except TooLarge:
        return {"object": glimpse(answer)}
