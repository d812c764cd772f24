"""Hands a game-playing function a game that notices when one position is searched again and again."""

from typing import Any

from ..watch import OverBudget
from .game import record_answer, recording


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, allowed, budget = payload
    _, root, table = tables
    game = recording(tables, budget, [])
    uncounted = vars(game)["play"]
    plays: dict[Any, int] = {}

    def counted(state: Any, move: Any) -> Any:
        nonlocal budget, allowed
        if (budget := budget - 1) < 0:
            raise OverBudget
        result = uncounted(state, move)
        count = plays[state, move] = plays.get((state, move), 0) + 1
        if count > allowed and state != root:
            record["replayed"] = table[state][0], count
            allowed = count  # so that the worst is recorded
        return result

    vars(game)["play"] = counted
    record_answer(target(game, root), [*table[root][2]], record)
