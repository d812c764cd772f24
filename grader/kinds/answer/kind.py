"""What every task shares that calls a function once and checks what it returns."""

from collections.abc import Mapping
from typing import Any

from grader.kinds.base import C, Kind, Run
from grader.kinds.returned import shown, value_of
from grader.sandbox.inside.plain import Opaque

TOO_LARGE = Opaque("<something far too large>")


class AnswerRun(Run):
    answer: Any = None
    too_large: bool = False

    @property
    def value(self) -> Any:
        """What was returned. In place of something too large, it is a value that no check accepts."""
        return TOO_LARGE if self.too_large else value_of(self.answer)

    @property
    def said(self) -> str:
        """The same, for a sentence."""
        return "something far too large" if self.too_large else f"`{shown(self.value)}`"


class AnswerKind(Kind[C, AnswerRun]):
    harness = "answer"
    run_type = AnswerRun
    checks: Mapping[str, str] = {"result": "Returns the right result"}
