"""The problems and games of aima-python's third and fourth editions."""

import math
from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple

from ..plain import glimpse
from ..recorders.game import GameRecorder, Move
from ..recorders.search import NotAPath, SearchRecorder, State
from ..watch import Watched, not_a_state
from .native import value_and_move

HEURISTIC_NAMES = ("h", "f", "heuristic")


class Problem(Watched):
    """What the editions share. One call of `actions` is one expansion."""

    def __init__(self, case: SearchRecorder) -> None:
        def actions(state: State) -> list[str]:
            try:
                return [f"to {target}" for target, _ in case.successors(state)]
            except ValueError:
                raise not_a_state("actions", state) from None

        def h(node: Any) -> float:
            try:
                return case.estimate(getattr(node, "state", node))
            except ValueError:
                raise ValueError(f"h() was given {glimpse(node)}, which is not a node") from None

        goals = sorted(case.goals, key=str)
        self.initial, self.goal = case.start, goals[0] if len(goals) == 1 else goals
        self.actions, self.h = actions, h


def search(function: Any, case: SearchRecorder) -> list[State] | None:
    problem, steps = Problem(case), _Steps(case)
    vars(problem).update(
        goal_test=case.is_goal,
        result=lambda state, action: steps[state, action][0],
        path_cost=lambda c, state1, action, state2: c + steps[state1, action][1],
    )
    return _path(_called(function, problem, case), case)


def search4(function: Any, case: SearchRecorder) -> list[State] | None:
    problem, steps = Problem(case), _Steps(case)
    vars(problem).update(
        is_goal=case.is_goal,
        result=lambda state, action: steps[state, action][0],
        action_cost=lambda s, a, s1: steps[s, a][1],
    )
    node = _called(function, problem, case)
    is_failure = getattr(node, "path_cost", 0) == math.inf and getattr(node, "state", None) != "cutoff"
    return None if is_failure else _path(node, case)


class _Steps(dict[tuple[State, str], tuple[State, float]]):
    """From a state and an action to the next state and the cost, filled in as they are asked for."""

    def __init__(self, case: SearchRecorder) -> None:
        self.case = case

    def __missing__(self, key: tuple[State, str]) -> tuple[State, float]:
        state, action = key
        try:
            for step in self.case.edges(state):
                self[state, f"to {step[0]}"] = step
        except KeyError:
            raise not_a_state("result", state) from None
        if key not in self:
            raise ValueError(f"{glimpse(action)} is not an action at {state}")
        return self[key]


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


class GameState(NamedTuple):
    board: Any
    to_move: str


class Game(Watched):
    def __init__(self, case: GameRecorder, over: str) -> None:
        """`over` is the edition's name for the test of a finished game."""

        def asking(method: str, ask: Callable[[Any], Any]) -> Callable[[Any], Any]:
            def answer(state: Any) -> Any:
                if type(state) is not GameState:
                    raise not_a_state(method, state)
                return ask(state[0])

            return answer

        board_for_result, value_of = asking("result", lambda board: board), asking("utility", case.utility)

        def utility(state: Any, player: str) -> Any:
            if player not in ("MAX", "MIN"):
                raise ValueError(f"utility() was given {glimpse(player)}, which is not a player")
            return value_of(state) if player == "MAX" else -value_of(state)

        self.initial = _state(case, case.start)
        self.actions = asking("actions", case.moves)
        self.result = lambda state, move: _state(case, case.play(board_for_result(state), move))
        self.to_move = asking("to_move", lambda board: _state(case, board).to_move)
        self.utility = utility
        setattr(self, over, asking(over, case.is_over))


def _state(case: GameRecorder, board: Any) -> GameState:
    return GameState(board, "MAX" if case.max_to_move(board) else "MIN")


def game(function: Any, case: GameRecorder) -> tuple[None, Move]:
    return None, function(_state(case, case.root), Game(case, "terminal_test"))


def game4(function: Any, case: GameRecorder) -> tuple[float, Move]:
    return value_and_move(function(Game(case, "is_terminal"), _state(case, case.root)))
