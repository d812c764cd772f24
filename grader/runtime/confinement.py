"""Shuts a student's process in, with every layer that the machine offers."""

import sys

from .wire import FILE_BYTES, Setup

if sys.platform != "win32":
    import resource


class Confinement:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.layers = ["rlimits"]
        self.missing = ["Student code can read and write your files, open sockets and start processes."]

    def enter(self, cpu_seconds: int, parent: int) -> None:
        resource.setrlimit(resource.RLIMIT_AS, (self._setup.memory_mb * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
