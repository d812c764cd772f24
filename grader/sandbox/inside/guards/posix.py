"""Resource limits, which are all that the BSDs are given."""

import _thread
import os
import resource
import time
from contextlib import suppress

from ..wire import FILE_BYTES, Setup

OPEN_FILES = 64


class PosixConfinement:
    user: int | None = None

    def __init__(self, setup: Setup) -> None:
        self.layers = ["rlimits"]
        self.missing = [
            "This system has no Landlock: student code can read and change your files, the secret included.",
            "This system has no seccomp: student code can open sockets and signal other processes.",
        ]

    def enter(self, cpu_seconds: int, parent: int) -> None:
        _thread.start_new_thread(_die_with, (parent,))
        limit_resources(cpu_seconds)
        with suppress(ValueError, OSError):
            limit(resource.RLIMIT_NPROC, 0)  # unlike Linux's, it does not count threads


def limit_resources(cpu_seconds: int) -> None:
    limit(resource.RLIMIT_CPU, cpu_seconds, grace=5)
    limit(resource.RLIMIT_FSIZE, FILE_BYTES)
    limit(resource.RLIMIT_NOFILE, OPEN_FILES)
    limit(resource.RLIMIT_CORE, 0)


def limit(kind: int, value: int, grace: int = 0) -> None:
    """As near as the grader's own hard limit allows."""
    ceiling = resource.getrlimit(kind)[1]
    hard = value + grace if ceiling == resource.RLIM_INFINITY else min(value + grace, ceiling)
    resource.setrlimit(kind, (min(value, hard), hard))


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
