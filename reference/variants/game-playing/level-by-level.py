"""No recursion: lay the positions out level by level, and work back from the last. Lines are slices."""

from typing import Any


def limited_minimax(game: Any, state: Any, depth: int, evaluate: Any) -> tuple[float, Any]:
    levels: list[dict[Any, dict[Any, Any]]] = [{state: {}}]
    for _ in range(depth):
        for each, results in levels[-1].items():
            results.update((move, game.play(each, move)) for move in game.moves(each))
        levels.append({after: {} for results in levels[-1].values() for after in results.values()})
    below: dict[Any, tuple[float, Any]] = {}
    for level in reversed(levels):
        below = {
            each: (max if game.max_to_move(each) else min)(
                (below[after][0], move) for move, after in results.items()
            )
            if results
            else ((game.utility if game.is_over(each) else evaluate)(each), None)
            for each, results in level.items()
        }
    return below[state]


def memoised_minimax(game: Any, state: str) -> tuple[float, Any]:
    return limited_minimax(game, state, state.count("."), None)


def lines(board: str) -> list[str]:
    return [board[:3], board[3:6], board[6:], board[::3], board[1::3], board[2::3], board[::4], board[2:7:2]]


def line_score(board: str) -> int:
    worth = {"X": 1, "XX": 3, "O": -1, "OO": -3}
    return sum(worth.get(line.replace(".", ""), 0) for line in lines(board))


def open_lines(board: str, player: str) -> int:
    other = "XO".replace(player, "")
    return sum((player in line) - (other in line) for line in lines(board))
