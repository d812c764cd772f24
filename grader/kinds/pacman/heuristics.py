"""`cornersHeuristic` and `foodHeuristic`: the rules on every board, and the steps on one that is scored."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.kinds.base import Fault, Garbled, Verdict
from grader.kinds.heuristic import judging
from grader.kinds.heuristic.judging import Flaw
from grader.kinds.heuristic.tiers import Steps, Tiers
from grader.kinds.pacman import corners
from grader.kinds.pacman.base import PacmanExplainer, PacmanKind, PacmanRun, PacmanTrial, food_problem
from grader.kinds.pacman.corners import Walk, flaw_of_problem, walk_picture, with_dots_in_corners
from grader.kinds.pacman.estimates import Estimates, steps_among, surveyed
from grader.kinds.pacman.generators import Scored
from grader.kinds.pacman.showing import making, picture
from grader.kinds.returned import quoted
from grader.sandbox.inside.harnesses.pacman import Payload
from grader.scenes import PacmanPicture, Scene
from grader.text import number
from searchlab.effort import expansions
from searchlab.pacman import Board, FoodState

MOST_DOTS = 12
RULES = judging.RULES | {
    "changes-the-state": (
        "A heuristic leaves its state as it is, since the search goes on from that state.",
        "Do you work on a `copy()` of the grid?",
    ),
}
NEEDS_PROBLEM = (
    "This heuristic is given the states of your `CornersProblem`, so it cannot be judged until that works.",
    "Mend `CornersProblem` first. If that has full marks, does your heuristic change the state it is given?",
)


class PacmanHeuristicKind(PacmanKind):
    options_type = Steps

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.tiers = Tiers(self.options.steps)
        self.checks = {"admissible": "Is admissible", "consistent": "Is consistent", **self.tiers.titles}

    def default_checks(self) -> dict[str, float]:
        """The steps alone, since they need the rules kept, and a heuristic of 0 keeps those."""
        return dict.fromkeys(self.tiers.steps or self.checks, 1.0)

    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Board:
        """`scored = true` makes it the board on which the steps are counted."""
        if not isinstance(scored := table.get("scored", False), bool):
            raise ValueError(f"`scored` is {scored!r}; write `true` or `false`")
        board = super().parse_case({key: table[key] for key in table if key != "scored"}, folder, where)
        return Scored(board.rows) if scored else board

    def seconds(self, content: Board) -> float:
        """A heuristic may search the maze anew for each dot of each state."""
        return 100.0 if isinstance(content, Scored) else 20.0

    @abstractmethod
    def estimates(self, board: Board, run: PacmanRun) -> Estimates:
        """What the recorded values are estimates of. Raises Garbled."""

    def flaw(self, board: Board, run: PacmanRun) -> tuple[Estimates, Flaw | None]:
        estimates = self.estimates(board, run)
        is_cut_short = bool(run.no_number or run.malformed_answer or run.mutated_state)
        if (
            not all(map(math.isfinite, run.values))
            or (len(run.values) < len(estimates.states)) != is_cut_short
        ):
            raise Garbled
        return estimates, estimates.flaw(run.no_number, changed=run.mutated_state)

    def judge(self, content: Board, run: PacmanRun, reference: PacmanRun | None) -> Verdict:
        estimates, flaw = self.flaw(content, run)
        if flaw:
            checks = ["consistent", *self.tiers.steps] if flaw.code == "inconsistent" else [*self.checks]
            fault = Fault(checks[0], flaw.code, flaw.fact, *RULES[flaw.code])
            return Verdict(tuple(map(fault.blocking, checks)))
        if not isinstance(content, Scored):
            return Verdict()
        return Verdict(tuple(self.tiers.faults(estimates.expansions(self.tiers.most), "on this board")))

    def rules(self) -> list[str]:
        return self.tiers.rules(self.task.function)


class FoodHeuristicKind(PacmanHeuristicKind):
    def make_case(self, source: Any) -> Board:
        board = super().make_case(source)
        if len(board.start.dots) > MOST_DOTS:
            raise ValueError(f"the board has more than the limit of {MOST_DOTS} dots")
        return board

    def payload(self, content: Board) -> Payload:
        if isinstance(content, Scored):
            problem = food_problem(content)
            return Payload(
                "food-heuristic", content.rows, self.tiers.most, cost=problem.remaining(problem.start)
            )
        return Payload("food-heuristic", content.rows, states=surveyed(content)[0])

    def estimates(self, board: Board, run: PacmanRun) -> Estimates:
        states, steps = self._asked(board, run.values) if isinstance(board, Scored) else surveyed(board)
        if len(run.values) > len(states):
            raise Garbled
        return Estimates(board, states, run.values, steps)

    def _asked(self, board: Board, values: Sequence[float]) -> tuple[list[FoodState], list[tuple[int, int]]]:
        """The states that A* asks about if it gets these answers, and the steps between them."""
        problem, states = food_problem(board), list[FoodState]()
        if not all(map(math.isfinite, values)):
            raise Garbled

        def recorded(state: FoodState) -> float:
            states.append(state)
            return values[len(states) - 1]

        with suppress(IndexError):  # the last answer was no good
            expansions(problem, recorded, problem.remaining(problem.start), self.tiers.most)
        return states, steps_among(board, states)


class CornersHeuristicKind(PacmanHeuristicKind):
    def make_case(self, source: Any) -> Board:
        return with_dots_in_corners(super().make_case(source))

    def payload(self, content: Board) -> Payload:
        most = round(corners.STATES_A_CELL * len(content.moves) * self.limits.budget)
        return Payload("corners-heuristic", content.rows, most)

    def estimates(self, board: Board, run: PacmanRun) -> Estimates:
        walk = Walk.of(board, run)
        if len(run.values) > len(walk.states):
            raise Garbled
        steps = [(parent, child) for child, (parent, _) in enumerate(walk.arrivals)]
        return Estimates(board, walk.states, run.values, steps)

    def judge(self, content: Board, run: PacmanRun, reference: PacmanRun | None) -> Verdict:
        if not (fact := self._in_the_way(content, run)):
            return super().judge(content, run, reference)
        fault = Fault("a working `CornersProblem`", "needs-problem", fact, *NEEDS_PROBLEM)
        return Verdict(tuple(map(fault.blocking, self.checks)))

    def _in_the_way(self, board: Board, run: PacmanRun) -> str:
        """The fault of the student's problem that keeps the heuristic from being judged, if there is one."""
        if run.problem_error is not None:
            state = f"raised {quoted(run.problem_error)}" if run.problem_error else "is not written yet"
            return f"Your `CornersProblem` {state}."
        walk = Walk.of(board, run)
        if (run.no_number and not walk.illegal) or not (flaw := flaw_of_problem(board, run, walk)):
            return ""
        harmless = ("too-long",) if isinstance(board, Scored) else ("too-long", "no-goal")
        if flaw[0] in harmless and not self.flaw(board, run)[1]:  # the heuristic is right all the same
            return ""
        return f"Your `CornersProblem` goes wrong on this board. {flaw[1]}"

    def judge_stopped(self, content: Board, run: PacmanRun) -> Fault | None:
        fact = "Your `CornersProblem` gave no answer on this board."
        return Fault("admissible", "needs-problem", fact, *NEEDS_PROBLEM) if run.in_problem else None


