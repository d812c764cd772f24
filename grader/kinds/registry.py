"""Every kind that assignment.toml can name. A kind's modules are imported only by assignments that use it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple

from grader.assignment.settings import MANUAL, QUESTION, Assignment, Task
from grader.errors import InputError
from grader.kinds.base import Kind
from grader.kinds.explainer import Explainer
from grader.text import suggestion


class KindRow(NamedTuple):
    """Classes are given as `module:class`, within this package."""

    kind: str
    explainer: str = "explainer:Explainer"
    settings: Mapping[str, str] = {}
    """Further arguments for the kind."""


SEARCH = KindRow("search.kind:SearchKind", "search.explainer:SearchExplainer")
ROUNDS = KindRow("game.rounds.kind:RoundsKind", "game.rounds.kind:RoundsExplainer")
KINDS = {
    "search": SEARCH,
    "cs188-search": SEARCH._replace(settings={"interface": "cs188"}),
    "cs50-degrees": KindRow(
        SEARCH.kind, "search.cs50_explainer:DegreesExplainer", {"interface": "cs50-degrees"}
    ),
    "cs50-tictactoe": KindRow("tictactoe.kind:TicTacToeKind", "tictactoe.explainer:TicTacToeExplainer"),
    "strategy": KindRow("search.strategy:StrategyKind", "search.strategy:StrategyExplainer"),
    "game": KindRow("game.kind:GameKind", "game.explainer:GameExplainer"),
    "lookahead": KindRow("game.lookahead.kind:LookaheadKind", "game.lookahead.kind:LookaheadExplainer"),
    "memoised": KindRow("game.memoised:MemoisedKind", "game.memoised:MemoisedExplainer"),
    "cs188-agent": ROUNDS,
    "cs188-expectimax": ROUNDS._replace(settings={"ghosts": "chance"}),
    "cs188-corners": KindRow("pacman.corners:CornersKind", "pacman.corners:CornersExplainer"),
    "cs188-corners-heuristic": KindRow(
        "pacman.heuristics:CornersHeuristicKind", "pacman.heuristics:CornersHeuristicExplainer"
    ),
    "cs188-food-heuristic": KindRow(
        "pacman.heuristics:FoodHeuristicKind", "pacman.heuristics:FoodHeuristicExplainer"
    ),
    "cs188-closest-dot": KindRow(
        "pacman.closest_dot:ClosestDotKind", "pacman.closest_dot:ClosestDotExplainer"
    ),
    "cs188-play": KindRow("play.kind:PlayKind", "play.explainer:PlayExplainer", {"player": "agent"}),
    "cs188-evaluation": KindRow(
        "play.kind:PlayKind", "play.explainer:PlayExplainer", {"player": "evaluation"}
    ),
    "function": KindRow("answer.function:FunctionKind", "answer.function:FunctionExplainer"),
    "board": KindRow("answer.board:BoardKind", "answer.board:BoardExplainer"),
    "nonogram": KindRow("answer.nonogram.kind:NonogramKind", "answer.nonogram.kind:NonogramExplainer"),
    "solve": KindRow("answer.solve.kind:SolveKind", "answer.solve.kind:SolveExplainer"),
    "property": KindRow("answer.property.kind:PropertyKind", "answer.property.kind:PropertyExplainer"),
    "heuristic": KindRow("heuristic.kind:HeuristicKind", "heuristic.explainer:HeuristicExplainer"),
    "model": KindRow("model.kind:ModelKind", "model.explainer:ModelExplainer"),
    "local-search": KindRow("local.kind:LocalSearchKind", "local.explainer:LocalSearchExplainer"),
    "container": KindRow("container.kind:ContainerKind", "container.explainer:ContainerExplainer"),
    "pytest": KindRow("pytest.kind:PytestKind", "pytest.kind:PytestExplainer"),
}


def kind_of(task: Task, assignment: Assignment) -> Kind[Any, Any]:
    """How a task of code is called and judged."""
    if task.kind not in KINDS:
        fix = suggestion(task.kind, [*KINDS, QUESTION, MANUAL])
        raise InputError(f"{assignment.place_of(task, 'kind')}: unknown kind `{task.kind}`; {fix}")
    row = KINDS[task.kind]
    kind: Kind[Any, Any] = _class(row.kind)(task, assignment, **row.settings)
    return kind


def explainer_of(kind: Kind[Any, Any]) -> Explainer[Any, Any]:
    explainer: Explainer[Any, Any] = _class(KINDS[kind.task.kind].explainer)(kind)
    return explainer


def _class(name: str) -> Any:
    module, _, attribute = name.partition(":")
    return getattr(import_module(f"{__package__}.{module}"), attribute)
