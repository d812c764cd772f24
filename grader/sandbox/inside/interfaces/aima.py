"""The problems and games of aima-python's third and fourth editions."""

import math
from functools import cache
from inspect import Parameter, signature
from typing import Any

from ..plain import glimpse
from ..recorders.game import GameRecorder, Move, Row
from ..recorders.search import NotAPath, SearchRecorder, State
from ..watch import Watched, not_a_state
from .native import value_and_move

HEURISTIC_NAMES = ("h", "f", "heuristic")


class Problem(Watched):
    """One call of `actions` is one expansion. As in a `GraphProblem`, an action is the next state."""

    def __init__(self, case: SearchRecorder, is_fourth: bool) -> None:
        costs: dict[State, dict[State, float]] = {}

        def actions(state: State) -> list[State]:
            try:
                costs[state] = steps = dict(case.successors(state))
            except ValueError:
                raise not_a_state("actions", state) from None
            return [*steps]

        def action_cost(s: State, a: State, s1: State = None) -> float:
            try:
                return costs[s][a]
            except (KeyError, TypeError):
                raise ValueError(f"{glimpse(a)} is not among the actions at {glimpse(s)}") from None

        def result(state: State, action: State) -> State:
            action_cost(state, action)
            return action

        def path_cost(c: float, state1: State, action: State, state2: State) -> float:
            return c + action_cost(state1, action)

        def h(node: Any) -> float:
            try:
                return case.estimate(getattr(node, "state", node))
            except ValueError:
                raise ValueError(f"h() was given {glimpse(node)}, which is not a node") from None

        goals = [*case.goals]
        self.initial, self.goal = case.start, goals[0] if len(goals) == 1 else sorted(goals, key=str)
        self.actions, self.result, self.h = actions, result, h
        if is_fourth:
            self.is_goal, self.action_cost = case.is_goal, action_cost
        else:
            self.goal_test, self.path_cost = case.is_goal, path_cost


def search(function: Any, case: SearchRecorder) -> list[State] | None:
    return _path(_called(function, Problem(case, is_fourth=False), case), case)


def search4(function: Any, case: SearchRecorder) -> list[State] | None:
    node = _called(function, Problem(case, is_fourth=True), case)
    is_failure = getattr(node, "path_cost", 0) == math.inf and getattr(node, "state", None) != "cutoff"
    return None if is_failure else _path(node, case)


def _called(function: Any, problem: Problem, case: SearchRecorder) -> Any:
    return function(problem, problem.h) if case.informed and _takes_heuristic(function) else function(problem)


@cache
def _takes_heuristic(function: Any) -> bool:
    """If it does not, it finds the heuristic in `problem.h`."""
    seconds = [*signature(function).parameters.values()][1:2]
    return any(
        each.kind is Parameter.POSITIONAL_OR_KEYWORD
        and (each.name in HEURISTIC_NAMES or each.default is Parameter.empty)
        for each in seconds
    )


def _path(answer: Any, case: SearchRecorder) -> list[State] | None:
    if answer is None:
        return None
    states: list[State] = []
    node = answer
    while node is not None:  # the fourth edition's root is falsy
        if not (hasattr(node, "state") and hasattr(node, "parent")):
            role = f"a node with the ancestor {glimpse(node)}" if states else glimpse(answer)
            raise NotAPath(f"{role} (of type {type(node).__name__}), which is not a Node")
        if len(states) > case.longest_path:
            raise NotAPath("a node whose chain of parents is far too long to be a path")
        states.append(node.state)
        node = node.parent
    return states[::-1]


class GameState:
    """There is one object for each position, so states compare and hash by identity."""

    __slots__ = ("board", "to_move")

    def __init__(self, board: Any, to_move: str) -> None:
        self.board, self.to_move = board, to_move

    def __repr__(self) -> str:
        return f"<state {self.board}>"

    def __deepcopy__(self, memo: Any = None) -> "GameState":
        return self

    __copy__ = __deepcopy__


class Game(Watched):
    def __init__(self, case: GameRecorder, over: str) -> None:
        """`over` is the edition's name for the test of a finished game."""
        states: dict[Any, GameState] = {}
        rows: dict[GameState, Row] = _Rows()

        def state_at(board: Any) -> GameState:
            if board not in states:
                row = case.row("result", board)
                states[board] = state = GameState(board, "MAX" if row[1] else "MIN")
                rows[state] = row
            return states[board]

        def result(state: GameState, move: Move) -> GameState:
            _, _, moves, results, _ = rows[state]
            if move not in moves:
                raise ValueError(f"{glimpse(move)} is not a move at {state.board}")
            return state_at(results[moves.index(move)])

        def utility(state: GameState, player: str) -> float:
            number, _, moves, _, value = rows[state]
            if moves:
                raise ValueError(f"{state.board} has no utility: the game is not over there")
            if player not in ("MAX", "MIN"):
                raise ValueError(f"utility() was given {glimpse(player)}, which is not a player")
            case.read(number)
            return value if player == "MAX" else -value

        self.initial, self.root = state_at(case.start), state_at(case.root)
        self.result, self.utility = result, utility
        self.actions = lambda state: [*rows[state][2]]
        self.to_move = lambda state: "MAX" if rows[state][1] else "MIN"
        setattr(self, over, lambda state: not rows[state][2])


class _Rows(dict[GameState, Row]):
    def __missing__(self, state: Any) -> Row:
        raise ValueError(f"the game was given {glimpse(state)}, which is not a state")


def game(function: Any, case: GameRecorder) -> tuple[None, Move]:
    played = Game(case, "terminal_test")
    return None, function(played.root, played)


def game4(function: Any, case: GameRecorder) -> tuple[float, Move]:
    played = Game(case, "is_terminal")
    return value_and_move(function(played, played.root))
