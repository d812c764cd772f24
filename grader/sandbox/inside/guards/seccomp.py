"""A filter that allows only the system calls which ordinary Python needs."""

import errno
import os
import signal
import struct
import sys
from collections.abc import Iterable

from . import libc
from . import seccomp as syscalls

LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER, ARCHITECTURE, ARGUMENTS = 0, 4, 16
ALLOW, KILL, PRETEND = 0x7FFF0000, 0x80000000, 0x00050000
REFUSE, UNKNOWN, NOT_A_TERMINAL = (PRETEND | code for code in (errno.EPERM, errno.ENOSYS, errno.ENOTTY))
FILTER_MODE = 2

OWN_PID = 0x7EADBEEF
"""Stands for the process's id until the filter is installed."""
THREAD = 0x10000 | 0x400  # CLONE_THREAD | CLONE_FILES
PLAIN_FCNTLS = (0, 1, 2, 3, 4, 1030)  # duplicating and flags; F_SETOWN would send signals
PLAIN_IOCTLS = (0x5421, 0x5450, 0x5451)  # FIONBIO, FIONCLEX, FIOCLEX

Program = list[tuple[int, int, int, int]]


def available() -> bool:
    if os.uname().machine not in syscalls.ARCHITECTURES or sys.maxsize < 2**32:
        return False
    try:
        libc.call("prctl", libc.PR_SET_SECCOMP, FILTER_MODE, 0)
    except OSError as error:
        return error.errno == errno.EFAULT  # it got as far as looking for the filter
    return False


def build(machine: str) -> bytes:
    special = syscalls.numbers(syscalls.SPECIAL, machine)
    outcomes = {number: _end(ALLOW) for number in syscalls.numbers(syscalls.HARMLESS, machine).values()}
    outcomes |= {special[name]: rule for name, rule in _rules().items() if name in special}
    # The C library tries a new call first, and falls back on the old one only if it is told "unknown".
    spans: list[tuple[int, Program]] = []
    for number in range(max(outcomes) + 2):
        outcome = outcomes.get(number, _end(UNKNOWN if number >= special["clone3"] else REFUSE))
        if not spans or spans[-1][1] != outcome:
            spans.append((number, outcome))
    program = [
        (LOAD, 0, 0, ARCHITECTURE),
        (IF_EQUAL, 1, 0, syscalls.ARCHITECTURES[machine]),
        *_end(KILL),
        (LOAD, 0, 0, NUMBER),
        *_bisect(spans),
    ]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)


def install(program: bytes) -> None:
    program = program.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
    header = struct.pack("HP", len(program) // 8, libc.address(program))
    libc.call("prctl", libc.PR_SET_SECCOMP, FILTER_MODE, header)


def _rules() -> dict[str, Program]:
    allow, refuse = _end(ALLOW), _end(REFUSE)
    # The grader reads these as coming from outside, so a process may not send them to itself.
    outside = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGSTOP)
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be emptied.
    emptying = (os.O_TRUNC, os.O_TRUNC | 3)
    return {
        "open": _when(1, emptying, refuse, allow, mask=os.O_TRUNC | 3),
        "openat": _when(2, emptying, refuse, allow, mask=os.O_TRUNC | 3),
        "clone": _when(0, [THREAD], allow, refuse, mask=THREAD),
        "kill": _when(0, [OWN_PID], _when(1, outside, _end(KILL), allow), refuse),
        "tgkill": _when(0, [OWN_PID], _when(2, outside, _end(KILL), allow), refuse),
        "prlimit64": _when(0, [0], allow, refuse),
        "fcntl": _when(1, PLAIN_FCNTLS, allow, refuse),
        "ioctl": _when(1, PLAIN_IOCTLS, allow, _end(NOT_A_TERMINAL)),
        # asyncio needs a pair of Unix stream sockets, which can reach only each other.
        "socketpair": _when(0, [1], _when(1, [1], allow, refuse, mask=0xF), refuse),
        # Landlock does not cover a file's mode, and shutil.copy fails if it cannot set one.
        **{name: _end(PRETEND) for name in ("chmod", "fchmod", "fchmodat")},
    }


