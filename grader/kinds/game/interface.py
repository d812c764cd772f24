"""How each course calls a game search: which cases it takes, its words, and how to reproduce a call."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import zip_longest
from typing import Any

from grader.assignment.places import Place
from grader.assignment.settings import Adapter, PlainData, Task
from grader.kinds.adapters import adapter_lines, check_words
from grader.kinds.base import UnsupportedCase
from grader.kinds.game.case import EARLIER, GameCase
from grader.rules.game_tree import Player


@dataclass(frozen=True)
class Calling:
    adapter: str = "native"
    """A key of the game harness's `ADAPTERS`."""
    reproduction: Callable[[str, GameCase], list[str]] | None = None
    """The lines that make a case with nothing of ours, and call the function of this name on it."""
    fits: tuple[Callable[[Any], Any], ...] = ()
    """Each puts a case in the course's form, or raises UnsupportedCase."""
    settings: tuple[Any, ...] = ()
    returns: tuple[str, ...] = ("value", "move")
    packages: tuple[str, ...] = ()


def calling_of(task: Task, where: Place) -> Calling:
    """Raises InputError."""
    match task.interface:
        case PlainData(takes=takes, returns=returns):
            check_words(where, "takes", takes, ("game", "state"), {"game": ("game",), "state": ("state",)})
            check_words(where, "returns", returns, ("value", "move", "_"), {"move": ("move",)})
            settings = tuple(takes), tuple(returns)
            return Calling("plain", partial(_plain_reproduction, takes), (), settings, settings[1])
        case Adapter() as adapter:
            reproduction = partial(_adapter_reproduction, adapter, task)
            return Calling("authored", reproduction, (), (adapter.source, adapter.function))
        case "aima":
            fits = (_unfinished, _for_the_mover)
            return Calling("aima", _aima_reproduction, fits, returns=("move",), packages=("numpy",))
        case "aima4":
            return Calling("aima4", _aima4_reproduction, (_for_the_mover,), packages=("numpy",))
    return Calling()


def _unfinished(case: GameCase) -> GameCase:
    if not case.moves[0]:
        raise UnsupportedCase("it asks for a move, and this game is over")
    return case


@lru_cache(maxsize=4096)
def _for_the_mover(case: GameCase) -> GameCase:
    """Whoever is to move is MAX, players take turns, and a drawn tree's moves have names."""
    tree = case.tree
    for player, children in zip(tree.players, tree.children, strict=True):
        if any(tree.children[child] and tree.players[child] == player for child in children):
            raise UnsupportedCase("its players take turns, and here one moves twice running")
    if tree.players[0] == "min":
        players: list[Player] = ["max" if player == "min" else "min" for player in tree.players]
        tree = replace(tree, players=tuple(players), values=tuple(0 - value for value in tree.values))
    if not (case.explicit or case.transposes):
        return replace(case, tree=tree)
    moves = tuple(tuple(f"to {case.name(child)}" for child in children) for children in tree.children)
    return replace(case, tree=tree, moves=moves)


def _tables(case: GameCase) -> list[str]:
    rows = case.rows.items()
    moves = {state: dict(zip_longest(moves, results)) for state, (_, _, moves, results, _) in rows if moves}
    return [
        "",
        f"moves = {moves!r}",
        f"utilities = { {state: value for state, (*_, value) in rows if state not in moves}!r}",
        f"max_moves_at = {[state for state, (_, maximising, *_) in rows if maximising]!r}",
        f"start, root = {EARLIER if case.midgame else case.states[0]!r}, {case.states[0]!r}",
        "",
    ]


def _aima_game(case: GameCase, over: str) -> list[str]:
    return [
        "from collections import namedtuple",
        *_tables(case),
        "State = namedtuple('State', 'board to_move')",
        "def at(board): return State(board, 'MAX' if board in max_moves_at else 'MIN')",
        "",
        "class Game:",
        "    initial = at(start)",
        "    def actions(self, state): return list(moves.get(state.board, []))",
        "    def result(self, state, move): return at(moves[state.board][move])",
        "    def to_move(self, state): return state.to_move",
        f"    def {over}(self, state): return state.board in utilities",
        "    def utility(self, state, player):",
        "        print('Read', state.board)",
        "        return utilities[state.board] if player == 'MAX' else -utilities[state.board]",
        "",
    ]


def _aima_reproduction(function: str, case: GameCase) -> list[str]:
    return [*_aima_game(case, "terminal_test"), f"print({function}(at(root), Game()))"]


def _aima4_reproduction(function: str, case: GameCase) -> list[str]:
    return [*_aima_game(case, "is_terminal"), f"print({function}(Game(), at(root)))"]


def _our_game(case: GameCase, name: str) -> list[str]:
    return [
        *_tables(case),
        f"class {name}:",
        "    start, root = start, root",
        "    def max_to_move(self, state): return state in max_moves_at",
        "    def moves(self, state): return list(moves.get(state, []))",
        "    def play(self, state, move): return moves[state][move]",
        "    def is_over(self, state): return state in utilities",
        "    def utility(self, state):",
        "        print('Read', state)",
        "        return utilities[state]",
    ]


def _plain_reproduction(takes: list[str], function: str, case: GameCase) -> list[str]:
    arguments = ", ".join("Game()" if word == "game" else "root" for word in takes)
    return [*_our_game(case, "Game"), "", f"print({function}({arguments}))"]


def _adapter_reproduction(adapter: Adapter, task: Task, function: str, case: GameCase) -> list[str]:
    if (written := case.as_written("world")) is None:
        return []
    own, case = written
    members = [f"task, world = {task.id!r}, {'world' if own else None}", *case.limit_lines()]
    lines = [*own, *_our_game(case, "Case"), *(f"    {line}" for line in members)]
    return [*lines, *adapter_lines(adapter, function, task.file)]
