"""What Windows offers: a job object that limits memory and forbids new processes."""

import _thread
import ctypes
import os
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_void_p

from ..wire import Setup

EXTENDED_LIMITS = 9
ONE_PROCESS, PROCESS_MEMORY, NO_CRASH_DIALOG = 0x8, 0x100, 0x400
SYNCHRONIZE, QUERY = 0x100000, 0x1000


class JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("io", c_int64 * 6),
        ("process_memory", c_size_t),
        ("other_memory", c_size_t * 3),
    )


if sys.platform == "win32":
    import _winapi

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = c_void_p

    class WindowsConfinement:
        user: int | None = None

        def __init__(self, setup: Setup) -> None:
            self.layers: list[str] = []
            self.missing = [
                "Windows has no Landlock: student code can read and change your files, the secret included.",
                "Windows has no seccomp: student code can open sockets and end other processes.",
            ]
            try:
                _enter_job(setup.memory_mb * 2**20)  # there is no server: this is the process itself
                self.layers.append("job-object")
            except OSError:
                self.missing.append("No job object: student code can start processes and fill the memory.")

        def enter(self, cpu_seconds: int, parent: int) -> None:
            _die_with(parent)

    def _enter_job(memory_bytes: int) -> None:
        limits = JobLimits(flags=ONE_PROCESS | PROCESS_MEMORY | NO_CRASH_DIALOG, processes=1)
        limits.process_memory = memory_bytes
        job = c_void_p(_kernel.CreateJobObjectW(None, None))
        if not (
            _kernel.SetInformationJobObject(job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
            and _kernel.AssignProcessToJobObject(job, c_void_p(_winapi.GetCurrentProcess()))
        ):
            raise ctypes.WinError(ctypes.get_last_error())

    def _die_with(parent: int) -> None:
        handle = _winapi.OpenProcess(SYNCHRONIZE, False, parent)

        def wait() -> None:
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
            os._exit(1)

        _thread.start_new_thread(wait, ())

    def cpu_seconds(pid: int) -> float:
        handle = _winapi.OpenProcess(QUERY, False, pid)
        _, _, kernel, user = times = [c_int64() for _ in range(4)]
        _kernel.GetProcessTimes(c_void_p(handle), *map(ctypes.byref, times))
        _winapi.CloseHandle(handle)
        return (kernel.value + user.value) / 1e7
