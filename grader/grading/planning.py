"""Makes a plan, with the answer key from the cache where it is there."""

import gc
import os
import pickle
from contextlib import suppress
from pathlib import Path

from grader.assignment.digest import assignment_digest
from grader.assignment.key import Key
from grader.assignment.secret import cache_folder
from grader.assignment.settings import Assignment
from grader.grading.marker import Plan
from grader.storage import write_atomically

MOST_KEYS_KEPT = 40


def make_plan(assignment: Assignment, secret: str | None) -> Plan:
    """With no secret, the plan holds the public cases and nothing of the hidden ones."""
    digest = assignment_digest(assignment, secret)
    if assignment.is_written:
        return Plan(assignment, secret, digest)
    path = cache_folder() / f"key-{digest}.pickle"
    if (key := _cached(path)) is None:
        from grader.grading.keying import build_key

        key = build_key(assignment, secret)
        with suppress(OSError):  # a cache that cannot be written only costs time
            _store(path, key)
    return Plan(assignment, secret, digest, key)


def _cached(path: Path) -> Key | None:
    """Unpickling runs code, so the file must be the user's own."""
    collecting = gc.isenabled()
    gc.disable()  # a key is many small objects and no garbage
    try:
        if hasattr(os, "getuid") and path.stat().st_uid != os.getuid():
            return None
        key = pickle.loads(path.read_bytes())
    except Exception:  # absent or damaged: it is made again
        return None
    finally:
        if collecting:
            gc.enable()
    return key if isinstance(key, Key) else None


def _store(path: Path, key: Key) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    write_atomically(path, pickle.dumps(key), mode=0o600)
    for old in sorted(path.parent.glob("key-*.pickle"), key=lambda each: each.stat().st_mtime)[
        :-MOST_KEYS_KEPT
    ]:
        old.unlink()
