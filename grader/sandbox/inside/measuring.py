"""Notes what each call costs, and which of the student's functions it runs. It wraps any harness."""

import os
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

_calls = 0
_ran: dict[int, CodeType] = {}
"""By identity, since code is slow to hash."""


def measured(
    play: Callable[[Any, Any, dict[str, Any]], None], target: Any, payload: Any, record: dict[str, Any]
) -> None:
    """Adds `measured` to the record. Tracing stays on after it, to see what a fresh import runs as well."""
    sys.settrace(_notice)
    folder, earlier, began = os.getcwd() + os.sep, _calls, time.process_time()
    try:
        play(target, payload, record)
    finally:
        record["measured"] = {
            "seconds": time.process_time() - began,
            "calls": _calls - earlier,
            "functions": [
                (code.co_filename.removeprefix(folder).replace(os.sep, "/"), code.co_firstlineno)
                for code in list(_ran.values())
                if code.co_filename.startswith(folder)
            ],
        }
        _ran.clear()


def _notice(frame: FrameType, event: str, value: Any) -> None:
    global _calls
    _calls += 1
    code = frame.f_code
    _ran[id(code)] = code