class PacmanHeuristicExplainer(PacmanExplainer):
    kind: PacmanHeuristicKind
    shows_costliest = True

    def _is_judged(self, trial: PacmanTrial) -> bool:
        return not trial.run.stop and all(fault.code != "needs-problem" for fault in trial.verdict.faults)

    def failure_signature(self, trial: PacmanTrial) -> object:
        """The estimates of the real states, so that the form of the student's own does not matter."""
        if not self._is_judged(trial):
            return super().failure_signature(trial)
        found = self.kind.estimates(trial.content, trial.run)
        pairs = zip(found.states, found.values, strict=False)
        return super().failure_signature(trial), sorted(
            {(at, *sorted(dots), round(h, 6) + 0) for (at, dots), h in pairs}, key=repr
        )

    def pictures(self, trial: PacmanTrial) -> list[PacmanPicture]:
        board = trial.content
        if not self._is_judged(trial):
            return [walk_picture(trial)]
        found, flaw = self.kind.flaw(board, trial.run)
        pictures = []
        for place, state in enumerate(flaw.states if flaw else [0]):
            value = number(found.values[state]) if state < len(found.values) else "missing"
            actions = _best_actions(board, found.states[state])
            caption = f"{'One step later, your' if place else 'Your'} estimate is {value}."
            caption += f" The true cost is {len(actions)}."
            shown = actions if flaw and flaw.code == "overestimates" else []
            pictures.append(picture(board, found.states[state], caption, actions=shown))
        return pictures

    def print_hooks(self, trial: PacmanTrial) -> list[str]:
        if trial.run.stop:
            return []
        if not self._is_judged(trial):
            return ["import search", "print(search.breadthFirstSearch(problem))"]
        found, flaw = self.kind.flaw(trial.content, trial.run)
        paths = [_actions_to(trial.content, found.states[state]) for state in flaw.states] if flaw else []
        return [f"paths = {paths}  # to the states in the pictures"] if paths else []

    def showcase(self, public: Sequence[PacmanTrial]) -> list[Scene]:
        if any(fault.code != "too-weak" for trial in public for fault in trial.verdict.faults):
            return []
        tiers = self.kind.tiers
        scored = [trial for trial in public if isinstance(trial.content, Scored)]
        counts = [self.kind.estimates(each.content, each.run).expansions(tiers.most) for each in scored]
        return [tiers.table(count, "on the public scored board") for count in counts]


