"""Grades a class for `grade` and `demo`, and tells what happened."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import typer

from grader.cli.console import one_line, progress, warn
from grader.course.run import Request, grade_class
from grader.course.summary import fault_lines, sandbox_warnings, summary_lines


def grade_and_tell(request: Request) -> None:
    """Grades a class, prints the summary, and ends with exit code 2 if the grader failed on anyone."""
    with resumable():
        outcome = grade_class(replace(request, progress=progress, warn=warn))
    for line in summary_lines(outcome):
        print(one_line(line))
    for warning in sandbox_warnings(outcome.standing):
        warn(warning)
    print(one_line(f"Gradebook: {request.folder.gradebook}"))
    print(one_line(f"Open {request.folder.index}"), flush=True)
    if outcome.faults:
        print("\n".join(map(one_line, fault_lines(outcome))), file=sys.stderr)
        raise typer.Exit(2)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("Stopped. Run the same command to carry on from here.", file=sys.stderr)
        raise typer.Exit(128 + signal.SIGINT) from None