def _end(action: int) -> Program:
    return [(RETURN, 0, 0, action)]


def _when(argument: int, values: Iterable[int], then: Program, otherwise: Program, mask: int = 0) -> Program:
    """Branches on whether the low half of an argument is among `values`."""
    tests = [(IF_EQUAL, len(otherwise) + later, 0, value) for later, value in enumerate(values)]
    masking = [(AND, 0, 0, mask)] if mask else []
    return [(LOAD, 0, 0, ARGUMENTS + 8 * argument), *masking, *reversed(tests), *otherwise, *then]


def _bisect(spans: list[tuple[int, Program]]) -> Program:
    """A search tree, since the kernel runs the filter on every call's number as it installs it."""
    if len(spans) == 1:
        return spans[0][1]
    middle = len(spans) // 2
    below = _bisect(spans[:middle])
    return [(IF_AT_LEAST, len(below), 0, spans[middle][0]), *below, *_bisect(spans[middle:])]


HARMLESS = """
    read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 pwrite64:18:68 close:3:57 lseek:8:62 stat:4:
    fstat:5:80 lstat:6: newfstatat:262:79 statx:332:291 statfs:137:43 fstatfs:138:44 access:21:
    faccessat:269:48 faccessat2:439:439 readlink:89: readlinkat:267:78 getdents:78: getdents64:217:61
    getcwd:79:17 chdir:80:49 fchdir:81:50 mkdir:83: mkdirat:258:34 rmdir:84: unlink:87: unlinkat:263:35
    rename:82: renameat:264:38 renameat2:316:276 symlink:88: symlinkat:266:36 ftruncate:77:46 fsync:74:82
    fdatasync:75:83 umask:95:166 dup:32:23 dup2:33: dup3:292:24 pipe:22: pipe2:293:59

    brk:12:214 mmap:9:222 munmap:11:215 mremap:25:216 mprotect:10:226 madvise:28:233 msync:26:227

    futex:202:98 set_robust_list:273:99 set_tid_address:218:96 rseq:334:293 sched_yield:24:124
    sched_getaffinity:204:123 exit:60:93 exit_group:231:94 rt_sigaction:13:134 rt_sigprocmask:14:135
    rt_sigreturn:15:139 rt_sigpending:127:136 rt_sigsuspend:130:133 rt_sigtimedwait:128:137
    sigaltstack:131:132 restart_syscall:219:128

    clock_gettime:228:113 clock_getres:229:114 gettimeofday:96:169 time:201: times:100:153 getitimer:36:102
    setitimer:38:103 alarm:37: nanosleep:35:101 clock_nanosleep:230:115 pause:34: select:23: pselect6:270:72
    poll:7: ppoll:271:73 epoll_create1:291:20 epoll_ctl:233:21 epoll_wait:232: epoll_pwait:281:22
    sendto:44:206 recvfrom:45:207 getsockname:51:204

    getpid:39:172 gettid:186:178 getppid:110:173 getuid:102:174 geteuid:107:175 getgid:104:176
    getegid:108:177 getgroups:115:158 getrlimit:97:163 getrusage:98:165 getrandom:318:278 getcpu:309:168
    uname:63:160 sysinfo:99:179
"""
"""Files (Landlock says which), memory, threads and signals, time and waiting, and facts about itself."""

SPECIAL = """
    open:2: openat:257:56 clone:56:220 kill:62:129 tgkill:234:131 prlimit64:302:261 fcntl:72:25 ioctl:16:29
    socketpair:53:199 chmod:90: fchmod:91:52 fchmodat:268:53 clone3:435:435
"""

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
"""The kernel's audit code for each, in the order of the columns."""


def numbers(table: str, machine: str) -> dict[str, int]:
    """Of those calls that the machine has."""
    column = 1 + list(ARCHITECTURES).index(machine)
    rows = (entry.split(":") for entry in table.split())
    return {row[0]: int(row[column]) for row in rows if row[column]}
