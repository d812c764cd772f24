"""The `function` kind: plain arguments in, and a result compared with the reference's."""

import ast
import marshal
import math
import re
import reprlib
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from grader.assignment.settings import Settings
from grader.assignment.tables import validated
from grader.kinds.argument_pictures import pictures
from grader.kinds.base import Fault, Garbled, Kind, Run, Trial, Verdict
from grader.kinds.plain_data import plain
from grader.runtime.plain import Opaque, decoded
from grader.scenes import Scene

LONGEST_AT_A_GLANCE = 30


class Options(Settings):
    tolerance: float = Field(1e-9, ge=0)
    """How far apart two numbers may be, absolutely or relatively, unless both are integers."""
    ordered: bool = True
    """False where the items of the returned collection may come in any order."""
    rule: str = ""
    """What the function must return, shown with a failure."""
    picture: Literal["", "edge-list", "weighted-graph", "nested-tree"] = ""
    """How to draw the arguments."""


class Written(Settings):
    arguments: list[Any] | str
    """A TOML array, or Python literals such as `"(0, 0), (3, 4)"`."""


@dataclass(frozen=True)
class Arguments:
    values: tuple[Any, ...]

    @cached_property
    def encoded(self) -> bytes:
        return marshal.dumps(self.values)

    def __str__(self) -> str:
        return ", ".join(map(repr, self.values))


class FunctionRun(Run):
    answer: Any = None
    too_large: bool = False

    @property
    def value(self) -> Any:
        try:
            return decoded(self.answer)
        except (ValueError, TypeError, RecursionError) as error:
            raise Garbled from error


class FunctionKind(Kind[Arguments, FunctionRun]):
    harness = "function"
    run_type = FunctionRun
    options_type = Options
    checks: Mapping[str, str] = {"result": "Returns the right result"}

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        arguments = validated(Written, table, where).arguments
        try:
            return tuple(ast.literal_eval(f"[{arguments}]") if isinstance(arguments, str) else arguments)
        except (SyntaxError, ValueError, TypeError) as error:
            raise ValueError(f"`arguments` must be Python literals, not {arguments!r}") from error

    @classmethod
    def content(cls, source: Any) -> Arguments:
        if not isinstance(source, tuple):
            raise ValueError(f"a generator must return a tuple of arguments, not {shown(source)}")
        return Arguments(plain(source))

    def payload(self, content: Arguments) -> Any:
        return content.encoded

    def judge(self, content: Arguments, run: FunctionRun, model: FunctionRun | None) -> Verdict:
        assert model is not None
        if not run.too_large and self.agrees(content, run.value, model.value):
            return Verdict()
        call = f"`{self.task.function}({', '.join(map(shown, content.values))})`"
        answer = "a result far too large" if run.too_large else f"`{shown(run.value)}`"
        fact = f"{call} returned {answer}; a right result is `{shown(model.value)}`."
        if self.options.ordered and not run.too_large and len(shown(model.value)) > LONGEST_AT_A_GLANCE:
            fact += _first_difference(run.value, model.value, self.options.tolerance)
        hint = "Work this case by hand, then follow your code through it."
        return Verdict((Fault("result", "wrong-result", fact, self.options.rule, hint),))

    def agrees(self, content: Arguments, answer: Any, expected: Any) -> bool:
        collections = (list, tuple, Set)
        if self.options.ordered or not (
            isinstance(answer, collections) and isinstance(expected, collections)
        ):
            return same(answer, expected, self.options.tolerance)
        return _same_items(list(answer), list(expected), self.options.tolerance)

    def size(self, content: Arguments) -> int:
        return _items(content.values)

    def behaviour(self, trial: Trial[Arguments, FunctionRun]) -> object:
        return _canonical(trial.run.value, self.options.ordered)

    def text(self, trial: Trial[Arguments, FunctionRun]) -> str:
        call = f"{self.task.function}({trial.content})"
        return call[:1000] + " ..." * (len(call) > 1000)

    def scenes(self, trial: Trial[Arguments, FunctionRun]) -> list[Scene]:
        return [*pictures(self.options.picture, trial.content.values)]

    def reproduction(self, content: Arguments) -> list[str]:
        constants = [
            f"from math import {name}" for name in ("inf", "nan") if re.search(rf"\b{name}\b", str(content))
        ]
        return [*constants, self.import_line, "", f"print({self.task.function}({content}))"]


def shown(value: Any) -> str:
    short = reprlib.Repr()
    short.maxlist = short.maxtuple = short.maxset = short.maxdict = 12
    short.maxstring = short.maxother = 90
    return short.repr(value)[:400].replace("`", "'")


def same(answer: Any, expected: Any, tolerance: float) -> bool:
    """Equality, but that a list may stand for a tuple, and floats may differ by rounding."""
    match expected:
        case list() | tuple():
            fits = isinstance(answer, list | tuple) and len(answer) == len(expected)
            return fits and all(same(*pair, tolerance) for pair in zip(answer, expected, strict=True))
        case dict():
            fits = isinstance(answer, dict) and answer.keys() == expected.keys()
            return fits and all(same(answer[key], expected[key], tolerance) for key in expected)
        case int() | float() if isinstance(answer, int | float) and float in (type(answer), type(expected)):
            try:
                close = math.isclose(answer, expected, rel_tol=tolerance, abs_tol=tolerance)
                return close or (math.isnan(answer) and math.isnan(expected))
            except OverflowError:
                return False
        case _:
            return bool(answer == expected) and isinstance(answer, Opaque) == isinstance(expected, Opaque)


def _first_difference(answer: Any, expected: Any, tolerance: float) -> str:
    """A sentence to follow the two results, where they are collections of one sort."""
    if isinstance(answer, list | tuple) and isinstance(expected, list | tuple):
        answer, expected = dict(enumerate(answer)), dict(enumerate(expected))
    if isinstance(answer, dict) and isinstance(expected, dict):
        for key in expected | answer:
            if key not in answer or key not in expected or not same(answer[key], expected[key], tolerance):
                yours, right = (
                    f"`{shown(each[key])}`" if key in each else "nothing" for each in (answer, expected)
                )
                return f" At `[{shown(key)}]` yours has {yours}, and it should have {right}."
    return ""


def _same_items(answer: list[Any], expected: list[Any], tolerance: float) -> bool:
    if len(answer) != len(expected):
        return False
    unmatched = sorted(answer, key=_canonical)
    for item in sorted(expected, key=_canonical):
        match = next((place for place, other in enumerate(unmatched) if same(other, item, tolerance)), None)
        if match is None:
            return False
        del unmatched[match]
    return True


def _canonical(value: Any, ordered: bool = True) -> str:
    """Text that two equal results share."""
    if isinstance(value, dict):
        return _canonical(list(value.items()), ordered=False)
    if isinstance(value, list | tuple | Set):
        items = [_canonical(item) for item in value]
        return f"[{', '.join(items if ordered and not isinstance(value, Set) else sorted(items))}]"
    small = isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e9)
    return f"{value:.9g}" if small else repr(value)


def _items(value: Any) -> int:
    if isinstance(value, dict):
        return len(value) + _items(list(value.values()))
    return sum(map(_items, value)) if isinstance(value, list | tuple | Set) else 1
