"""The `cs188-agent` and `cs188-expectimax` kinds: the game kind, called with CS188's game states."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from pydantic import Field

from grader.assignment.settings import Assignment, Settings, Task
from grader.assignment.tables import validated
from grader.generators import rounds as generators
from grader.kinds.base import Example, Fault, Verdict
from grader.kinds.cs188 import dot_test, limits
from grader.kinds.cs188.limits import AgentRun
from grader.kinds.cs188.rounds import MOST, RoundsCase, small_trees
from grader.kinds.cs188.search import without_notes
from grader.kinds.game import examples
from grader.kinds.game.case import GameCase
from grader.kinds.game.judging import GameRun
from grader.kinds.game.kind import GameKind, GameTrial
from grader.kinds.game.rule import Player
from grader.scenes import Scene, TreeReplay
from grader.text import plural

HUGE = "huge-values"
OPEN_POINTS = {"finite-infinity": HUGE}
RULES = {
    "not-a-move": ("`getAction` returns one of Pacman's legal actions.", "What do you return?"),
    "worse-move": (
        "The action must be one that is worth the most to Pacman.",
        "Work up from the leaves by hand. At which node does your code first differ?",
    ),
}


class Written(Settings):
    tree: list[Any] | int | float | str
    agents: int = Field(2, ge=2, le=MOST)
    depth: int | None = Field(None, ge=1, le=MOST)


class AgentKind(GameKind):
    harness = "cs188_agent"
    run_type = AgentRun
    recognised = GameKind.recognised | limits.RECOGNISED
    ghost: ClassVar[Player] = "min"

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.checks = {"move": "The action is a best one", "order": self.checks["order"]}

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        if dot_test.is_named_in(table):
            return dot_test.trees(table, folder, where)
        case = validated(Written, table, where)
        tree = super().written({"tree": case.tree}, folder, where)
        return RoundsCase.played(GameCase.of(tree), case.agents, case.depth)

    @classmethod
    def content(cls, source: Any) -> RoundsCase:
        if not isinstance(source, RoundsCase):
            raise ValueError("an agent's cases come from `tree`, a `.test` file or the `rounds` generators")
        return RoundsCase.played(source, source.agents, source.depth, cls.ghost)

    def judge(self, content: GameCase, run: GameRun, model: GameRun | None) -> Verdict:
        verdict = super().judge(content, run, model)
        return replace(verdict, faults=tuple(map(_reworded, verdict.faults)))

    def judge_stopped(self, content: GameCase, run: GameRun) -> Fault | None:
        assert isinstance(content, RoundsCase) and isinstance(run, AgentRun)
        fault = super().judge_stopped(content, run)
        return fault and (limits.cause(content, run) or fault)

    def examples(self) -> Sequence[Example]:
        found = [Example(self.content(RoundsCase.parse(*tree))) for tree in small_trees()]
        return found + [Example(self.content(RoundsCase.parse(tree)), HUGE) for tree in examples.LARGE]

    def simpler(self, content: GameCase) -> Iterable[GameCase]:
        assert isinstance(content, RoundsCase)
        for case in super().simpler(content):
            yield RoundsCase.played(case, content.agents, ghost=self.ghost)

    def probes(self) -> Sequence[GameCase]:
        rng = Random(1)
        shapes = [(2, 2), (3, 1), (4, 1), (3, 2)]
        trees = [generators.trees(rng, *shape, branching=2, highest=4) for shape in shapes * 2]
        trees += [
            tree for shape in shapes for tree in generators.close_calls(rng, *shape, self.ghost == "chance")
        ]
        return [*(example.content for example in self.examples()), *map(self.content, trees)]

    def behaviour(self, trial: GameTrial) -> object:
        return super().behaviour(trial), trial.run.move

    def recognise(self, probes: Sequence[GameTrial]) -> list[str]:
        found = limits.mistakes(self.allowed[0], probes) or super().recognise(probes)
        return without_notes(found, OPEN_POINTS, self.task)

    def text(self, trial: GameTrial) -> str:
        return f"{_setting(trial.content)}\n\n{super().text(trial)}"

    def scenes(self, trial: GameTrial) -> list[Scene]:
        caption = {"caption": _setting(trial.content)}
        return [
            scene.model_copy(update={"picture": scene.picture.model_copy(update=caption)})
            for scene in super().scenes(trial)
            if isinstance(scene, TreeReplay)
        ]

    def reproduction(self, content: GameCase) -> list[str]:
        """It needs nothing of ours, so that it runs in the student's Pacman folder."""
        assert isinstance(content, RoundsCase)
        actions = list(dict.fromkeys(action for moves in content.moves for action in moves))
        return [
            self.import_line,
            "",
            "class State:  # a list holds what each action leads to, and a number is a leaf's value",
            "    def __init__(self, node, moves=0): self.node, self.moves = node, moves",
            f"    def getNumAgents(self): return {content.agents}",
            "    def getLegalActions(self, agentIndex=0):",
            "        if self.isWin() or self.isLose(): return []",
            f"        return {actions}[: len(self.children())]",
            "    def generateSuccessor(self, agentIndex, action):",
            f'        assert agentIndex == self.moves % {content.agents}, "out of turn"',
            "        return State(self.children()[self.getLegalActions().index(action)], self.moves + 1)",
            "    def children(self): return self.node if type(self.node) is list else [0]",
            f"    def isOver(self): return type(self.node) is not list and self.moves != {content.limit}",
            "    def isWin(self): return self.isOver() and self.node >= 0",
            "    def isLose(self): return self.isOver() and self.node < 0",
            "    def getScore(self): return self.node if self.isOver() else 0",
            "",
            "def evaluate(state):",
            '    print("Evaluated", state.node, "after move", state.moves)',
            "    return 0 if type(state.node) is list else state.node",
            "",
            f"agent = {self.task.function}(depth={content.depth})",
            "agent.evaluationFunction = evaluate",
            f"print(agent.getAction(State({content.nested()})))",
        ]


class ExpectimaxKind(AgentKind):
    """Minimax's rule, on trees whose ghosts move by chance."""

    ghost = "chance"

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(self.with_algorithm(task, assignment, "minimax"), assignment)


def _reworded(fault: Fault) -> Fault:
    rule, hint = RULES.get(fault.code, (fault.rule, fault.hint))
    return replace(fault, rule=rule, hint=hint)


def _setting(case: GameCase) -> str:
    assert isinstance(case, RoundsCase)
    return f"Pacman and {plural(case.agents - 1, 'ghost')}, searched to depth {case.depth}."
