"""What the student and the instructor are told about code that did not load as it was written."""

import re
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache

from grader.grading.answer_key import Key
from grader.grading.stops import PYTHON, stop_fact
from grader.grading.task_runs import TaskRun
from grader.sandbox.inside import cells
from grader.sandbox.inside.stops import PYTHON_2, PYTHON_2_ALLOWED, python_2_advice
from grader.sandbox.jobs import PassedOver, Stop

MOST_TOLD = 10
GUARD = 'Put code that is not a definition under `if __name__ == "__main__":`.'
REPLACED_HINT = "Python keeps the last definition of a name. Delete the one that you do not mean."
DEFINITION = re.compile(rb"(?:def|class) +(\w+)")
WHY = {
    "timeout": "It ran for too long.",
    "stalled": "It waited for too long.",
    "exit": "It ends the program.",
    "input": "It asks for input, and nobody is there to type.",
    "skipped": "Several others had already run for too long.",
}


def laid_out(key: Key, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """The files that are run: the student's, with the assignment's stand-ins and support."""
    stand_ins = {name: key.fallback[name] for name in given_way(key, files)}
    return {**key.fallback, **files, **stand_ins, **key.support}


def given_way(key: Key, files: Mapping[str, bytes]) -> list[str]:
    """The student's files that are Python 2, and have a stand-in."""
    return [
        name for name in key.fallback if name.endswith(".py") and name in files and _is_python_2(files[name])
    ]


@lru_cache(maxsize=32)
def _is_python_2(source: bytes) -> bool:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(source, "<stand-in>", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return bool(python_2_advice(error))
    return False


def stand_in_notes(key: Key, files: Mapping[str, bytes]) -> list[str]:
    return [
        f"`{name}` is written for Python 2, so the assignment's stand-in was used in its place."
        for name in given_way(key, files)
    ]


def replaced_definition(files: Mapping[str, bytes], stop: Stop) -> str:
    """A sentence, if the unwritten definition at which the code stopped replaces an earlier one."""
    source = files.get(stop.file, b"")
    lines = enumerate(source.splitlines()[: stop.line or 0], 1)
    found = [(named[1].decode(), number) for number, line in lines if (named := DEFINITION.match(line))]
    numbers = [number for name, number in found if name == found[-1][0]]
    if len(numbers) < 2:
        return ""
    headings = [line for line, _ in cells.cells_of(source)]
    earlier, last = (cells.place(headings, number) for number in numbers[-2:])
    return (
        f"`{found[-1][0][:80]}` is defined more than once. The one at {last} is not written, "
        f"and it replaces the one at {earlier}."
    )


def loading_notes(task_run: TaskRun) -> list[str]:
    """For the student, and so from the public run alone."""
    return [_note(each) for each in task_run.runs[0].passed_over[:MOST_TOLD]]


def _note(passed: PassedOver) -> str:
    if passed.stop.reason in WHY and passed.kind == "other":
        return f"{_passed_over(passed)} {GUARD}"
    return _passed_over(passed)


def _passed_over(passed: PassedOver) -> str:
    stop, program = passed.stop, passed.kind if passed.kind in ("import", "cell") else "statement"
    if (stop.file, stop.cell or f"line {stop.line}") == (passed.file, passed.place):
        stop = stop.model_copy(update={"line": None})  # the place is given once
    why = WHY.get(stop.reason) or stop_fact(stop)
    return f"{passed.file[:150]}, {passed.place[:40]}: this {program} was passed over. {why}"


def loading_flags(task_run: TaskRun) -> Iterator[str]:
    """For the instructor. They quote nothing from a process that saw a hidden case."""
    public, file = task_run.runs[0], task_run.judge.kind.task.file
    told = public.passed_over[:MOST_TOLD]
    yield from map(_passed_over, told)
    known = {(each.file, each.index) for each in public.passed_over}
    if any((each.file, each.index) not in known for ran in task_run.runs[1:] for each in ran.passed_over):
        yield f"A top-level statement was passed over while the hidden cases of `{file}` were run."
    stops = [each.stop for each in task_run.failures if each.stop]
    if (stop := public.load_stop) and stop.reason == "syntax":
        yield f"`{stop.file or file}` could not be loaded: it has a syntax error in {PYTHON}."
    elif stop and stop.undefined:
        yield f"`{stop.undefined[:80]}` could not be tried, since what defines it was passed over."
    elif stop and stop.reason not in ("no-file", "no-function"):
        yield f"`{file}` fails while it is imported, so its functions could not be tried."
    elif not told and any(each.reason == "syntax" or each.module for each in stops):
        yield f"A module that `{file}` imports could not be loaded."
    yield from _python_2_flags(stops + [each.stop for each in told])


def _python_2_flags(stops: list[Stop]) -> Iterator[str]:
    if any(stop.message.endswith(PYTHON_2) for stop in stops):
        yield f"The code looks like Python 2, and was run with {PYTHON}."
    elif any(stop.message.endswith(PYTHON_2_ALLOWED) for stop in stops):
        yield f"The code may be Python 2: it fails in {PYTHON} on something that Python 2 allowed."
