"""Asks an author's checker whether an answer is right, where many are."""

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from traceback import extract_tb
from typing import Any

from grader.assignment.settings import CourseFunction
from grader.errors import AssignmentError
from grader.kinds.returned import shown
from grader.sandbox.inside.course_code import PREFIX, CourseModules

LONGEST_SENTENCE = 600


class Checker:
    def __init__(self, code: CourseFunction) -> None:
        self._code = code

    @cached_property
    def _function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = CourseModules(self._code.modules).named(*self._code.place)
        return function

    def complaint(self, arguments: tuple[Any, ...], answer: Any, expected: Any) -> str | None:
        """A sentence for the student, or None for a right answer. Raises AssignmentError."""
        try:
            said = self._function(*deepcopy((arguments, answer, expected)))
        except (Exception, SystemExit) as error:
            lines = [
                each.lineno for each in extract_tb(error.__traceback__) if each.filename.startswith(PREFIX)
            ]
            where = f" at line {lines[-1]}" if lines else ""
            raise self._fault(f"raised {type(error).__name__}{where}: {str(error)[:200]}", answer) from error
        if said is None or (isinstance(said, str) and said.strip()):
            return said and said[:LONGEST_SENTENCE]
        raise self._fault(f"returned `{shown(said)}`", answer)

    def _fault(self, what: str, answer: Any) -> AssignmentError:
        return AssignmentError(
            f"The assignment is at fault: on the answer `{shown(answer)}`, its checker `{self._code.name}` "
            f"{what}. For any answer, it must return None or a sentence."
        )
