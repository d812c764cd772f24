"""A search in rounds, called as one of CS188's agents."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from pydantic import Field

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds import dot_test
from grader.kinds.base import Fault, Trial, Verdict
from grader.kinds.explainer import Example
from grader.kinds.game import examples
from grader.kinds.game.case import GameCase
from grader.kinds.game.explainer import GameExplainer
from grader.kinds.game.generators import rounds as generators
from grader.kinds.game.judging import MoveWords
from grader.kinds.game.kind import GameKind
from grader.kinds.game.rounds import judging
from grader.kinds.game.rounds.case import MOST, RoundsCase, small_trees
from grader.kinds.game.rounds.judging import AgentRun
from grader.record import Settings
from grader.rules.game_tree import Player
from grader.sandbox.inside.recorders.game import Payload
from grader.scenes import Scene, TreeReplay
from grader.text import number, plural

RoundsTrial = Trial[RoundsCase, AgentRun]

HUGE = "huge-values"
EVALUATION = "evaluation"
"""A check that a task may split off from `order`, by giving it a weight."""
OPEN_POINTS = {"finite-infinity": HUGE}
WORDS = MoveWords(
    ("`getAction` returns one of Pacman's legal actions.", "What do you return?"),
    (
        "The action must be one that is worth the most to Pacman.",
        "Work up from the leaves by hand. At which node does your code first differ?",
    ),
)


class Written(Settings):
    tree: list[Any] | int | float | str
    agents: int = Field(2, ge=2, le=MOST)
    depth: int | None = Field(None, ge=1, le=MOST)


class RoundsKind(GameKind[RoundsCase, AgentRun]):
    interface = "cs188"
    words = WORDS
    run_type = AgentRun

    def __init__(self, task: Task, assignment: Assignment, ghosts: Player = "min") -> None:
        if ghosts == "chance":
            self.algorithms = {"minimax": False}  # expectimax follows minimax's rule
        super().__init__(task, assignment)
        self.ghost = ghosts
        self.checks = {"move": "The action is a best one", "order": self.checks["order"]}
        if EVALUATION in task.checks:
            self.checks[EVALUATION] = "Reads the leaves with `self.evaluationFunction`"

    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Any:
        if dot_test.is_named_in(table):
            return dot_test.trees(table, folder, where)
        case = validated(Written, table, where)
        tree = super().parse_case({"tree": case.tree}, folder, where)
        return RoundsCase.played(GameCase.of(tree), case.agents, case.depth)

    def make_case(self, source: Any) -> RoundsCase:
        if not isinstance(source, RoundsCase):
            raise ValueError("an agent's cases come from `tree`, a `.test` file or the `rounds` generators")
        return RoundsCase.played(source, source.agents, source.depth, self.ghost)

    def payload(self, content: RoundsCase) -> Payload:
        return super().payload(content)._replace(depth=content.depth, agents=content.agents)

    def judge(self, content: RoundsCase, run: AgentRun, reference: AgentRun | None) -> Verdict:
        verdict = super().judge(content, run, reference)
        faults, check = list(verdict.faults), EVALUATION if EVALUATION in self.checks else "order"
        if run.scored_leaf is not None:
            faults.append(judging.score_fault(content, run.scored_leaf, check))
        elif check == EVALUATION:
            faults += [each.blocking(check) for each in verdict.faults if each.check == "order"]
        return Verdict(tuple(faults), verdict.notes)

    def judge_stopped(self, content: RoundsCase, run: AgentRun) -> Fault | None:
        fault = super().judge_stopped(content, run)
        return fault and (judging.cause(content, run) or fault)


class RoundsExplainer(GameExplainer[RoundsCase, AgentRun]):
    kind: RoundsKind

    @property
    def known_mistakes(self) -> frozenset[str]:
        return super().known_mistakes | judging.RECOGNISED

    def examples(self) -> Sequence[Example]:
        found = [Example(self.kind.make_case(RoundsCase.parse(*tree))) for tree in small_trees()]
        return found + [Example(self.kind.make_case(RoundsCase.parse(tree)), HUGE) for tree in examples.LARGE]

    def simpler(self, content: RoundsCase) -> Iterable[RoundsCase]:
        for case in super().simpler(content):
            yield RoundsCase.played(case, content.agents, ghost=self.kind.ghost)

    def probes(self) -> Sequence[RoundsCase]:
        rng = Random(1)
        shapes = [(2, 2), (3, 1), (4, 1), (3, 2)]
        trees = [generators.trees(rng, *shape, branching=2, highest=4) for shape in shapes * 2]
        trees += [
            tree
            for shape in shapes
            for tree in generators.close_calls(rng, *shape, self.kind.ghost == "chance")
        ]
        return [*(example.content for example in self.examples()), *map(self.kind.make_case, trees)]

    def failure_signature(self, trial: RoundsTrial) -> object:
        return super().failure_signature(trial), trial.run.move

    def recognise(self, probes: Sequence[RoundsTrial]) -> list[str]:
        found = judging.mistakes(self.kind.allowed[0], probes) or super().recognise(probes)
        return self.costing_marks(found, OPEN_POINTS)

    def text(self, trial: RoundsTrial) -> str:
        return f"{_setting(trial.content)}\n\n{super().text(trial)}"

    def scenes(self, trial: RoundsTrial) -> list[Scene]:
        caption = {"caption": _setting(trial.content)}
        return [
            scene.model_copy(update={"picture": scene.picture.model_copy(update=caption)})
            for scene in super().scenes(trial)
            if isinstance(scene, TreeReplay)
        ]

    def print_hooks(self, trial: RoundsTrial) -> list[str]:
        return []

    def as_printed(self, case: RoundsCase) -> Callable[[int], str]:
        return lambda leaf: number(case.tree.values[leaf])

    def reproduction(self, content: RoundsCase) -> list[str]:
        """It needs nothing of ours, so that it runs in the student's Pacman folder."""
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
            f"agent = {self.kind.task.function}(depth={content.depth})",
            "agent.evaluationFunction = evaluate",
            f"print(agent.getAction(State({content.nested()})))",
        ]


def _setting(case: RoundsCase) -> str:
    return f"Pacman and {plural(case.agents - 1, 'ghost')}, searched to depth {case.depth}."
