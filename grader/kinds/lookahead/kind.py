"""How a depth-limited search is called, judged and shown."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from grader.assignment.settings import Assignment, Conventions, Settings, Task
from grader.assignment.tables import validated
from grader.kinds.base import Example, Fault, Garbled, Kind, Trial, Verdict
from grader.kinds.board import board_picture
from grader.kinds.game import judging
from grader.kinds.game.case import GameCase
from grader.kinds.game.judging import GameRun
from grader.kinds.game.kind import MOST_NODES_TO_DRAW, GameKind
from grader.kinds.game.rule import Pruning
from grader.kinds.lookahead import horizon, ordering, trees
from grader.kinds.lookahead.case import LookaheadCase
from grader.kinds.lookahead.horizon import LookaheadRun
from grader.scenes import Scene, Table
from grader.text import listing, number
from searchlab.tictactoe import TicTacToe, square_score
from searchlab.tree import Tree

LookaheadTrial = Trial[LookaheadCase, LookaheadRun]


class Options(Settings):
    algorithm: Literal["minimax", "alpha_beta", "ordered_alpha_beta"]


class Written(Settings):
    """The other keys are those of the `game` kind."""

    depth: int = Field(ge=0)
    estimates: dict[str, int | float] = Field(default_factory=dict)
    guesses: dict[str, int | float] = Field(default_factory=dict)


class LookaheadKind(Kind[LookaheadCase, LookaheadRun]):
    """Up to its limit, the search is an ordinary one, so most of the work falls to the `game` kind."""

    harness = "lookahead"
    run_type = LookaheadRun
    options_type = Options
    recognised = GameKind.recognised

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.guided = self.options.algorithm == "ordered_alpha_beta"
        if self.guided:
            assignment = assignment.model_copy(update={"conventions": Conventions()})
        options = {"algorithm": self.options.algorithm.removeprefix("ordered_")}
        self.plain = GameKind(task.model_copy(update={"options": options}), assignment)
        fewest = (
            {"order": "Finds the value from as few leaves as the order of guesses needs"}
            if self.guided
            else {}
        )
        self.checks = {**self.plain.checks, **fewest}

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        own = {key: value for key, value in table.items() if key in Written.model_fields}
        case = validated(Written, own, where)
        game = GameKind.written({key: table[key] for key in table if key not in own}, folder, where)
        if isinstance(game, Tree):
            return LookaheadCase.drawn(game, case.depth, case.estimates, case.guesses)
        if case.estimates or case.guesses:
            raise ValueError("`estimates` and `guesses` go with a `tree`, not a `board`")
        return TicTacToe(), game.start, case.depth, square_score

    @classmethod
    def content(cls, source: Any) -> LookaheadCase:
        if isinstance(source, LookaheadCase):
            return source
        if not isinstance(source, tuple) or len(source) not in (4, 5):
            raise ValueError("a generator must return (game, state, depth, evaluate), and may add a guess")
        return LookaheadCase.of(*source)

    def _searched(self, case: LookaheadCase) -> GameCase:
        return case.ordered if self.guided else case.cut

    def _plainly(self, trial: LookaheadTrial) -> Trial[GameCase, GameRun]:
        return Trial(self._searched(trial.content), trial.run, trial.verdict)

    def payload(self, content: LookaheadCase) -> Any:
        root, moves = content.cut.states[0], self._searched(content).moves[0]
        budget = int(self._budget(content) * self.limits.budget)
        return content.tables, root, moves, content.depth, self.guided, budget

    def _budget(self, case: LookaheadCase) -> int:
        return (judging.REPEAT_ALLOWANCE + 1) * len(
            judging.needed_reads(case.cut.tree, Pruning("never"))
        ) + 100

    def seconds(self, content: LookaheadCase) -> float:
        return 0.25 + 0.001 * self._budget(content)

    def judge(self, content: LookaheadCase, run: LookaheadRun, model: LookaheadRun | None) -> Verdict:
        case, order = self._searched(content), self.judge_stopped(content, run)
        if self.guided or run.too_deep:
            value = judging.value_fault(case, run)
            # Reading few leaves is no merit if the value is wrong.
            found = [value, judging.move_fault(case, run), order or (value and value.blocking("order"))]
            verdict = Verdict(tuple(fault for fault in found if fault))
        else:
            verdict = self.plain.judge(content.traced, run, None)
        return Verdict(tuple(horizon.explained(content, run, each) for each in verdict.faults), verdict.notes)

    def judge_stopped(self, content: LookaheadCase, run: LookaheadRun) -> Fault | None:
        if not all(0 <= node < len(content.moves) for node in run.evaluated):
            raise Garbled
        case = content.ordered if self.guided else content.traced
        unguided = self.plain.judge_stopped(case, run)  # it also checks the record
        if run.too_deep:
            return horizon.too_deep(content)
        return ordering.count_fault(content, run) if self.guided else unguided

    def size(self, content: LookaheadCase) -> int:
        return len(content.moves)

    def examples(self) -> Sequence[Example]:
        whole = [case for case, _ in self.plain.examples() if len(case.states) > 1 and not case.midgame]
        whole += trees.lowered_bounds()
        board = self.content((TicTacToe(), "XOXOXO...", 1, square_score))
        return [*map(Example, [*self._with_limits(whole), board])]

    def probes(self) -> Sequence[LookaheadCase]:
        return self._with_limits(self.plain.probes())

    def _with_limits(self, whole: Iterable[GameCase]) -> list[LookaheadCase]:
        limited = [trees.limited(case, reverse=self.guided) for case in whole]
        return [*trees.horizon_examples(), *limited]

    def simpler(self, content: LookaheadCase) -> Iterable[LookaheadCase]:
        return trees.simpler_cases(content)

    def behaviour(self, trial: LookaheadTrial) -> object:
        return self.plain.behaviour(self._plainly(trial))

    def recognise(self, probes: Sequence[LookaheadTrial]) -> list[str]:
        if any(probe.run.too_deep for probe in probes):
            return []
        return self.plain.recognise(
            [self._plainly(probe) for probe in probes if self.size(probe.content) > 1]
        )

    def text(self, trial: LookaheadTrial) -> str:
        case = trial.content
        if not self._is_drawn(case):
            mover = case.cut.tree.players[0].upper()
            return f"{case.drawing or case.cut.name(0)}\n\n{mover} to move, depth {case.depth}"
        remarks = [f"Depth {case.depth}."]
        if over := [name for node, name in enumerate(case.cut.states) if case.is_over(node)]:
            remarks.append(f"The game is over at {listing(over)}.")
        if self.guided:
            remarks.append("The moves are drawn in order of guess.")
        return f"{' '.join(remarks)}\n\n{self.plain.text(self._plainly(trial))}"

    def _is_drawn(self, case: LookaheadCase) -> bool:
        return case.cut.explicit and self.size(case) <= MOST_NODES_TO_DRAW

    def scenes(self, trial: LookaheadTrial) -> list[Scene]:
        case = trial.content
        if not self._is_drawn(case):
            caption = f"{case.cut.tree.players[0].upper()} to move, depth {case.depth}"
            return [board_picture(case.drawing, caption)] if case.drawing else []
        columns = {
            "State": case.cut.states,
            "utility": [number(v) * case.is_over(node) for node, v in enumerate(case.cut.tree.values)],
            "evaluate": [*map(number, case.estimates)],
            **({"guess": [*map(number, case.guesses)]} if self.guided else {}),
        }
        table = Table(
            caption=f"Depth {case.depth}" + ". The tree shows the moves in order of guess" * self.guided,
            header=[*columns],
            rows=[[*row] for row in zip(*columns.values(), strict=True)],
        )
        return [*self.plain.scenes(self._plainly(trial)), table]

    def reproduction(self, content: LookaheadCase) -> list[str]:
        if content.cut.explicit:
            first = "" if content.cut.tree.players[0] == "max" else ", max_first=False"
            imports = ["from searchlab.tree import Tree"]
            made = [f"game = Tree.parse({content.nested()}{first})"]
            made += [f"estimates = {content.by_name(content.estimates)}"]
            made += [f"guesses = {content.by_name(content.guesses)}"] * self.guided
            state, functions = "game.start", ["estimates.get", "guesses.get"]
        else:
            imports, made = [], [f"state = {content.cut.states[0]!r}"]
            state, functions = "state", ["evaluate", "guess"]
            if content.names:
                module, game, *functions = content.names
                imports = [f"from {module} import {', '.join(dict.fromkeys([game, *functions]))}"]
                made = [f"game = {game}()", *made]
        arguments = ", ".join(["game", state, str(content.depth), *functions[: 1 + self.guided]])
        return [self.import_line, *imports, "", *made, f"print({self.task.function}({arguments}))"]

    def rules(self) -> list[str]:
        return (
            [ordering.RULE, "Moves with equal guesses may come in any order."]
            if self.guided
            else self.plain.rules()
        )
