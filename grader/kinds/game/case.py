"""A game position with everything that can follow it, its states numbered."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

from grader.kinds.game.rule import GameTree, Player, true_values
from grader.kinds.plain_data import plain_if_foreign
from searchlab.tictactoe import TicTacToe
from searchlab.tree import Tree, node_name

MOST_STATES = 100_000
MOST_MOVES = 200
"""In one line of play. Solutions recurse, and Python allows about a thousand calls."""
EARLIER = "Start"


@dataclass(frozen=True)
class GameCase:
    """The position to play from is node 0."""

    tree: GameTree
    states: tuple[Any, ...]
    moves: tuple[tuple[Any, ...], ...]
    """The moves that lead to each node's children."""
    explicit: bool
    """Whether it is a drawn tree, on which order is judged, rather than a real game."""
    board: str = ""
    """The position, if the game is tic-tac-toe."""
    midgame: bool = False
    """Whether `game.start` is a move before the position, to catch code that searches from there."""
    transposes: bool = False
    """Whether it is drawn, but with a position that two lines of play reach. Order is not judged on it."""

    @classmethod
    def of(cls, game: Any) -> "GameCase":
        """From any Game, at its start."""
        states, numbers = [game.start], {game.start: 0}
        moves, children = [], []
        for state in states:  # grows as states are found
            moves.append(() if game.is_over(state) else tuple(game.moves(state)))
            if not moves[-1] and not game.is_over(state):
                raise ValueError(f"at {state!r} the game is not over, but there is no move")
            results = [game.play(state, move) for move in moves[-1]]
            for result in results:
                if numbers.setdefault(result, len(states)) == len(states):
                    states.append(result)
            if len(states) > MOST_STATES:
                raise ValueError(f"the game has more than the limit of {MOST_STATES:,} states")
            children.append(tuple(numbers[result] for result in results))
        _check_play_ends(states, children)
        players: list[Player] = ["max" if game.max_to_move(state) else "min" for state in states]
        values = [0 if below else game.utility(state) for state, below in zip(states, children, strict=True)]
        if not all(map(math.isfinite, values)):
            raise ValueError("every utility must be a finite number")
        states, moves, values = plain_if_foreign(game, (states, moves, values))
        tree = GameTree(tuple(players), tuple(children), tuple(values))
        board = game.start if isinstance(game, TicTacToe) else ""
        transposes = isinstance(game, Tree) and sum(map(len, children)) >= len(states)
        explicit = isinstance(game, Tree) and not transposes
        return cls(tree, tuple(states), tuple(moves), explicit, board, transposes=transposes)

    @classmethod
    def drawn(cls, tree: GameTree, midgame: bool = False) -> "GameCase":
        """An explicit tree, whose nodes are numbered level by level."""
        names = tuple(map(node_name, range(len(tree.children))))
        moves = tuple(tuple(range(len(children))) for children in tree.children)
        return cls(tree, names, moves, explicit=True, midgame=midgame)

    def name(self, node: int) -> str:
        return str(self.states[node])

    def nested(self, node: int = 0) -> Any:
        children = self.tree.children[node]
        return [self.nested(child) for child in children] if children else self.tree.values[node]

    @cached_property
    def unfolded_size(self) -> int:
        """The number of nodes, counting a position once for each line of play that reaches it."""

        @cache
        def size(node: int) -> int:
            return 1 + sum(map(size, self.tree.children[node]))

        return size(0)

    @cached_property
    def true_values(self) -> dict[int, float]:
        return true_values(self.tree)

    @cached_property
    def tables(self) -> tuple[Any, ...]:
        """For the student's process: the game's start, the position, and a row per state."""
        tree, states = self.tree, self.states
        table: dict[Any, tuple[int, str, dict[Any, Any], float]] = {}
        for node, state in enumerate(states):
            results = {
                move: states[child] for move, child in zip(self.moves[node], tree.children[node], strict=True)
            }
            table[state] = (node, tree.players[node], results, tree.values[node])
        if self.midgame:
            # Its first move ends the game at a leaf of the position, so every read has a number.
            mover = "min" if tree.players[0] == "max" else "max"
            table[EARLIER] = (0, mover, {0: states[-1], 1: states[0]}, 0)
        return EARLIER if self.midgame else states[0], states[0], table


def _check_play_ends(states: Sequence[Any], children: Sequence[tuple[int, ...]]) -> None:
    """Raises ValueError if a line of play can go on for ever, or for too long."""
    parents = Counter(child for below in children for child in below)
    level, moves = [] if parents[0] else [0], -1
    while level:
        moves += 1
        reached = [child for node in level for child in children[node]]
        parents.subtract(reached)
        level = [child for child in dict.fromkeys(reached) if not parents[child]]
    if parents.total():
        try:
            TopologicalSorter(dict(enumerate(children))).prepare()
        except CycleError as error:
            raise ValueError(
                f"the game can come back to the position {states[error.args[1][0]]!r}, so a search "
                f"never finishes; put a count of moves in the state, and end the game within the limit of "
                f"{MOST_MOVES} moves"
            ) from error
    if moves > MOST_MOVES:
        raise ValueError(f"a line of play has {moves:,} moves, more than the limit of {MOST_MOVES}")
