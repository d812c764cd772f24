"""Every kind of code task, as `module:class`. A kind is imported only by assignments that use it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.assignment.settings import Assignment, Task
    from grader.kinds.base import Kind

KINDS = {
    "search": "grader.kinds.search.kind:SearchKind",
    "game": "grader.kinds.game.kind:GameKind",
    "cs188-search": "grader.kinds.cs188.search:Cs188SearchKind",
    "cs188-agent": "grader.kinds.cs188.agents:AgentKind",
    "cs188-expectimax": "grader.kinds.cs188.agents:ExpectimaxKind",
    "function": "grader.kinds.function:FunctionKind",
    "container": "grader.kinds.container.kind:ContainerKind",
    "property": "grader.kinds.property.kind:PropertyKind",
    "strategy": "grader.kinds.strategy.kind:StrategyKind",
    "heuristic": "grader.kinds.heuristic.kind:HeuristicKind",
    "pytest": "grader.kinds.pytest.kind:PytestKind",
    "solve": "grader.kinds.solve.kind:SolveKind",
    "local-search": "grader.kinds.local.kind:LocalSearchKind",
    "nonogram": "grader.kinds.nonogram.kind:NonogramKind",
    "lookahead": "grader.kinds.lookahead.kind:LookaheadKind",
    "memoised": "grader.kinds.memoised:MemoisedKind",
    "board": "grader.kinds.board:BoardKind",
    "model": "grader.kinds.model.kind:ModelKind",
}


def kind_of(task: "Task", assignment: "Assignment") -> "Kind[Any, Any]":
    module, name = KINDS[task.kind].split(":")
    kind: Kind[Any, Any] = getattr(import_module(module), name)(task, assignment)
    return kind
