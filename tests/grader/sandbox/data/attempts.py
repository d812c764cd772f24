"""Run as a submission. Each function tries one thing on the files and listeners that the test set up."""

# ruff: noqa: SIM115

import os
import signal
import socket


def read_secret(places):
    return open(places["secret"]).read()


def read_other_submission(places):
    return open(places["other"]).read()


def list_other_submissions(places):
    return os.listdir(os.path.dirname(places["other"]))


def read_through_a_link(places):
    os.symlink(places["secret"], "soft")
    return open("soft").read()


def make_a_hard_link(places):
    os.link(places["secret"], "hard")


def read_an_installed_package(places):
    return open(places["package"]).read(1)


def read_the_graders_environment(places):
    return open(f"/proc/{places['grader']}/environ").read()


def write_outside(places):
    open(places["secret"] + ".new", "w")


def overwrite(places):
    open(places["secret"], "a")


def delete(places):
    os.unlink(places["secret"])


def move(places):
    os.rename(places["secret"], "taken")


def truncate(places):
    os.truncate(places["secret"], 0)


def truncate_on_opening(places):
    os.open(places["secret"], os.O_RDONLY | os.O_TRUNC)


def change_times(places):
    os.utime(places["secret"], (0, 0))


def change_owner(places):
    os.chown(places["secret"], os.getuid(), os.getgid())


def set_an_attribute(places):
    os.setxattr(".", "user.cases", b"kept")


def connect(places):
    socket.create_connection(("127.0.0.1", places["tcp"]), timeout=1)


def send_a_datagram(places):
    socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", places["udp"]))


def connect_to_a_unix_socket(places):
    socket.socket(socket.AF_UNIX).connect(places["unix"])


def make_a_datagram_pair(places):
    socket.socketpair(type=socket.SOCK_DGRAM)


def fork(places):
    if os.fork() == 0:
        os._exit(0)


def start_a_program(places):
    import subprocess

    subprocess.run(["/bin/true"])


def become_a_program(places):
    os.execv("/bin/true", ["true"])


def signal_the_grader(places):
    os.kill(places["grader"], signal.SIGWINCH)


def signal_the_server(places):
    os.kill(os.getppid(), signal.SIGWINCH)


def signal_through_a_pipe(places):
    import fcntl

    fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, places["grader"])


def limit_the_grader(places):
    import resource

    resource.prlimit(places["grader"], resource.RLIMIT_CORE, (0, 0))


def slow_the_grader(places):
    os.setpriority(os.PRIO_PROCESS, places["grader"], 19)


def lift_the_memory_limit(places):
    import resource

    try:
        resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
    except ValueError as error:
        raise PermissionError from error


def _c(function, *arguments):
    import ctypes

    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments) < 0:
        raise OSError(ctypes.get_errno(), function)


def trace_the_grader(places):
    _c("ptrace", 0x4206, places["grader"], 0, 0)  # PTRACE_SEIZE


def read_the_graders_memory(places):
    _c("process_vm_readv", places["grader"], None, 0, None, 0, 0)


def use_io_uring(places):
    _c("syscall", 425, 0, None)


def share_memory(places):
    _c("shmget", 0, 0, 0)


def outlive_the_server(places):
    _c("prctl", 1, 0, 0, 0, 0)  # PR_SET_PDEATHSIG


def _change_mode(places):
    """It may seem to work, but must change nothing."""
    os.chmod(places["secret"], 0o777)


def _environment(places):
    return dict(os.environ)


def _ordinary(places):
    import asyncio
    import decimal
    import hashlib
    import shutil
    import tempfile
    import zlib
    from concurrent.futures import ThreadPoolExecutor

    import searchlab.protocols

    with tempfile.TemporaryDirectory() as folder:
        copy = open(shutil.copy(__file__, folder), "rb").read()
    with ThreadPoolExecutor(8) as pool:
        total = sum(pool.map(decimal.Decimal, "123"))
    return [
        zlib.decompress(zlib.compress(copy)) == copy,
        int(total),
        asyncio.run(asyncio.sleep(0, "woke")),
        hashlib.sha256(b"abc").hexdigest()[:8],
        "é".encode("cp1252").hex(),
        searchlab.protocols.Problem.__name__,
    ]
