"""Which Tracemark a worker runs. Two versions could give one submission two marks."""

import hashlib
from functools import cache

from grader import version
from grader.errors import InputError
from grader.grading.digest import grader_files


@cache
def code_version() -> str:
    """The version, and a digest of the code, because two checkouts may share a version."""
    sources = sorted(content.splitlines() for name, content in grader_files() if name.endswith(".py"))
    return f"{version.__version__} (code {hashlib.sha256(repr(sources).encode()).hexdigest()[:8]})"


def check_code_version(found: str, wanted: str, worker: str) -> None:
    if found != wanted:
        raise InputError(
            f"{worker} has Tracemark {found}, and this run has {wanted}. "
            "Install the same version on every worker and restart it, or stop that one, and run again."
        )