def _actions_to(board: Board, target: FoodState) -> list[str]:
    problem = food_problem(board)
    paths, states = {problem.start: list[str]()}, [problem.start]
    for state in states:  # grows as states are found
        for action in board.moves[state[0]]:
            if (after := problem.after(state, action)) not in paths and after[1] >= target[1]:
                paths[after] = [*paths[state], action]
                states.append(after)
    return paths[target]


def _best_actions(board: Board, state: FoodState) -> list[str]:
    problem, actions = food_problem(board), []
    while state[1]:
        onward = {action: problem.after(state, action) for action in board.moves[state[0]]}
        actions.append(min(onward, key=lambda action: problem.remaining(onward[action])))
        state = onward[actions[-1]]
    return actions


class FoodHeuristicExplainer(PacmanHeuristicExplainer):
    small_boards = (".P.", "P..", ". P  .", ".P/ .", "..P /. %.", ".%./ % / P ", ". ./ P /. .", ".. P  .  .")

    def reproduction(self, content: Board) -> list[str]:
        return _printing(self.import_line, self.kind.task.function, "FoodSearchProblem", content)


class CornersHeuristicExplainer(PacmanHeuristicExplainer):
    small_boards = corners.SMALL_BOARDS

    def reproduction(self, content: Board) -> list[str]:
        return _printing(self.import_line, self.kind.task.function, "CornersProblem", content)


def _printing(import_line: str, function: str, problem: str, board: Board) -> list[str]:
    return [
        f"{import_line}, {problem}",
        *making(board),
        f"problem = {problem}(start)",
        "",
        "def estimate_after(actions):",
        "    state = problem.getStartState()",
        "    for action in actions:",
        "        state = next(s for s, a, _ in problem.getSuccessors(state) if a == action)",
        f"    return {function}(state, problem)",
        "",
        "paths = [[]]  # the start",
        "print([estimate_after(path) for path in paths])",
    ]
