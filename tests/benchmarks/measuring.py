"""What a command costs, with every process that it starts."""

import ctypes
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

PR_SET_CHILD_SUBREAPER = 36
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 1.0
"""Seconds between looks at memory. They grow, so that looking takes little from a long run."""


@dataclass(frozen=True)
class Usage:
    cpu: float
    wall: float
    megabytes: float
    """The most that all its processes held at one time."""
    own_megabytes: float = 0.0
    """The same without the processes forked for students, which may take what their limit allows."""
    output: str = ""


def measure(command, watch_memory=True, **options) -> Usage:
    _adopt_orphans()
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        cpu, wall = _children_cpu(), time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
        sampler = MemorySampler()
        if watch_memory:
            sampler.start()
        process.wait()
        wall = time.perf_counter() - wall
        _wait_for_orphans()
        sampler.done.set()
        output.seek(0)
        usage = Usage(
            _children_cpu() - cpu, wall, sampler.peak / 2**20, sampler.own_peak / 2**20, output.read()
        )
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))} ended with {process.returncode}:\n{usage.output[-3000:]}")
    return usage


def quickest(command, runs: int) -> Usage:
    """Of a command so short that a look at its memory would slow it."""
    return min((measure(command, watch_memory=False) for _ in range(runs)), key=lambda usage: usage.wall)


def mean_of(usages: list[Usage]) -> Usage:
    cpu, wall = sum(each.cpu for each in usages), sum(each.wall for each in usages)
    return Usage(cpu / len(usages), wall / len(usages), max(each.megabytes for each in usages))


class MemorySampler(threading.Thread):
    """Adds up resident sizes, so memory that processes share counts once for each."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.peak = self.own_peak = 0
        self.done = threading.Event()

    def run(self) -> None:
        pause = FIRST_PAUSE
        while not self.done.wait(pause):
            pause = min(1.05 * pause, LONGEST_PAUSE)
            total = own = 0
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    size = process.memory_info().rss
                    is_fork = process.cmdline() == psutil.Process(process.ppid()).cmdline()
                    total, own = total + size, own + (0 if is_fork else size)
            self.peak, self.own_peak = max(self.peak, total), max(self.own_peak, own)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _adopt_orphans() -> None:
    """A process's time reaches us only through parents that wait for it, so we wait for the rest."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _wait_for_orphans() -> None:
    with suppress(ChildProcessError):
        while True:
            os.wait()
