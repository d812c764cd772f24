"""Hands a game-playing function a game that notices when one position is searched again and again."""

from typing import Any

from searchlab.tictactoe import EMPTY, TicTacToe

from ..watch import OverBudget
from .game import record_answer, recording


class Boards(dict[Any, Any]):
    """Adds rows on demand: code that uses symmetry asks about boards that cannot follow the root."""

    def __missing__(self, board: Any) -> Any:
        try:
            game = TicTacToe(board)
        except (ValueError, AttributeError):
            raise KeyError(board) from None
        results = {move: game.play(board, move) for move in game.moves(board)}
        player = "max" if game.max_to_move(board) else "min"
        row = self[board] = len(self), player, results, 0 if results else game.utility(board)
        return row


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, is_board, allowed, budget = payload
    _, root, table = tables
    if is_board:
        tables = EMPTY, root, Boards(table)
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
            record["replayed"] = str(state), count
            allowed = count  # so that the worst is recorded
        return result

    vars(game)["play"] = counted
    record_answer(target(game, root), [*table[root][2]], record)
    record["plays"] = sum(plays.values())
