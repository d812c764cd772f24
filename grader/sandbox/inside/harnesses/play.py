"""Has a CS188 agent or evaluation function play a match of Pacman, and records the moves."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from searchlab.pacman import Ghost, Position, game
from searchlab.pacman_objects import GameState, Layout

from ..allowance import at_most
from ..interfaces.cs188_pacman import LETTERS, in_our_world
from ..interfaces.editions import defined_in
from ..interfaces.not_defined import explaining_not_defined
from ..matches import Result, Step, is_over
from ..modules import Loader
from ..plain import as_number, glimpse

Player = Callable[[Position], Any]
CRASH = "!"
"""Ends the record of a game in which the code raised."""
SECONDS_A_GAME = 60
DEPTH = 2
COURSE_MODULES = ("util", "game", "pacman", "layout")


class Payload(NamedTuple):
    player: str
    file: str
    function: str
    games: tuple[tuple[tuple[str, ...], int], ...] = ()
    """Each one's board, and the seed of its ghosts."""
    most_moves: int = 0
    steps: tuple[tuple[str, int], ...] = ()
    moment: tuple[tuple[str, ...], tuple[Any, ...]] | None = None
    """In place of games, a board and the fields of one position on it."""


def play(target: Any, sent: Any, record: dict[str, Any]) -> None:
    payload = Payload(*sent)
    if payload.moment:
        _one_move(payload, *payload.moment)
    else:
        _match(payload, record)


def _one_move(payload: Payload, rows: tuple[str, ...], fields: tuple[Any, ...]) -> None:
    layout, position = Layout(rows), Position(*fields)
    position = position._replace(ghosts=tuple(map(Ghost._make, position.ghosts)))
    with explaining_not_defined(()):
        _recording(PLAYERS[payload.player](_loaded_anew(payload), layout), layout, [])(position)


def _match(payload: Payload, record: dict[str, Any]) -> None:
    """An exception ends its game. It is raised only if no game is won, when there is no mark to lose."""
    steps, results, errors = [*map(Step._make, payload.steps)], list[Result](), []
    record["games"] = []
    while not is_over(results, steps, len(payload.games)):
        rows, seed = payload.games[len(results)]
        layout, moves = Layout(rows), list[str]()
        position = layout.board.start
        try:
            with at_most(SECONDS_A_GAME), explaining_not_defined(()):
                choose = _recording(PLAYERS[payload.player](_loaded_anew(payload), layout), layout, moves)
                for position in game(layout.board, seed, payload.most_moves, choose):  # noqa: B007
                    pass
        except (NotImplementedError, MemoryError):
            raise
        except Exception as error:
            errors.append(error)
            record.setdefault("error", glimpse(error))
            moves.append(CRASH)
        record["games"].append("".join(moves))
        results.append(Result(position.result == "won", position.score, len(moves)))
    if errors and not any(each.won for each in results):
        raise errors[0]


def _loaded_anew(payload: Payload) -> Any:
    """The course plays on one board, so code may keep what it has worked out about the walls."""
    for name, module in list(sys.modules.items()):
        if name not in COURSE_MODULES and isinstance(
            getattr(module, "__dict__", {}).get("__loader__"), Loader
        ):
            del sys.modules[name]
    module = import_module(payload.file.removesuffix(".py"))
    return defined_in(module, payload.function), in_our_world(module)


def _recording(player: Player, layout: Layout, moves: list[str]) -> Callable[[Position], str]:
    def choose(position: Position) -> str:
        action = player(position)
        if not isinstance(action, str) or action not in layout.board.moves[position.at]:
            raise ValueError(f"the agent chose {glimpse(action)}, which is not a legal action")
        moves.append(LETTERS[action])
        return action

    return choose


def _agent(loaded: Any, layout: Layout) -> Player:
    agent_type, edition = loaded
    agent = agent_type()
    if hasattr(agent, edition.spelt("registerInitialState")):
        edition.member(agent, "registerInitialState")(GameState.of(layout, layout.board.start))
    get_action = edition.member(agent, "getAction")
    return lambda position: get_action(GameState.of(layout, position))


def _expectimax(loaded: Any, layout: Layout) -> Player:
    """Looks two rounds ahead. Of equal actions it takes the first: a cleverer choice would do the playing."""
    evaluate, board = loaded[0], layout.board

    def evaluation(position: Position) -> float:
        answer = evaluate(GameState.of(layout, position))
        if (value := answer if type(answer) is float else as_number(answer)) is None:
            raise TypeError(f"the evaluation function returned {glimpse(answer)}, which is not a number")
        return value

    @cache  # many orders of moves lead to one position
    def worth(position: Position, depth: int, ghost: int) -> float:
        """Once Pacman, and the ghosts before this one, have moved."""
        if position.result or (depth == 1 and ghost == len(position.ghosts)):
            return evaluation(position)
        if ghost == len(position.ghosts):
            return max(
                worth(board.after_pacman(position, way), depth - 1, 0) for way in board.moves[position.at]
            )
        ways = board.ghost_moves(position.ghosts[ghost])
        return sum([worth(board.after_ghost(position, ghost, way), depth, ghost + 1) for way in ways]) / len(
            ways
        )

    def choose(position: Position) -> str:
        worth.cache_clear()
        return max(
            board.moves[position.at], key=lambda way: worth(board.after_pacman(position, way), DEPTH, 0)
        )

    return choose


PLAYERS = {"agent": _agent, "evaluation": _expectimax}
