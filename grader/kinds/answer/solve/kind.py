"""How a backtracking task is called, judged and shown."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds.answer.kind import AnswerKind, AnswerRun
from grader.kinds.answer.solve.examples import EXAMPLES, LARGE
from grader.kinds.answer.solve.puzzle import ConstraintPuzzle, is_integer
from grader.kinds.answer.solve.queens import QueensPuzzle
from grader.kinds.answer.solve.sudoku import SudokuPuzzle
from grader.kinds.base import Fault, Trial, Verdict
from grader.kinds.explainer import Example, Explainer
from grader.kinds.returned import shown
from grader.record import Settings
from grader.sandbox.inside.harnesses.answer import Payload
from grader.sandbox.inside.recorders.puzzles import MOST_IN_A_ROW
from grader.scenes import BoardPicture, Scene
from searchlab.queens import Board
from searchlab.sudoku import Sudoku

SolveTrial = Trial[ConstraintPuzzle, AnswerRun]

ALLOWANCE = 5
SLACK = 5_000
NONE_RULE = "Return None when there is no solution, and only then."


class Options(Settings):
    puzzle: Literal["queens", "sudoku"]
    answer: Literal["solution", "count"] = "solution"


class Written(Settings):
    queens: int | None = None
    blocked: tuple[tuple[int, int], ...] = ()
    sudoku: str | None = None


class SolveKind(AnswerKind[ConstraintPuzzle]):
    options_type = Options

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.counts = self.options.answer == "count"
        self.checks = (
            {"count": "Counts every solution once"}
            if self.counts
            else {
                "solution": "Finds a solution where there is one",
                "no-solution": "Knows when there is none",
            }
        )

    @classmethod
    def parse_case(cls, table: dict[str, Any], folder: Path, where: Place) -> Any:
        case = validated(Written, table, where)
        if case.queens is not None and case.sudoku is None:
            return Board(case.queens, case.blocked)
        if case.sudoku is not None and case.queens is None and not case.blocked:
            return Sudoku(case.sudoku)
        raise ValueError("give one of `queens` (with `blocked`, if you like), `sudoku` and `generator`")

    @classmethod
    def make_case(cls, source: Any) -> ConstraintPuzzle:
        puzzle: ConstraintPuzzle
        if isinstance(source, Board):
            puzzle = QueensPuzzle(source.size, tuple(sorted(source.blocked)))
        elif isinstance(source, Sudoku):
            puzzle = SudokuPuzzle(tuple(digit for row in source.grid for digit in row))
        else:
            raise ValueError(f"a generator must return a Board or a Sudoku, not {shown(source)}")
        _ = puzzle.survey  # now, so that one too large is refused, and so that the key keeps the result
        return puzzle

    def covers(self, content: ConstraintPuzzle) -> Sequence[str]:
        if content.name != self.options.puzzle:
            return ()
        return [check for check in self.checks if check != "solution" or content.survey.solutions]

    def payload(self, content: ConstraintPuzzle) -> Payload:
        return Payload(content.name, (self._budget(content), *content.arguments))

    def plain_work(self, puzzle: ConstraintPuzzle) -> int:
        return puzzle.survey.positions if self.counts else puzzle.survey.unluckiest

    def _budget(self, puzzle: ConstraintPuzzle) -> int:
        return int((ALLOWANCE * self.plain_work(puzzle) + SLACK) * self.limits.budget)

    def seconds(self, content: ConstraintPuzzle) -> float:
        return 2 + self._budget(content) / 10_000

    def judge(self, content: ConstraintPuzzle, run: AnswerRun, reference: AnswerRun | None) -> Verdict:
        faults = _count_faults if self.counts else _solution_faults
        return Verdict(tuple(faults(content, run.value, run.said)))

    def judge_stopped(self, content: ConstraintPuzzle, run: AnswerRun) -> Fault | None:
        if run.stop is None or run.stop.reason != "budget":
            return None
        fact = (
            f"Your code was stopped for too much work. The budget is {self._budget(content):,} positions, "
            f"with at most {MOST_IN_A_ROW[content.name]:,} calls of `allows` between one and the next."
        )
        hint = "Do you drop a position as soon as it breaks a rule, and stop as soon as you have the answer?"
        return Fault(self.covers(content)[0], "over-budget", fact, self.rules()[0], hint)

    def size(self, content: ConstraintPuzzle) -> int:
        return content.variables

    def rules(self) -> list[str]:
        times, slack = ALLOWANCE * self.limits.budget, int(SLACK * self.limits.budget)
        return [
            f"You may examine {times:g} times the positions that plain backtracking needs "
            f"with its unluckiest order of values, and {slack:,} more."
        ]


class SolveExplainer(Explainer[ConstraintPuzzle, AnswerRun]):
    is_one_call = True
    kind: SolveKind

    def examples(self) -> Sequence[Example]:
        return _examples(self.kind.options.puzzle, self.kind.counts)

    def simpler(self, content: ConstraintPuzzle) -> Iterable[ConstraintPuzzle]:
        """A release has no solver, so it could not judge them."""
        return content.simpler() if find_spec("grader.kinds.answer.solve.backtracking") else ()

    def conceals_origin(self, content: ConstraintPuzzle) -> bool:
        """A sudoku that is nearly filled in gives away the solution of the one that it came from."""
        return not isinstance(content, SudokuPuzzle)

    def print_hooks(self, trial: SolveTrial) -> list[str]:
        if trial.verdict.faults[0].code != "over-budget":
            return []
        return [
            "from itertools import count",
            "calls, allows = count(1), type(puzzle).allows",
            "def counted(*arguments):",
            '    if (made := next(calls)) % 5000 == 0: print(made, "calls of allows")',
            "    return allows(*arguments)",
            "type(puzzle).allows = counted",
        ]

    def expected(self, trial: SolveTrial) -> str:
        puzzle = trial.content
        if trial.verdict.faults[0].code == "over-budget":
            return f"Plain backtracking examines at most {self.kind.plain_work(puzzle):,} positions here."
        if self.kind.counts:
            return f"A right result is {puzzle.survey.solutions}."
        return f"One right result is {puzzle.solution}." if puzzle.solution else "A right result is None."

    def probes(self) -> Sequence[ConstraintPuzzle]:
        return [example.content for example in self.examples()]

    def failure_signature(self, trial: SolveTrial) -> object:
        return super().failure_signature(trial), shown(trial.run.value) if self.kind.counts else ""

    def text(self, trial: SolveTrial) -> str:
        return "\n\n".join(
            "\n".join([picture.caption, *(" ".join(cell or "." for cell in row) for row in picture.cells)])
            for picture in self._pictures(trial)
        )

    def scenes(self, trial: SolveTrial) -> list[Scene]:
        return [*self._pictures(trial)]

    def _pictures(self, trial: SolveTrial) -> list[BoardPicture]:
        puzzle, answer = trial.content, trial.run.value
        blank, filled = puzzle.picture(None), puzzle.picture(answer)
        pictures = [blank.model_copy(update={"caption": "The puzzle"})]
        if not self.kind.counts and filled != blank:
            marked = list(breach.cells) if (breach := puzzle.breach(answer)) else []
            pictures.append(filled.model_copy(update={"caption": "Your answer", "marked_cells": marked}))
        elif puzzle.solution and not self.kind.counts:
            pictures.append(puzzle.picture(puzzle.solution).model_copy(update={"caption": "One solution"}))
        return pictures

    def showcase(self, public: Sequence[SolveTrial]) -> list[Scene]:
        solved = [each for each in public if each.content.survey.solutions]
        if self.kind.counts or not solved or any(each.verdict.faults for each in public):
            return []
        picture = self._pictures(max(solved, key=lambda trial: trial.content.variables))[-1]
        return [picture.model_copy(update={"caption": "Your solution to the largest public puzzle"})]

    def reproduction(self, content: ConstraintPuzzle) -> list[str]:
        imported, made = content.source()
        return [
            self.import_line,
            imported,
            "",
            f"puzzle = {made}",
            f"print({self.kind.task.function}(puzzle))",
        ]


@cache
def _examples(puzzle: str, counts: bool) -> list[Example]:
    large = [(LARGE, "budget")] if puzzle == "queens" and not counts else []
    return [Example(SolveKind.make_case(source), check) for source, check in [*EXAMPLES[puzzle], *large]]


def _count_faults(puzzle: ConstraintPuzzle, answer: Any, said: str) -> list[Fault]:
    count = puzzle.survey.solutions
    fact = f"You returned {said}; the number of solutions is {count:,}."
    rule = f"Return the number of solutions. {puzzle.rule}"
    if not is_integer(answer):
        return [Fault("count", "not-a-count", fact, rule, "What do you return, also when there are none?")]
    if answer < count:
        return [Fault("count", "too-few", fact, rule, "List the solutions that you count. Which is missing?")]
    if answer > count:
        return [
            Fault("count", "too-many", fact, rule, "List the solutions that you count. Is each one right?")
        ]
    return []


def _solution_faults(puzzle: ConstraintPuzzle, answer: Any, said: str) -> list[Fault]:
    solvable = puzzle.survey.solutions > 0
    if answer is None:
        fact = "You returned None, but there is a solution."
        hint = "When a choice leads nowhere, do you take it back completely and try every other?"
        checks = ("solution", "no-solution") if solvable else ()
        return [Fault(check, "missed-solution", fact, NONE_RULE, hint) for check in checks]
    breach = puzzle.breach(answer)
    if breach is None:
        return []
    if solvable:
        return [Fault("solution", breach.code, breach.fact, puzzle.rule, breach.hint)]
    if breach.code == "wrong-shape":
        fact = f"There is no solution, and you returned {said}."
        return [
            Fault("no-solution", "not-none", fact, NONE_RULE, "What do you return when every choice fails?")
        ]
    return [Fault("no-solution", breach.code, f"There is no solution. {breach.fact}", NONE_RULE, breach.hint)]
