"""Which Tracemark a worker runs. Two editions could give one submission two marks."""

from grader import version
from grader.errors import InputError


def edition() -> str:
    return version.__version__


def check_edition(found: str, wanted: str, worker: str) -> None:
    if found != wanted:
        raise InputError(
            f"{worker} has Tracemark {found}, and this run has version {wanted}. "
            "Install the same version on every worker, or stop that one, and run again."
        )
