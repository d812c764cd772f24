"""Shuts a student's process in, with every layer that the machine offers."""

import sys
from typing import Protocol

from .wire import Setup


class Confinement(Protocol):
    """It is prepared once, in the server."""

    layers: list[str]
    missing: list[str]
    """A sentence on each thing that student code can do here and should not."""
    user: int | None
    """Who must own the student's files, if it is not the grader's user."""

    def enter(self, cpu_seconds: int, parent: int) -> None:
        """Confine this process for good, and have it die with `parent`. A layer that fails raises."""


def confinement(setup: Setup) -> Confinement:
    if sys.platform == "linux":
        from .guards.linux import LinuxConfinement as Offered
    elif sys.platform == "win32":
        from .guards.windows import WindowsConfinement as Offered
    elif sys.platform == "darwin":
        from .guards.macos import MacConfinement as Offered
    else:
        from .guards.posix import PosixConfinement as Offered
    return Offered(setup)
