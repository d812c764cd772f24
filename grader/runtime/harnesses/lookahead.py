"""Hands a depth-limited search a game and an evaluation function that record each leaf that is read."""

from typing import Any

from ..plain import glimpse
from ..watch import OverBudget
from .game import Game, record_answer

BEYOND = "one move past the depth limit"


def recording(tables: Any, budget: int, record: dict[str, Any]) -> tuple[Game, Any, Any]:
    """The game, `evaluate` and `guess`.

    `table` takes a state to its number, whether MAX moves, its moves, their results, its estimate and
    utility, and its guess. There are no results at the depth limit, and no moves where the game is over.
    """
    start, table = tables
    reads = record["reads"] = []
    evaluated = record["evaluated"] = {}

    def row(method: str, state: Any) -> Any:
        try:
            return table[state]
        except (KeyError, TypeError):
            if state is BEYOND:
                record["too_deep"] = True
                raise OverBudget from None
            raise ValueError(f"{method}() was given {glimpse(state)}, which is not in this search") from None

    def read(number: int) -> None:
        if len(reads) >= budget:
            raise OverBudget
        reads.append(number)

    def play(state: Any, move: Any) -> Any:
        _, _, moves, results, *_ = row("play", state)
        if move not in moves:
            raise ValueError(f"{glimpse(move)} is not a move at {glimpse(state)}")
        return results[moves.index(move)] if results else BEYOND

    def utility(state: Any) -> Any:
        number, _, moves, _, (_, value), _ = row("utility", state)
        if moves:
            raise ValueError(f"{glimpse(state)} has no utility: the game is not over there")
        read(number)
        return value

    def evaluate(state: Any) -> Any:
        number, _, moves, results, (estimate, _), _ = row("evaluate", state)
        if moves and not results:
            read(number)
        else:
            evaluated[number] = True
        return estimate

    def guess(state: Any) -> Any:
        return 0 if state is BEYOND else row("guess", state)[5]

    game = Game(
        start=start,
        max_to_move=lambda state: row("max_to_move", state)[1],
        moves=lambda state: [*row("moves", state)[2]],
        play=play,
        is_over=lambda state: not row("is_over", state)[2],
        utility=utility,
    )
    return game, evaluate, guess


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, root, moves, depth, guided, budget = payload
    game, evaluate, guess = recording(tables, budget, record)
    record_answer(target(game, root, depth, evaluate, *[guess] * guided), [*moves], record)
