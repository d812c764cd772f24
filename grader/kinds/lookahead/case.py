"""A game as far as the depth limit, with an estimate and a guess for every state."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.kinds.game.case import MOST_STATES, GameCase
from grader.kinds.game.rule import GameTree, Player
from searchlab.tree import Tree, node_name

Evaluation = Callable[[Any], float]


@dataclass(frozen=True)
class LookaheadCase:
    cut: GameCase
    """A node is a state with the plies left at it. The leaves at the limit hold their estimates."""
    depth: int
    moves: tuple[tuple[Any, ...], ...]
    """Each node's moves, at the limit too."""
    estimates: tuple[float, ...]
    guesses: tuple[float, ...]
    start: Any
    """The game's own start, which need not be the position."""
    drawing: str = ""
    names: tuple[str, ...] = ()
    """For a game of searchlab's: its module, its class, and the two functions."""

    @classmethod
    def of(
        cls, game: Any, state: Any, depth: int, evaluate: Evaluation, guess: Evaluation | None = None
    ) -> "LookaheadCase":
        """From the arguments of the call. The guess defaults to the evaluation."""
        if not isinstance(depth, int) or depth < 0:
            raise ValueError(f"the depth must be a whole number from 0, not {depth!r}")
        states, moves, children = _unfolded(game, state, depth)
        estimates = tuple(map(evaluate, states))
        guesses = tuple(map(guess, states)) if guess else estimates
        values = [
            game.utility(each) if not moves[node] else 0 if children[node] else estimates[node]
            for node, each in enumerate(states)
        ]
        if not all(map(math.isfinite, [*values, *estimates, *guesses])):
            raise ValueError("every utility, estimate and guess must be a finite number")
        players: list[Player] = ["max" if game.max_to_move(each) else "min" for each in states]
        tree = GameTree(tuple(players), tuple(children), tuple(values))
        if isinstance(game, Tree):
            return cls(GameCase.drawn(tree), depth, tuple(moves), estimates, guesses, node_name(0))
        searched = tuple(each if below else () for each, below in zip(moves, children, strict=True))
        cut = GameCase(tree, tuple(states), searched, explicit=False)
        drawing = game.draw(state) if hasattr(game, "draw") else ""
        names = _names(type(game), evaluate, guess or evaluate)
        return cls(cut, depth, tuple(moves), estimates, guesses, game.start, drawing, names)

    @classmethod
    def drawn(
        cls, tree: Tree, depth: int, estimates: Mapping[str, float], guesses: Mapping[str, float]
    ) -> "LookaheadCase":
        """A node with no estimate has 0, and one with no guess has its estimate."""
        if unknown := {*estimates, *guesses} - tree.children.keys():
            raise ValueError(f"the tree has no node called `{min(unknown)}`")
        estimated = {name: estimates.get(name, 0) for name in tree.children}
        return cls.of(tree, tree.start, depth, estimated.__getitem__, (estimated | dict(guesses)).__getitem__)

    def is_over(self, node: int) -> bool:
        return not self.moves[node]

    def nested(self, node: int = 0) -> Any:
        """As `Tree.parse` takes it. Below the limit, one more move ends the game."""
        if self.is_over(node):
            return self.cut.tree.values[node]
        return [self.nested(child) for child in self.cut.tree.children[node]] or [0]

    def by_name(self, values: tuple[float, ...]) -> dict[str, float]:
        return dict(zip(self.cut.states, values, strict=True))

    def promise(self, parent: int, child: int) -> float:
        """The less this is, the sooner the child is to be tried."""
        return -self.guesses[child] if self.cut.tree.players[parent] == "max" else self.guesses[child]

    @cached_property
    def traced(self) -> GameCase:
        """Where no state recurs, a table can save no read, so order is judged as on a drawn tree."""
        recurs = len(set(self.cut.states)) <= sum(map(len, self.cut.tree.children))
        return self.cut if recurs else replace(self.cut, explicit=True)

    @cached_property
    def ordered(self) -> GameCase:
        """The same tree, with each node's moves in order of guess."""
        rows = []
        for node, pair in enumerate(zip(self.cut.tree.children, self.cut.moves, strict=True)):
            ranked = [(self.promise(node, child), child, move) for child, move in zip(*pair, strict=True)]
            rows.append(sorted(ranked, key=lambda each: each[0]))
        children = tuple(tuple(child for _, child, _ in row) for row in rows)
        moves = tuple(tuple(move for _, _, move in row) for row in rows)
        return replace(self.cut, tree=replace(self.cut.tree, children=children), moves=moves)

    @cached_property
    def tables(self) -> tuple[Any, ...]:
        """For the student's process. A state that recurs has the row of its node nearest the root."""
        states, tree = self.cut.states, self.cut.tree
        table: dict[Any, tuple[Any, ...]] = {}
        for node, state in enumerate(states):
            results = tuple(states[child] for child in tree.children[node])
            values = self.estimates[node], tree.values[node]
            row = node, tree.players[node] == "max", self.moves[node], results, values, self.guesses[node]
            table.setdefault(state, row)
        return self.start, table


def _unfolded(game: Any, root: Any, depth: int) -> tuple[list[Any], list[Any], list[tuple[int, ...]]]:
    """Each node's state, moves and children, level by level."""
    nodes, numbers = [(root, depth)], {(root, depth): 0}
    shared: dict[Any, Any] = {}  # equal lists of moves are one object, which is sent once
    moves, children = [], []
    for state, left in nodes:  # grows as nodes are found
        legal = () if game.is_over(state) else tuple(game.moves(state))
        if not legal and not game.is_over(state):
            raise ValueError(f"at {state!r} the game is not over, but there is no move")
        if isinstance(game, Tree) and not left:
            legal = legal[:1]
        below = [(game.play(state, move), left - 1) for move in legal] if left else []
        for node in below:
            if numbers.setdefault(node, len(nodes)) == len(nodes):
                nodes.append(node)
        if len(nodes) > MOST_STATES:
            raise ValueError(f"the search has more than the limit of {MOST_STATES:,} states")
        moves.append(shared.setdefault(legal, tuple(shared.setdefault(move, move) for move in legal)))
        children.append(tuple(numbers[node] for node in below))
    return [state for state, _ in nodes], moves, children


def _names(game: type, *functions: Evaluation) -> tuple[str, ...]:
    module = game.__module__
    ours = module.startswith("searchlab.") and all(each.__module__ == module for each in functions)
    return (module, game.__name__, *(each.__name__ for each in functions)) if ours else ()
