"""The few Linux calls that Python's `os` lacks."""

import ctypes
import os
import struct

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
CAPABILITY_VERSION_3 = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)
_functions = {name: getattr(_libc, name) for name in ("syscall", "prctl", "capset")}


def call(function: str, *arguments: int | bytes) -> int:
    """Makes a system call.

    Raises OSError as `os` would. Bytes are passed by address, and unused arguments as zero.
    """
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in (*arguments, 0, 0, 0)]
    result: int = _functions[function](*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def address(data: bytes) -> int:
    return ctypes.c_void_p.from_buffer(ctypes.c_char_p(data)).value or 0


def drop_capabilities() -> None:
    """Root is then only the owner of root's files, and no program can give the rest back."""
    call("capset", struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24))
    call("prctl", PR_SET_NO_NEW_PRIVS, 1)
