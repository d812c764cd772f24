"""Hands a game-playing function a game that records each leaf it is asked to read."""

from collections.abc import Sequence
from typing import Any

from ..plain import as_number, glimpse
from ..watch import OverBudget, Watched


class Game(Watched):
    def __init__(self, **members: Any) -> None:
        vars(self).update(members)


def recording(tables: Any, budget: int, reads: list[int]) -> Game:
    """`table` takes a state to its number, its player, its moves' results and its value."""
    start, _, table = tables

    def refuse(method: str, state: Any) -> ValueError:
        return ValueError(f"{method}() was given {glimpse(state)}, which is not a state")

    def max_to_move(state: Any) -> Any:
        try:
            return table[state][1] == "max"
        except (KeyError, TypeError):
            raise refuse("max_to_move", state) from None

    def moves(state: Any) -> list[Any]:
        try:
            return [*table[state][2]]
        except (KeyError, TypeError):
            raise refuse("moves", state) from None

    def play(state: Any, move: Any) -> Any:
        try:
            return table[state][2][move]
        except (KeyError, TypeError):
            raise ValueError(f"{glimpse(move)} is not a move at {glimpse(state)}") from None

    def is_over(state: Any) -> bool:
        try:
            return not table[state][2]
        except (KeyError, TypeError):
            raise refuse("is_over", state) from None

    def utility(state: Any) -> Any:
        if not is_over(state):
            raise ValueError(f"{glimpse(state)} has no utility: the game is not over there")
        if len(reads) >= budget:
            raise OverBudget
        number, _, _, value = table[state]
        reads.append(number)
        return value

    return Game(
        start=start, max_to_move=max_to_move, moves=moves, play=play, is_over=is_over, utility=utility
    )


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, budget = payload
    _, root, table = tables
    record["reads"] = []
    record_answer(target(recording(tables, budget, record["reads"]), root), [*table[root][2]], record)


def record_answer(answer: Any, moves: list[Any], record: dict[str, Any]) -> None:
    if isinstance(answer, str) or not isinstance(answer, Sequence) or len(answer) != 2:
        record["odd"] = f"{glimpse(answer)}, not a pair (value, move)"
    elif (value := as_number(answer[0])) is None:
        record["odd"] = f"{glimpse(answer)}, whose first item is not a number"
    else:
        record["value"] = value
        record.update(chosen(answer[1], moves))


def chosen(move: Any, moves: list[Any]) -> dict[str, Any]:
    """The move by its position among the legal ones."""
    if move is None:
        return {}
    return {"move": moves.index(move)} if move in moves else {"odd_move": glimpse(move)}
