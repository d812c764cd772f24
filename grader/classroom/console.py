"""What `grade` shows in the terminal."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from grader.classroom.outcome import Outcome, fault_lines, sandbox_warnings, summary_lines
from grader.feedback.terminal import inert


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call for each student. A log gets no bar."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Grading", total=total)
        yield lambda: bar.advance(task)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("Stopped. Run the same command to carry on from here.", file=sys.stderr)
        raise typer.Exit(128 + signal.SIGINT) from None


def warn(message: str) -> None:
    print(_one_line(f"Warning: {message}"), file=sys.stderr)


def conclude(outcome: Outcome) -> None:
    """Prints the summary, and ends with exit code 2 if anyone is left without a mark."""
    for line in summary_lines(outcome):
        print(_one_line(line))
    for warning in sandbox_warnings(outcome.entries):
        warn(warning)
    print(_one_line(f"Gradebook: {outcome.folder.gradebook}"))
    print(_one_line(f"Open {outcome.folder.index}"), flush=True)
    if outcome.faults:
        print("\n".join(map(_one_line, fault_lines(outcome))), file=sys.stderr)
        raise typer.Exit(2)


def _one_line(text: str) -> str:
    """A name cannot steer the terminal, forge a line, or start one that a CI runner obeys."""
    return inert(text.replace("\n", "\\n"))
