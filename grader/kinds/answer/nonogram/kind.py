"""How a nonogram task is called, judged and shown."""

import marshal
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds.answer.kind import AnswerKind, AnswerRun
from grader.kinds.answer.nonogram.grids import nonogram_text
from grader.kinds.answer.nonogram.parts import PARTS, NonogramCase, Objection, as_grid
from grader.kinds.base import Fault, Trial, Verdict
from grader.kinds.explainer import Example, Explainer
from grader.kinds.returned import shown
from grader.record import Settings
from grader.sandbox.inside.harnesses.answer import Payload
from grader.scenes import BoardPicture, Scene
from searchlab.nonogram import clues

NonogramTrial = Trial[NonogramCase, AnswerRun]

# Grids, and the clues of their columns. The well-known mistakes show on them.
EXAMPLES = (
    *(
        ("#", "1"),
        (".", "0"),
        (".", "1"),
        ("#", "0"),
        ("#.", "0/1"),
        (".#", "0/1"),
        ("#/#", "1"),
        ("./#", "2"),
    ),
    *(("#.#", "1/0/1"), (".#.", "1/1/1"), ("#/./#", "2"), ("#/#/.", "1 1"), ("#/./#", "1 1"), ("#/./#", "1")),
    *(("#./.#", "1/1"), ("#..#", "1/0/0/1"), (".##.", "0/1/1/0"), ("##.#", "1/1/0/1"), ("#/./#/#", "2 1")),
    *(("#.##.", "1/0/1/1/0"), ("#./#.", "2/0")),
)


class Options(Settings):
    part: Literal["start", "moves", "cost"]


class Written(Settings):
    grid: str
    columns: str = ""
    """Defaults to the grid's own, which makes it a solution."""


def parsed(grid: str, columns: str) -> NonogramCase:
    from grader.kinds.answer.nonogram.answers import column_clues  # which a release lacks

    rows = tuple(grid.replace("/", " ").split())
    if len(set(map(len, rows))) > 1:
        raise ValueError("the rows of `grid` must be of one length")
    return NonogramCase(rows, clues(columns) if columns else column_clues(rows))


class NonogramKind(AnswerKind[NonogramCase]):
    options_type = Options

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.part = PARTS[self.options.part]
        self.checks = {"result": self.part.title}

    @classmethod
    def parse_case(cls, table: dict[str, Any], folder: Path, where: Place) -> Any:
        case = validated(Written, table, where)
        return parsed(case.grid, case.columns)

    @classmethod
    def make_case(cls, source: Any) -> NonogramCase:
        if not isinstance(source, NonogramCase):
            raise ValueError(f"a generator must return a NonogramCase, not {shown(source)}")
        return source

    def payload(self, content: NonogramCase) -> Payload:
        return Payload("plain", (marshal.dumps(self.part.arguments(content)),))

    def with_reference(self, content: NonogramCase, reference: AnswerRun) -> NonogramCase:
        _ = content.answers  # now, so that the key keeps them
        return content

    def judge(self, content: NonogramCase, run: AnswerRun, reference: AnswerRun | None) -> Verdict:
        if flaw := self.flaw(content, run):
            return Verdict((Fault("result", flaw.code, flaw.fact, self.part.rule, flaw.hint),))
        return Verdict()

    def flaw(self, case: NonogramCase, run: AnswerRun) -> Objection | None:
        if run.too_large:
            return Objection("too-large", "You returned something far too large.", "What ends your loop?")
        return self.part.flaw(case, run.value)

    def size(self, content: NonogramCase) -> int:
        return len(content.grid) * len(content.columns)


class NonogramExplainer(Explainer[NonogramCase, AnswerRun]):
    kind: NonogramKind

    def examples(self) -> Sequence[Example]:
        return [*map(Example, self.probes())]

    def probes(self) -> Sequence[NonogramCase]:
        return [parsed(*example) for example in EXAMPLES]

    def simpler(self, content: NonogramCase) -> Iterator[NonogramCase]:
        """The case without one column, or without one row. A release could not judge those."""
        if not find_spec("grader.kinds.answer.nonogram.answers"):
            return
        grid, columns = content.grid, content.columns
        for place in range(len(columns)) if len(columns) > 1 else ():
            narrower = tuple(row[:place] + row[place + 1 :] for row in grid)
            yield NonogramCase(narrower, columns[:place] + columns[place + 1 :])
        for place in range(len(grid)) if len(grid) > 1 else ():
            shorter = grid[:place] + grid[place + 1 :]
            unsolved = NonogramCase(shorter, columns)
            yield from (NonogramCase(shorter, unsolved.answers.blocks), unsolved)

    def failure_signature(self, trial: NonogramTrial) -> object:
        """Right starting grids differ, and so do wrong ones. Moves and counts are alike."""
        answer = trial.run.value
        if self.kind.options.part == "moves" and isinstance(answer, list | tuple | set):
            answer = sorted(str(as_grid(each, trial.content.grid)) for each in answer)
        return super().failure_signature(trial), "" if self.kind.options.part == "start" else repr(answer)

    def _pictures(self, trial: NonogramTrial) -> list[BoardPicture]:
        flaw = None if trial.run.stop else self.kind.flaw(trial.content, trial.run)
        return [self.kind.part.given(trial.content), *([flaw.picture] if flaw and flaw.picture else [])]

    def text(self, trial: NonogramTrial) -> str:
        return "\n\n".join(map(nonogram_text, self._pictures(trial)))

    def scenes(self, trial: NonogramTrial) -> list[Scene]:
        return [*self._pictures(trial)]

    def reproduction(self, content: NonogramCase) -> list[str]:
        arguments = ", ".join(map(repr, self.kind.part.arguments(content)))
        return [self.import_line, "", f"print({self.kind.task.function}({arguments}))"]
