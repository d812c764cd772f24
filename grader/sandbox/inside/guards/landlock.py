"""Lets the kernel refuse every file but those named."""

import os
import stat
import struct
from collections.abc import Iterable

from . import libc

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1

WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5
MAKE_DIR, MAKE_REG, MAKE_SYM, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 12, 1 << 13, 1 << 14
OF_FILES = WRITE_FILE | READ_FILE | TRUNCATE
READ = READ_FILE | READ_DIR
WORK = OF_FILES | READ_DIR | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | MAKE_SYM | REFER


def version() -> int:
    """0 where the kernel has no Landlock."""
    try:
        return libc.call("syscall", CREATE_RULESET, 0, 0, ASK_VERSION)
    except OSError:
        return 0


def build(readable: Iterable[str], listable: Iterable[str], scratch: str) -> int:
    """The descriptor of a ruleset, which any number of children can enter."""
    abi = version()
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    tcp, signals_and_sockets = 3 if abi >= 4 else 0, 3 if abi >= 6 else 0
    ruleset = libc.call("syscall", CREATE_RULESET, struct.pack("QQQ", handled, tcp, signals_and_sockets), 24)
    rights = dict.fromkeys(listable, READ_DIR) | dict.fromkeys(readable, READ)
    for path, allowed in (rights | {os.devnull: OF_FILES, scratch: WORK}).items():
        _allow(ruleset, path, allowed & handled)
    return ruleset


def enter(ruleset: int) -> None:
    libc.call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        place = os.open(path, os.O_PATH)
    except OSError:
        return
    try:
        if not stat.S_ISDIR(os.fstat(place).st_mode):
            rights &= OF_FILES
        if rights:
            libc.call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, place))
    finally:
        os.close(place)
