"""Linux: resource limits, Landlock for files, and seccomp for everything else."""

import os
import resource
import signal
from collections.abc import Collection

from ..wire import Setup
from . import landlock, libc, readable, seccomp
from .posix import limit, limit_resources

STACK_BYTES = 100 * 2**20
"""Enough for recursion that passes through C at every level."""


def kernel_layers(without: Collection[str]) -> list[str]:
    offered = {"landlock": landlock.version(), "seccomp": seccomp.available()}
    return [layer for layer, there in offered.items() if there and layer not in without]


def needs_unprivileged_user(without: Collection[str]) -> bool:
    return os.geteuid() == 0 and len(kernel_layers(without)) < 2


class LinuxConfinement:
    def __init__(self, setup: Setup) -> None:
        self._memory_bytes = setup.memory_mb * 2**20
        self.layers = ["rlimits", *kernel_layers(setup.without)]
        self.user: int | None = None
        paths = readable.readable(setup)
        if needs_unprivileged_user(setup.without):
            from . import unprivileged_user

            if user := unprivileged_user.choose(setup):
                self.user = user
                self.layers.append("unprivileged-user")
                paths.append(unprivileged_user.lend_libraries(setup, paths))
        if "landlock" in self.layers:
            self._ruleset = landlock.build(paths, readable.listable(setup), setup.folder)
        if "seccomp" in self.layers:
            self._filter = seccomp.build(os.uname().machine)
        self.missing = self._gaps()

    def enter(self, cpu_seconds: int, parent: int) -> None:
        limit_resources(cpu_seconds)
        limit(resource.RLIMIT_AS, self._memory_bytes)
        limit(resource.RLIMIT_STACK, STACK_BYTES)
        if self.user:
            os.setgroups([])
            os.setresgid(self.user, self.user, self.user)
            os.setresuid(self.user, self.user, self.user)
        libc.drop_capabilities()
        libc.call("prctl", libc.PR_SET_PDEATHSIG, signal.SIGKILL)  # a change of user would clear it
        if os.getppid() != parent:
            raise ProcessLookupError("the grader has ended")
        if "landlock" in self.layers:
            landlock.enter(self._ruleset)
        if "seccomp" in self.layers:
            seccomp.install(self._filter)

    def _gaps(self) -> list[str]:
        files = "read and change your files, the secret included"
        calls = "open sockets, start processes and signal other processes"
        if self.user:
            files = "read any file that is open to all users, and write in folders such as /tmp"
            calls = "open sockets and start processes"
        gaps = {
            "landlock": f"This kernel has no Landlock: student code can {files}.",
            "seccomp": f"No seccomp filter can be used here: student code can {calls}.",
        }
        return [sentence for layer, sentence in gaps.items() if layer not in self.layers]
