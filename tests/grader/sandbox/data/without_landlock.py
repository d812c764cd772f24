"""Runs `tracemark` as on a kernel that has no Landlock: the call that asks for it is unknown."""

import struct

from grader.cli.main import main
from grader.sandbox.inside.guards import landlock, libc, seccomp

program = [
    (seccomp.LOAD, 0, 0, seccomp.NUMBER),
    (seccomp.IF_EQUAL, 0, 1, landlock.CREATE_RULESET),
    (seccomp.RETURN, 0, 0, seccomp.UNKNOWN),
    (seccomp.RETURN, 0, 0, seccomp.ALLOW),
]

if __name__ == "__main__":
    libc.call("prctl", libc.PR_SET_NO_NEW_PRIVS, 1)
    seccomp.install(b"".join(struct.pack("HBBI", *instruction) for instruction in program))
    main()
