"""Where root lacks the kernel's other guards, student code runs as a user who owns nothing."""

import os
import pwd
import shutil
import stat
import sys
from collections.abc import Iterable

from ..wire import Setup

FIRST_ID, IDS = 20_000, 40_000
"""Within the 65,536 ids that a container usually has."""


def choose(setup: Setup) -> int | None:
    """An id that nobody has, made the owner of the scratch folder. None if root may not give files away."""
    taken = {user.pw_uid for user in pwd.getpwall()}
    user = os.stat(setup.folder).st_uid
    if not user:  # ids differ between workers, so that their students cannot read each other's files
        user = next(n for n in range(FIRST_ID + os.getpid() % IDS, 2**31) if n not in taken)
    try:
        os.chown(setup.folder, user, user)
    except OSError:
        return None
    os.chmod(setup.base, 0o711)
    return user


def open_to_all(path: str) -> bool:
    path = os.path.realpath(path)
    if not os.stat(path).st_mode & stat.S_IROTH:
        return False
    while path != (path := os.path.dirname(path)):
        if not os.stat(path).st_mode & stat.S_IXOTH:
            return False
    return True


def lend_libraries(setup: Setup, readable: Iterable[str]) -> str:
    """Import from a copy of whatever lies in a closed folder, such as /root. Returns the copy's folder."""
    mirror = os.path.join(setup.base, "libraries")
    closed = [path for path in readable if os.path.exists(path) and not open_to_all(path)]
    if not os.path.exists(mirror):
        previous = os.umask(0o022)
        os.mkdir(mirror)
        for path in closed:
            _copy(path, mirror + path)
        os.umask(previous)

    def lent(path: str) -> str:
        return mirror + path if os.path.exists(mirror + path) else path

    sys.path[:] = map(lent, sys.path)
    setup.readable[:] = map(lent, setup.readable)
    setup.homes.update({name: lent(home) for name, home in setup.homes.items()})
    for module in list(sys.modules.values()):
        if isinstance(places := vars(module).get("__path__"), list):
            places[:] = map(lent, places)
    return mirror


def _copy(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
        for name in os.listdir(source):
            if ".opt-" not in name:
                _copy(os.path.join(source, name), os.path.join(target, name))
    elif os.path.isfile(source) and not os.path.exists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        if not _linked(os.path.realpath(source), target):
            shutil.copy2(source, target)
            os.chmod(target, 0o644)


def _linked(source: str, target: str) -> bool:
    try:
        if os.stat(source).st_mode & stat.S_IROTH:
            os.link(source, target)
    except OSError:
        return False
    return os.path.exists(target)
