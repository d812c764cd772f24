"""The `function` kind: plain arguments in, and a result to compare or to give to a checker."""

import json
import re
from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from grader.assignment.places import Place
from grader.assignment.settings import CourseFunction
from grader.kinds.answer.argument_pictures import pictures
from grader.kinds.answer.arguments import Arguments, written_arguments
from grader.kinds.answer.checker import Checker
from grader.kinds.answer.kind import AnswerKind, AnswerRun
from grader.kinds.answer.smaller import smaller_arguments
from grader.kinds.answer.values import canonical, first_difference, same, same_items
from grader.kinds.base import Fault, Trial, Verdict
from grader.kinds.explainer import Explainer
from grader.kinds.returned import shown
from grader.record import Settings
from grader.sandbox.inside.harnesses.answer import Payload
from grader.scenes import Scene

LONGEST_AT_A_GLANCE = 30
APART = (
    "import marshal  # to make equal names separate objects, as they are when read from a file",
    "def apart(*values): return marshal.loads(marshal.dumps(values, 2))",
    "",
)


class Options(Settings):
    tolerance: float = Field(1e-9, ge=0)
    """How far apart two numbers may be, absolutely or relatively, unless both are integers."""
    ordered: bool = True
    """False where the items of the returned collection may come in any order."""
    rule: str = ""
    """What the function must return, shown with a failure."""
    picture: Literal["", "edge-list", "weighted-graph", "nested-tree"] = ""
    """How to draw the arguments."""
    checker: CourseFunction | None = None
    """Decides in place of a comparison, where many results are right."""


class FunctionKind(AnswerKind[Arguments]):
    options_type = Options

    @cached_property
    def checker(self) -> Checker | None:
        return Checker(self.options.checker) if self.options.checker else None

    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Any:
        return written_arguments(table, where)

    def make_case(self, source: Any) -> Arguments:
        return Arguments.of(source)

    def payload(self, content: Arguments) -> Payload:
        return Payload("plain", (content.encoded,))

    def judge(self, content: Arguments, run: AnswerRun, reference: AnswerRun | None) -> Verdict:
        assert reference is not None
        if (complaint := self._complaint(content, run, reference.value)) is None:
            return Verdict()
        arguments = ", ".join(map(shown, content.values))
        call = f"On `{arguments}`, your code" if self.task.wrapper else f"`{self.task.function}({arguments})`"
        hint = "Work this case by hand, then follow your code through it."
        fact = f"{call} returned {run.said}{complaint}"
        return Verdict((Fault("result", "wrong-result", fact, self.options.rule, hint),))

    def _complaint(self, content: Arguments, run: AnswerRun, expected: Any) -> str | None:
        """How the sentence about a wrong result ends."""
        if self.checker and not run.too_large:
            said = self.checker.complaint(content.values, run.value, expected)
            return said and f". {said}"
        if not run.too_large and self.agrees(content, run.value, expected):
            return None
        is_long = self.options.ordered and not run.too_large and len(shown(expected)) > LONGEST_AT_A_GLANCE
        difference = first_difference(run.value, expected, self.options.tolerance) if is_long else ""
        return f"; a right result is `{shown(expected)}`.{difference}"

    def agrees(self, content: Arguments, answer: Any, expected: Any) -> bool:
        collections = (list, tuple, Set)
        if self.options.ordered or not (
            isinstance(answer, collections) and isinstance(expected, collections)
        ):
            return same(answer, expected, self.options.tolerance)
        return same_items(list(answer), list(expected), self.options.tolerance)

    def size(self, content: Arguments) -> int:
        return _items(content.values)


class FunctionExplainer(Explainer[Arguments, AnswerRun]):
    is_one_call = True
    kind: FunctionKind

    def examples_from(self, showable: Sequence[Arguments]) -> Sequence[Arguments]:
        return smaller_arguments(self.kind.options.picture, showable, is_checked=bool(self.kind.checker))

    def expected(self, trial: Trial[Arguments, AnswerRun]) -> str:
        return f"A right result is {shown(trial.reference.value)}." if trial.reference else ""

    def failure_signature(self, trial: Trial[Arguments, AnswerRun]) -> object:
        return canonical(trial.run.value, self.kind.options.ordered)

    def text(self, trial: Trial[Arguments, AnswerRun]) -> str:
        call = f"{self.kind.task.function}({trial.content})"
        return call[:1000] + (" ..." if len(call) > 1000 else "")

    def to_toml(self, content: Arguments) -> list[str]:
        return [f"arguments = {json.dumps(str(content), ensure_ascii=False)}"]

    def scenes(self, trial: Trial[Arguments, AnswerRun]) -> list[Scene]:
        return [*pictures(self.kind.options.picture, trial.content.values)]

    def reproduction(self, content: Arguments) -> list[str]:
        constants = [
            f"from math import {name}" for name in ("inf", "nan") if re.search(rf"\b{name}\b", str(content))
        ]
        start, function = [*constants, self.import_line, ""], self.kind.task.function
        if len(names := [*_names(content.values)]) == len(set(names)):
            return [*start, f"print({function}({content}))"]
        return [*start, *APART, f"print({function}(*apart({content})))"]


def _names(value: Any) -> Iterator[str]:
    """The texts that Python would make one object if they were typed twice, but not if read from a file."""
    if isinstance(value, str) and len(value) > 1:
        yield value
    elif isinstance(value, dict | list | tuple | Set):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _names(part)


def _items(value: Any) -> int:
    if isinstance(value, dict):
        return len(value) + _items(list(value.values()))
    return sum(map(_items, value)) if isinstance(value, list | tuple | Set) else 1
