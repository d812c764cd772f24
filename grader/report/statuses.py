"""How a task's status is shown: always by a sign and a word, never by colour alone."""

from typing import NamedTuple

from grader.results import Status


class Shown(NamedTuple):
    sign: str
    word: str


STATUSES: dict[Status, Shown] = {
    "passed": Shown("✓", "passed"),
    "partial": Shown("◐", "partly right"),
    "failed": Shown("✗", "failed"),
    "missing": Shown("○", "not attempted"),
    "error": Shown("!", "not marked"),
}
