"""Student ids that can be folder names on every system."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Collection

from grader.intake.names import UNPORTABLE

LONGEST_BYTES = 200


def safe_ids(given: Collection[str]) -> dict[str, str]:
    """Each id as it is, wherever it can be. A changed one does not depend on who else is in the class."""
    shared = Counter(map(_as_windows_sees_it, given))
    return {each: each if _may_stay(each, shared) else _respelt(each) for each in given}


def _may_stay(student: str, shared: Counter[str]) -> bool:
    if not student or student.startswith(".") or UNPORTABLE.search(student):
        return False
    plain = _as_windows_sees_it(student)
    return len(student.encode()) <= LONGEST_BYTES and (shared[plain] == 1 or student == plain)


def _as_windows_sees_it(student: str) -> str:
    """And macOS, which also ignores how an accent is spelt."""
    return unicodedata.normalize("NFC", student).casefold()


def _respelt(student: str) -> str:
    digest = hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()[:6]
    return f"{UNPORTABLE.sub('_', student.lstrip('.'))[:45]}-{digest}"
