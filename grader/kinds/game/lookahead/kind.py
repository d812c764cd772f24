"""How a depth-limited search is called, judged and shown."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds.base import Fault, Garbled, Trial, Verdict
from grader.kinds.explainer import Example
from grader.kinds.game.case import GameCase
from grader.kinds.game.explainer import MOST_NODES_TO_DRAW, GameExplainer
from grader.kinds.game.judging import move_fault, value_fault
from grader.kinds.game.kind import GameKind
from grader.kinds.game.lookahead import examples, judging
from grader.kinds.game.lookahead.case import LookaheadCase
from grader.kinds.game.lookahead.judging import LookaheadRun
from grader.kinds.game.scenes import board_picture
from grader.record import Settings
from grader.rules.conventions import Conventions
from grader.sandbox.inside.recorders.game import Payload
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


class LookaheadKind(GameKind[LookaheadCase, LookaheadRun]):
    """Up to its limit, the search is an ordinary one, so most of the work falls to the `game` kind."""

    run_type = LookaheadRun
    options_type = Options

    algorithms: Mapping[str, bool] = {"minimax": False, "alpha_beta": True, "ordered_alpha_beta": True}

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.guided = self.options.algorithm == "ordered_alpha_beta"
        if self.guided:
            self.conventions = Conventions()
            self.checks = {
                **self.checks,
                "order": "Finds the value from as few leaves as the order of guesses needs",
            }

    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Any:
        own = {key: value for key, value in table.items() if key in Written.model_fields}
        case = validated(Written, own, where)
        game = super().parse_case({key: table[key] for key in table if key not in own}, folder, where)
        if isinstance(game, Tree):
            return LookaheadCase.on_tree(game, case.depth, case.estimates, case.guesses)
        if case.estimates or case.guesses:
            raise ValueError("`estimates` and `guesses` go with a `tree`, not a `board`")
        return TicTacToe(), game.start, case.depth, square_score

    def make_case(self, source: Any) -> LookaheadCase:
        if isinstance(source, LookaheadCase):
            return source
        if not isinstance(source, tuple) or len(source) not in (4, 5):
            raise ValueError("a generator must return (game, state, depth, evaluate), and may add a guess")
        return LookaheadCase.called(*source)

    def searched(self, case: LookaheadCase) -> LookaheadCase:
        return case.ordered if self.guided else case

    def payload(self, content: LookaheadCase) -> Payload:
        return (
            super()
            .payload(content)
            ._replace(
                start=content.start,
                root_moves=self.searched(content).moves[0],
                depth=content.depth,
                estimates=content.estimates,
                guesses=content.guesses if self.guided else (),
            )
        )

    def judge(self, content: LookaheadCase, run: LookaheadRun, reference: LookaheadRun | None) -> Verdict:
        case, order = self.searched(content), self.judge_stopped(content, run)
        if self.guided or run.too_deep:
            value = value_fault(case, run)
            # Reading few leaves is no merit if the value is wrong.
            found = [value, move_fault(case, run, self.words), order or (value and value.blocking("order"))]
            verdict = Verdict(tuple(fault for fault in found if fault))
        else:
            verdict = super().judge(content.traced, run, None)
        return Verdict(
            tuple(judging.explained(content, run, each, self.prunes) for each in verdict.faults),
            verdict.notes,
        )

    def judge_stopped(self, content: LookaheadCase, run: LookaheadRun) -> Fault | None:
        if not all(0 <= node < len(content.moves) for node in run.evaluated):
            raise Garbled
        case = content.ordered if self.guided else content.traced
        unguided = super().judge_stopped(case, run)  # it also checks the record
        if run.too_deep:
            return judging.too_deep(content)
        return judging.count_fault(content, run) if self.guided else unguided

    def rules(self) -> list[str]:
        return (
            [judging.ORDERING_RULE, "Moves with equal guesses may come in any order."]
            if self.guided
            else super().rules()
        )


class LookaheadExplainer(GameExplainer[LookaheadCase, LookaheadRun]):
    kind: LookaheadKind

    def _plainly(self, trial: LookaheadTrial) -> LookaheadTrial:
        return Trial(self.kind.searched(trial.content), trial.run, trial.verdict)

    def examples(self) -> Sequence[Example]:
        known = super().examples()
        whole = [case for case, _ in known if len(case.states) > 1 and not case.midgame]
        whole += examples.lowered_bounds()
        board = self.kind.make_case((TicTacToe(), "XOXOXO...", 1, square_score))
        return [*map(Example, [*self._with_limits(whole), board])]

    def probes(self) -> Sequence[LookaheadCase]:
        return self._with_limits(super().probes())

    def _with_limits(self, whole: Iterable[GameCase]) -> list[LookaheadCase]:
        limited = [examples.limited(case, reverse=self.kind.guided) for case in whole]
        return [*examples.horizon_examples(), *limited]

    def simpler(self, content: LookaheadCase) -> Iterable[LookaheadCase]:
        return examples.simpler_cases(content)

    def failure_signature(self, trial: LookaheadTrial) -> object:
        return super().failure_signature(self._plainly(trial))

    def recognise(self, probes: Sequence[LookaheadTrial]) -> list[str]:
        if any(probe.run.too_deep for probe in probes):
            return []
        return super().recognise(
            [self._plainly(probe) for probe in probes if self.kind.size(probe.content) > 1]
        )

    def text(self, trial: LookaheadTrial) -> str:
        case = trial.content
        if not self._is_drawn(case):
            mover = case.tree.players[0].upper()
            return f"{case.drawing or case.name(0)}\n\n{mover} to move, depth {case.depth}"
        remarks = [f"Depth {case.depth}."]
        if over := [name for node, name in enumerate(case.states) if case.is_over(node)]:
            remarks.append(f"The game is over at {listing(over)}.")
        if self.kind.guided:
            remarks.append("The moves are drawn in order of guess.")
        return f"{' '.join(remarks)}\n\n{super().text(self._plainly(trial))}"

    def _is_drawn(self, case: LookaheadCase) -> bool:
        return case.explicit and self.kind.size(case) <= MOST_NODES_TO_DRAW

    def scenes(self, trial: LookaheadTrial) -> list[Scene]:
        case = trial.content
        if not self._is_drawn(case):
            caption = f"{case.tree.players[0].upper()} to move, depth {case.depth}"
            return [board_picture(case.drawing, caption)] if case.drawing else []
        columns = {
            "State": case.states,
            "utility": [(number(v) if case.is_over(node) else "") for node, v in enumerate(case.tree.values)],
            "evaluate": [*map(number, case.estimates)],
            **({"guess": [*map(number, case.guesses)]} if self.kind.guided else {}),
        }
        table = Table(
            caption=f"Depth {case.depth}"
            + (". The tree shows the moves in order of guess" if self.kind.guided else ""),
            header=[*columns],
            rows=[[*row] for row in zip(*columns.values(), strict=True)],
        )
        return [*super().scenes(self._plainly(trial)), table]

    def expected(self, trial: LookaheadTrial) -> str:
        return super().expected(self._plainly(trial))

    def print_hooks(self, trial: LookaheadTrial) -> list[str]:
        """Its steps are printed whatever the fault, since a wrong depth often gives the right answer."""
        if self.kind.task.interface or not (trial.content.explicit or trial.content.names):
            return []
        return [
            "def printed(word, function):",
            "    return lambda state: print(word, state) or function(state)",
            'game.utility, evaluate = printed("Read", game.utility), printed("Evaluated", evaluate)',
        ]

    def reproduction(self, content: LookaheadCase) -> list[str]:
        if self.kind.task.interface:
            return super().reproduction(content)
        if content.explicit:
            first = "" if content.tree.players[0] == "max" else ", max_first=False"
            imports = ["from searchlab.tree import Tree"]
            made = [f"game = Tree.parse({content.whole()}{first})"]
            made += [f"estimates = {content.by_name(content.estimates)}", "evaluate = estimates.get"]
            if self.kind.guided:
                made.append(f"guesses = {content.by_name(content.guesses)}")
            state, functions = "game.start", ["evaluate", "guesses.get"]
        else:
            imports, made = [], [f"state = {content.states[0]!r}"]
            state, functions = "state", ["evaluate", "guess"]
            if content.world:
                if (written := content.as_written("game")) is None:
                    return []
                own, case = written
                tables = {"evaluate": case.estimates, **({"guess": case.guesses} if self.kind.guided else {})}
                listed = (f"{name} = {case.by_name(values)}.get" for name, values in tables.items())
                made = [*own, *listed, f"state = {case.states[0]!r}"]
            elif content.names:
                module, game, *functions = content.names
                imports = [f"from {module} import {', '.join(dict.fromkeys([game, *functions]))}"]
                made = [f"game, evaluate = {game}(), {functions[0]}", *made]
                functions[0] = "evaluate"
        arguments = ", ".join(["game", state, str(content.depth), *functions[: 1 + self.kind.guided]])
        return [self.import_line, *imports, "", *made, f"print({self.kind.task.function}({arguments}))"]
