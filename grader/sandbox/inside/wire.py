"""What passes between the grader and a student's process.

The *brief* is a file that holds the request. The process appends READY and its survey of the source,
and closes it before any student code runs, so it can be trusted. The *channel* stays open and cannot.
Each line of the channel starts with one of the marks below, and goes on in JSON.
"""

from typing import NamedTuple

TRACED = "traced:"
"""Before a harness's name: its calls are traced."""
MEASURED = "measured:"
"""Before a harness's name: its calls are measured."""
ADAPTED = "adapted:"
"""Before a harness's name: it calls the student's code through an author's adapter."""

READY = b"ready"
PROGRAM = "__main__"
"""In place of a function's name: the file is not imported, and the harness may run it as a program."""

LOADING = b"B"
LOADED = b"D"  # the line of the definition
NOT_LOADED = b"N"  # a stop
OUTPUT = b"O"  # what the call of the next record printed
RECORD = b"{"
FLAG = b"F"
RUNNING = b"R"  # the top-level statement that has begun, or null
PASSED_OVER = b"P"  # a top-level statement, with its stop

MOST_PASSED_OVER = 60
"""Of those, how many are reported for one batch."""

RECORD_BYTES = 8 * 2**20
BATCH_BYTES = 24 * 2**20
FILE_BYTES = 40 * 2**20
"""For any one file, the channel included."""

OUT_OF_TIME = 152
"""The exit code that stands for the timer's signal where there is none."""


class Setup(NamedTuple):
    """What a server is told as it starts."""

    base: str
    """The server's own temporary folder."""
    folder: str
    """The scratch folder, inside that."""
    homes: dict[str, str]
    """The folder that holds each importable name outside the standard library."""
    readable: list[str]
    """The files and folders of those packages."""
    memory_mb: int
    import_seconds: float
    without: list[str]
    """Layers of confinement to leave off, as on a machine that lacks them."""
    grader_pid: int
