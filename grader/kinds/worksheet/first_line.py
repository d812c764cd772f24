"""The line that opens answers.txt and says which worksheet it answers."""

import re
import unicodedata
from dataclasses import dataclass
from urllib.parse import quote, unquote

from grader.assignment.secret import derived

VERSION = 2
VERSIONS = (2, 1)
"""Those that can be marked, newest first."""
UNCONFIRMED = "(unconfirmed)"
"""Stands for the code in the first line of paper answers whose sheet can only be guessed."""
PRACTICE = ""
"""The secret of practice sheets. No course can have it, because an empty secret is refused."""

CODE = re.compile(r"([0-9a-f]{12}) ?- ?([0-9a-f]{8}) ?- ?([0-9a-f]{8})", re.IGNORECASE)
OPENING = re.compile(r"tracemark +worksheet +v(\d{1,4}) +(\S+) +(\S+)", re.IGNORECASE)


@dataclass(frozen=True)
class Code:
    label: str
    """Gives the questions' seed, with the secret."""
    digest: str
    """Of the questions as they were issued."""
    seal: str
    """Shows that the other two were issued under the course secret."""

    def __str__(self) -> str:
        return f"{self.label}-{self.digest}-{self.seal}"

    @staticmethod
    def find(text: str) -> "Code | None":
        found = CODE.search(text)
        return Code(*map(str.lower, found.groups())) if found else None

    @staticmethod
    def sealed(secret: str, label: str, digest: str, version: int) -> "Code":
        return Code(label, digest, derived(secret, "worksheet seal", version, label, digest).hex()[:8])

    def version_under(self, secret: str) -> int | None:
        """The version of the sheet, if this secret issued it."""
        fitting = (each for each in VERSIONS if self == Code.sealed(secret, self.label, self.digest, each))
        return next(fitting, None)


@dataclass(frozen=True)
class Heading:
    assignment: str
    student: str
    version: int = VERSION

    def __str__(self) -> str:
        # Percent signs keep the line ASCII, which survives being saved in any encoding.
        return f"Tracemark worksheet v{self.version} {self.assignment} {quote(self.student, safe='@')}"

    @staticmethod
    def find(text: str) -> "Heading | None":
        found = OPENING.search(text)
        return Heading(found[2], unquote(found[3]), int(found[1])) if found else None


def first_line(opening: Heading, code: Code) -> str:
    return f"# {opening} {code} (keep this line)"


def folded(student: str) -> str:
    """One spelling of an id, whatever its case and however its accents are stored."""
    return unicodedata.normalize("NFC", student.strip().casefold())


def label_for(secret: str, assignment: str, student: str, version: int) -> str:
    return derived(secret, "worksheet seed", version, assignment, folded(student)).hex()[:12]


def seed_for(secret: str, label: str, version: int) -> str:
    """What a sheet's questions are drawn from. Version 1 printed it on the sheet, as the label."""
    return label if version == 1 else derived(secret, "worksheet questions", version, label).hex()
